package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Errors that callers act on.
var (
	ErrNotFound = errors.New("not found")
	// ErrConflict means that somebody else wrote first. Nothing was changed.
	ErrConflict = errors.New("lost the race for a write")
	// ErrUnavailable wraps every failure of the database as a whole.
	ErrUnavailable = errors.New("the database is unavailable")
)

var tableName = regexp.MustCompile(`(?:FROM|INTO|UPDATE) (\w+)`)

// classify turns a query's error into ErrConflict for a lost race, an error of its own
// for a damaged table, which it also notes for Probe, and ErrUnavailable for the rest.
func (p *pool) classify(query string, err error) error {
	if err == nil {
		return nil
	}
	if isConflict(err) {
		return ErrConflict
	}
	if isDamage(err) {
		if found := tableName.FindStringSubmatch(query); found != nil {
			table := found[1]
			p.damaged.Store(&table)
			return fmt.Errorf("the table %s is damaged: %w", table, err)
		}
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// PostgreSQL's error codes.
const (
	pgUniqueViolation  = "23505"
	pgDeadlock         = "40P01"
	pgNoTable          = "42P01"
	pgLockNotAvailable = "55P03"
	pgBadData          = "XX001"
	pgBadIndex         = "XX002"
)

// isConflict reports whether a write failed because another got there first.
func isConflict(err error) bool {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() == sqlite3.SQLITE_CONSTRAINT_UNIQUE || e.Code() == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY
	}
	code := postgresCode(err)
	return code == pgUniqueViolation || code == pgDeadlock
}

// isDamage reports whether a table is corrupt or gone.
func isDamage(err error) bool {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return sqliteCode(err) == sqlite3.SQLITE_CORRUPT || strings.Contains(e.Error(), "no such table")
	}
	code := postgresCode(err)
	return code == pgBadData || code == pgBadIndex || code == pgNoTable
}

// sqliteCode returns an error's primary result code, or 0 if it is not SQLite's.
func sqliteCode(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xFF
	}
	return 0
}

// postgresCode returns an error's code, or "" if it is not PostgreSQL's.
func postgresCode(err error) string {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		return e.Code
	}
	return ""
}

// probeBytes is more than a move writes, so that a disk with no room for a move has none for a probe.
const probeBytes = 16 << 10

// Probe names what is wrong with the database, or is empty. It writes, since a full disk shows
// only in a write. Damage shows only in a query of that table, and is reported from then on.
func (s *Store) Probe(ctx context.Context) string {
	for _, p := range []*pool{s.read, s.write} {
		if table := p.damaged.Load(); table != nil {
			return "the table " + *table + " is damaged"
		}
	}
	if _, err := s.LiveGames(ctx); err != nil {
		return "unreachable"
	}

	fresh := rand.Text() // SQLite skips a page that would not change
	if _, err := s.exec(ctx, `UPDATE installation SET probe = $1`, strings.Repeat(fresh, probeBytes/len(fresh))); err != nil {
		return "it takes no writes"
	}
	return ""
}
