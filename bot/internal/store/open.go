// Package store keeps matches, results and ratings in SQLite or PostgreSQL,
// through one set of SQL statements. Nothing is cached, so any number of
// processes may share one PostgreSQL database.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
	_ "modernc.org/sqlite" // registers the "sqlite" driver

	"github.com/sente-bot/sente/bot/internal/match"
)

//go:embed migrations/*.sql
var migrations embed.FS

// InMemory names a SQLite database that lasts only until it is closed.
const InMemory = ":memory:"

// busyTimeout is how many milliseconds SQLite waits for another process's lock.
const busyTimeout = "5000"

// Errors of opening a database.
var (
	ErrNewer  = errors.New("the database was written by a newer Sente, and is left untouched: upgrade Sente, or restore a backup")
	ErrBadURL = errors.New("DATABASE_URL must be a SQLite file's path or a valid postgres:// URL")
)

// A Store is an open database. Goroutines may share it.
type Store struct {
	// SQLite has one writer at a time. Queueing for a single connection is
	// fairer and faster than its own busy loop, and readers never wait for it.
	read, write *pool
	postgres    bool
	writeFailed atomic.Bool
	scrubbed    atomic.Bool // SQLite's log holds nothing that was erased

	selectMatches string // up to its condition
}

// Open opens the database that a DATABASE_URL names, creating it if it is a
// file, and brings its tables up to date.
func Open(ctx context.Context, name string) (*Store, error) {
	s, err := connect(name)
	if err != nil {
		return nil, err
	}
	s.selectMatches = `SELECT ` + matchColumns(new(match.Match)).names() + ` FROM matches WHERE `
	if err := s.migrate(ctx); err != nil {
		if !s.postgres {
			err = fmt.Errorf("%s: %w", name, err)
		}
		return nil, errors.Join(fmt.Errorf("opening the database: %w", err), s.Close())
	}
	return s, nil
}

func isPostgres(name string) bool {
	return strings.HasPrefix(name, "postgres://") || strings.HasPrefix(name, "postgresql://")
}

// isPath is false of a mistyped URL, whose password must not become a file's
// name or part of an error.
func isPath(name string) bool {
	return !likeURL.MatchString(name)
}

var likeURL = regexp.MustCompile(`(?i)://|password\s*=|^postgres(ql)?:|^[^/\\]{2,}:.*@`)

func connect(name string) (*Store, error) {
	if isPostgres(name) {
		config, err := pgx.ParseConfig(name)
		if err != nil {
			return nil, ErrBadURL // pgx's own error can quote the password
		}
		both := newPool(stdlib.OpenDB(*config), 8)
		return &Store{read: both, write: both, postgres: true}, nil
	}
	if !isPath(name) {
		return nil, ErrBadURL
	}
	if name != InMemory {
		// SQLite would let every user of the machine read a new file.
		file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
		if err == nil {
			err = file.Close()
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, fmt.Errorf("creating the database: %w", err)
		}
	}
	// With WAL, NORMAL survives any crash of the process; a power cut can
	// cost the last commits, but never the database.
	writer, err := openSQLite(name, "_txlock=immediate&_pragma=synchronous(NORMAL)&_pragma=secure_delete(ON)")
	if err != nil {
		return nil, err
	}
	s := &Store{write: newPool(writer, 1)}
	if name == InMemory {
		s.read = s.write
		return s, nil
	}
	reader, err := openSQLite(name, "_pragma=query_only(ON)")
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	s.read = newPool(reader, 4)
	s.read.neverWaits = true
	return s, nil
}

// openSQLite puts the pragmas in the name, so that every connection has them.
func openSQLite(path, options string) (*sql.DB, error) {
	escaped := (&url.URL{Path: filepath.ToSlash(filepath.Clean(path))}).EscapedPath()
	return sql.Open("sqlite", "file:"+escaped+"?_pragma=busy_timeout("+busyTimeout+")&"+options)
}

func (s *Store) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	dialect, options := goose.DialectSQLite3, []goose.ProviderOption{goose.WithDisableGlobalRegistry(true)}
	if s.postgres {
		locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 600))
		if err != nil {
			return err
		}
		dialect, options = goose.DialectPostgres, append(options, goose.WithSessionLocker(locker))
	}
	provider, err := goose.NewProvider(dialect, s.write.db, files, options...)
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	if err := s.refuseNewer(ctx, sources[len(sources)-1].Version); err != nil {
		return err
	}
	if !s.postgres {
		if _, err := s.write.db.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
			return err
		}
	}
	_, err = provider.Up(ctx)
	return err
}

// refuseNewer only reads, where asking goose would create its table.
func (s *Store) refuseNewer(ctx context.Context, known int64) error {
	exists := `SELECT count(*) FROM sqlite_master WHERE name = 'goose_db_version'`
	if s.postgres {
		exists = `SELECT count(to_regclass('goose_db_version'))`
	}
	var tables, version int64
	if err := s.write.db.QueryRowContext(ctx, exists).Scan(&tables); err != nil || tables == 0 {
		return err
	}
	err := s.write.db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&version)
	if err == nil && version > known {
		return ErrNewer
	}
	return err
}

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.read.db.Close(), s.write.db.Close()) }
