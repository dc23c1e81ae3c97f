package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"
	"github.com/pressly/goose/v3/lock"
)

//go:embed migrations/*.sql
var migrations embed.FS

// ErrNewer means that the database has had a migration that this Sente lacks.
var ErrNewer = errors.New("the database was written by a newer Sente, and is left untouched: upgrade Sente, or restore a backup")

// ErrForeign means that the database has tables, and none of Sente's.
var ErrForeign = errors.New("it is another program's database, and is left untouched: give Sente an empty one of its own")

func migrator(db *sql.DB, postgres bool) (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	noGlobals := goose.WithDisableGlobalRegistry(true)
	if !postgres {
		return goose.NewProvider(goose.DialectSQLite3, db, files, noGlobals)
	}

	// Processes that start together take turns: each tries the lock every second, for ten minutes.
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 600))
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(goose.DialectPostgres, db, files, noGlobals, goose.WithSessionLocker(locker))
}

func (s *Store) migrate(ctx context.Context) error {
	// A database of a newer Sente, or of another program, is refused before anything is written to it.
	version, err := readVersion(ctx, s.write.db, s.postgres)
	if err != nil {
		return err
	}
	s.foundVersion = version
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

// readVersion returns a database's last migration, or 0, with ErrNewer if this Sente
// lacks it, or ErrForeign. It only reads; asking goose would create goose's table.
func readVersion(ctx context.Context, db *sql.DB, postgres bool) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()

	version, err := queryVersion(ctx, db, postgres)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return 0, fmt.Errorf("it did not answer within %v: %w", queryTimeout, err)
	case version > latestVersion():
		return version, ErrNewer
	default:
		return version, err
	}
}

func queryVersion(ctx context.Context, db *sql.DB, postgres bool) (version int64, err error) {
	tables, err := tableNames(ctx, db, postgres)
	if err != nil || len(tables) == 0 {
		return 0, err
	}
	if slices.Contains(tables, goose.DefaultTablename) {
		err = db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&version)
		if err != nil {
			return 0, err
		}
	}

	// Other programs use goose too, and may have a table called matches.
	isSentes := version > 0 && (slices.Contains(tables, "identify_slots") || slices.Contains(tables, "rated_players"))
	firstStartWasCutShort := version == 0 && slices.Equal(tables, []string{goose.DefaultTablename})
	if !isSentes && !firstStartWasCutShort {
		return 0, fmt.Errorf("%w (it has the table %s)", ErrForeign, tables[len(tables)-1])
	}
	return version, nil
}

// tableNames returns the tables that a name without a schema can reach, the oldest first.
func tableNames(ctx context.Context, db database.DBTxConn, postgres bool) ([]string, error) {
	if postgres {
		return queryNames(ctx, db, `SELECT relname `+visibleTables+` ORDER BY oid`)
	}
	return queryNames(ctx, db, `SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'`)
}

// migrateWithin migrates PostgreSQL from one version to another, inside a transaction
// that is open. goose itself would commit each step.
func migrateWithin(ctx context.Context, tx *sql.Conn, from, to int64) error {
	versions, err := database.NewStore(database.DialectPostgres, goose.DefaultTablename)
	if err != nil {
		return err
	}
	if from == 0 {
		if err := versions.CreateVersionTable(ctx, tx); err != nil {
			return err
		}
		if err := versions.Insert(ctx, tx, database.InsertRequest{Version: 0}); err != nil {
			return err
		}
	}

	for _, file := range migrationFiles() {
		version, _ := goose.NumericComponent(file) // goose refuses a file with no number
		if version <= from || version > to {
			continue
		}
		if err := runUpScript(ctx, tx, file); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		if err := versions.Insert(ctx, tx, database.InsertRequest{Version: version}); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return nil
}

// runUpScript runs the part of a migration's file that goes forwards.
func runUpScript(ctx context.Context, tx *sql.Conn, file string) error {
	script, err := migrations.ReadFile(file)
	if err != nil {
		return err
	}
	up, _, _ := strings.Cut(string(script), "-- +goose Down")
	_, err = tx.ExecContext(ctx, up)
	return err
}
