package store

import (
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

// classify tells a lost race and a damaged table from an outage.
func (p *pool) classify(query string, err error) error {
	var conflict, damage bool
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		conflict = e.Code() == sqlite3.SQLITE_CONSTRAINT_UNIQUE || e.Code() == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY
		damage = e.Code()&0xFF == sqlite3.SQLITE_CORRUPT || strings.Contains(e.Error(), "no such table")
	} else if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		const uniqueViolation, deadlock, badData, badIndex, noTable = "23505", "40P01", "XX001", "XX002", "42P01"
		conflict, damage = e.Code == uniqueViolation || e.Code == deadlock, e.Code == badData || e.Code == badIndex || e.Code == noTable
	}
	if conflict {
		return ErrConflict
	}
	if err == nil {
		return nil
	}
	if table := tableName.FindStringSubmatch(query); damage && table != nil {
		p.damaged.Store(&table[1])
		return fmt.Errorf("the table %s is damaged: %w", table[1], err)
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// Trouble names a fault that a probe would miss, or is empty. A full disk shows
// only in a write, and damage, which does not mend itself, only where it lies.
func (s *Store) Trouble() string {
	for _, p := range []*pool{s.read, s.write} {
		if table := p.damaged.Load(); table != nil {
			return "the table " + *table + " is damaged"
		}
	}
	if s.writeFailed.Load() {
		return "the last write failed"
	}
	return ""
}
