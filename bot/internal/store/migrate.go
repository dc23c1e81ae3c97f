package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

//go:embed migrations/*.sql
var migrations embed.FS

// ErrNewer means that the database has had a migration that this Sente lacks.
var ErrNewer = errors.New("the database was written by a newer Sente, and is left untouched: upgrade Sente, or restore a backup")

func migrator(db *sql.DB, postgres bool) (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	dialect, options := goose.DialectSQLite3, []goose.ProviderOption{goose.WithDisableGlobalRegistry(true)}
	if postgres {
		locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 600))
		if err != nil {
			return nil, err
		}
		dialect, options = goose.DialectPostgres, append(options, goose.WithSessionLocker(locker))
	}
	return goose.NewProvider(dialect, db, files, options...)
}

func (s *Store) migrate(ctx context.Context) error {
	if _, err := readVersion(ctx, s.write.db, s.postgres); err != nil {
		return err
	}
	provider, err := migrator(s.write.db, s.postgres)
	if err != nil {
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

// migrationFiles returns the paths of the migrations, in order.
func migrationFiles() []string {
	files, _ := fs.Glob(migrations, "migrations/*.sql") // fails only for a bad pattern
	return files
}

func latestVersion() int64 {
	files := migrationFiles()
	version, _ := goose.NumericComponent(files[len(files)-1]) // goose refuses a file with none
	return version
}

// readVersion returns a database's last migration or 0, with ErrNewer if that is
// unknown here. It only reads, where asking goose would create its table.
func readVersion(ctx context.Context, db *sql.DB, postgres bool) (version int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	exists := `SELECT count(*) FROM sqlite_master WHERE name = 'goose_db_version'`
	if postgres {
		exists = `SELECT count(to_regclass('goose_db_version'))`
	}
	var tables int
	if err = db.QueryRowContext(ctx, exists).Scan(&tables); err == nil && tables > 0 {
		err = db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&version)
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return 0, fmt.Errorf("it did not answer within %v: %w", patience, err)
	case version > latestVersion():
		return version, ErrNewer
	default:
		return version, err
	}
}
