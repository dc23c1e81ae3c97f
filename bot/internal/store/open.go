// Package store keeps matches, results and ratings in SQLite or PostgreSQL,
// through one set of SQL statements. Nothing is cached, so any number of
// processes may share one PostgreSQL database.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"

	_ "modernc.org/sqlite" // registers the "sqlite" driver

	"github.com/sente-bot/sente/bot/internal/match"
)

// InMemory names a SQLite database that lasts only until it is closed.
const InMemory = ":memory:"

// busyTimeout is how many milliseconds SQLite waits for another process's lock.
const busyTimeout = "5000"

// A Store is an open database. Goroutines may share it.
type Store struct {
	// SQLite has one writer at a time. Queueing for a single connection is
	// fairer and faster than its own busy loop, and readers never wait for it.
	read, write *pool
	postgres    bool
	pending     chan *pendingWrite // for SQLite's writer
	closing     chan struct{}
	close       sync.Once
	writer      sync.WaitGroup
	scrubbed    atomic.Bool // SQLite's log holds nothing that was erased

	location      string // the file's full path, or the name of the database in PostgreSQL
	foundVersion  int64  // before it was migrated
	selectMatches string // a query for whole matches, which ends in WHERE
}

// Open opens the database that a DATABASE_URL names, creating it if it is a
// file, and brings its tables up to date.
func Open(ctx context.Context, name string) (*Store, error) {
	s, err := connect(ctx, name)
	if err != nil {
		return nil, err
	}
	s.pending = make(chan *pendingWrite)
	s.closing = make(chan struct{})
	s.writer.Go(s.writeBatches)
	s.selectMatches = `SELECT ` + matchColumns(new(match.Match)).names() + ` FROM matches WHERE `

	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the database %s: %w", s.location, err), s.Close())
	}
	return s, nil
}

func connect(ctx context.Context, name string) (*Store, error) {
	if !isPostgres(name) {
		return connectSQLite(name)
	}

	db, err := openPostgres(ctx, name)
	if err != nil {
		return nil, err
	}
	both := newPool(db, 8)
	return &Store{read: both, write: both, postgres: true, location: postgresName(ctx, db)}, nil
}

func connectSQLite(name string) (*Store, error) {
	if err := checkPath(name); err != nil {
		return nil, err
	}
	if name != InMemory {
		if err := createPrivately(name); err != nil {
			return nil, fmt.Errorf("creating the database: %w", err)
		}
		if err := checkUsable(name); err != nil {
			return nil, fmt.Errorf("opening the database: %w; the bot's user should own it and its folder", err)
		}
	}

	// FULL flushes each commit before any reader can see it, so a power cut costs no move
	// that a board showed. On macOS that takes fullfsync too.
	writer, err := openSQLite(name, "_txlock=immediate&_pragma=synchronous(FULL)&_pragma=fullfsync(ON)&"+
		"_pragma=temp_store(MEMORY)&_pragma=secure_delete(ON)")
	if err != nil {
		return nil, err
	}
	s := &Store{write: newPool(writer, 1), location: fullPath(name)}
	s.write.isSQLite = true
	if name == InMemory { // a second connection would have a database of its own
		s.read = s.write
		return s, nil
	}

	reader, err := openSQLite(name, "_pragma=query_only(ON)")
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	s.read = newPool(reader, 4)
	s.read.isSQLite = true
	return s, nil
}

// createPrivately makes an empty file that only its owner may read, unless the file
// exists. SQLite would let every user of the machine read a new one.
func createPrivately(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// openSQLite puts the pragmas in the name, so that every connection has them.
func openSQLite(path, options string) (*sql.DB, error) {
	address := url.URL{Path: filepath.ToSlash(filepath.Clean(path))}
	return sql.Open("sqlite", "file:"+address.EscapedPath()+"?_pragma=busy_timeout("+busyTimeout+")&"+options)
}

// fullPath returns the path of a SQLite file from the root.
func fullPath(name string) string {
	path, err := filepath.Abs(name)
	if err != nil || name == InMemory {
		return name
	}
	return path
}

// IsNew reports whether Open created the database.
func (s *Store) IsNew() bool { return s.foundVersion == 0 }

// LogOpening says where the database is, and whether it has just been created or migrated.
func (s *Store) LogOpening(log *slog.Logger) {
	switch latest := latestVersion(); s.foundVersion {
	case 0:
		log.Info("created a new database", "database", s.location)
	case latest:
		log.Info("opened the database", "database", s.location)
	default:
		log.Info("migrated the database", "database", s.location, "from", s.foundVersion, "to", latest)
	}
}

// Close closes the database, once the writes under way have ended.
func (s *Store) Close() error {
	s.close.Do(func() { close(s.closing) })
	s.writer.Wait()
	return errors.Join(s.read.db.Close(), s.write.db.Close())
}

// ErrBadURL is wrapped by every error that means DATABASE_URL is mistyped.
var ErrBadURL = errors.New("DATABASE_URL must be a SQLite file's path or a valid postgres:// URL")

var (
	looksLikeURL = regexp.MustCompile(`(?i)://|(password|pwd)\s*(=|:|%3[AD])|^postgres(ql)?(:|//)|^..+(:|%3A).*@`)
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
	case looksLikeURL.MatchString(name) || mayHoldPassword(name):
		return ErrBadURL
	default:
		return nil
	}
}

// mayHoldPassword recognises the marks of a URL or a connection string, unless they are in the name of a folder that exists.
func mayHoldPassword(name string) bool {
	unknown := name
	if _, err := os.Stat(filepath.Dir(name)); err == nil {
		unknown = filepath.Base(name)
	}
	return strings.ContainsAny(unknown, "@=;") || strings.Contains(unknown, "//")
}

// OpenCurrent opens a database for a tool, which must neither create nor migrate one.
func OpenCurrent(ctx context.Context, name string) (*Store, error) {
	switch report := Inspect(ctx, name); {
	case report.Err != nil:
		return nil, report.Err
	case report.State == Missing:
		return nil, errors.New("there is no database there: check DATABASE_URL and the working folder")
	case report.Version != report.Latest:
		return nil, errors.New("the database is from an older Sente: start the bot once, which upgrades it")
	}
	return Open(ctx, name)
}

// PathBeside returns the path of a file that belongs with a database. PostgreSQL's are in the working folder.
func PathBeside(name, suffix string) string {
	if isPostgres(name) {
		return "sente" + suffix
	}
	return name + suffix
}
