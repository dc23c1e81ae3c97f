package store

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
)

// ErrBadURL is wrapped by every error that means DATABASE_URL is mistyped.
var ErrBadURL = errors.New("DATABASE_URL must be a SQLite file's path or a valid postgres:// URL")

var (
	looksLikeURL = regexp.MustCompile(`(?i)://|password\s*=|^postgres(ql)?:|^[^/\\]{2,}:.*@`)
	sqliteScheme = regexp.MustCompile(`(?i)^(sqlite3?|file):`)
)

func isPostgres(name string) bool {
	return strings.HasPrefix(name, "postgres://") || strings.HasPrefix(name, "postgresql://")
}

// checkPath refuses what was not meant as a file's name. It quotes nothing, since
// a mistyped URL's password must not become part of an error.
func checkPath(name string) error {
	info, err := os.Stat(name)
	exists := err == nil
	switch {
	case exists && info.IsDir():
		return fmt.Errorf("%w, but it is a folder: add a file's name, such as sente.db", ErrBadURL)
	case exists && !looksLikeURL.MatchString(name):
		return nil // however odd its name, it may hold somebody's games
	case strings.HasPrefix(name, `"`) || strings.HasPrefix(name, `'`):
		return fmt.Errorf("%w, but it still has its quotes, as docker run --env-file leaves them: remove them", ErrBadURL)
	case sqliteScheme.MatchString(name):
		return fmt.Errorf("%w, and a path takes no sqlite: or file: before it: write just games.db, for example", ErrBadURL)
	case looksLikeURL.MatchString(name):
		return ErrBadURL
	default:
		return nil
	}
}
