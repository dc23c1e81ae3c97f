package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"
	sqlite3 "modernc.org/sqlite/lib"
)

// Reasons why a copy is not attempted.
var (
	ErrCopySource = errors.New("DATABASE_URL must name the SQLite file to copy from: change it to PostgreSQL afterwards")
	ErrCopyTarget = errors.New("the database to copy into must be a valid postgres:// URL, with no quotes around it")
	ErrNotEmpty   = errors.New("the PostgreSQL database is not empty, and is left untouched: create a new one, with no tables")
	ErrInUse      = errors.New("the SQLite database is in use: stop the running bot first")
)

// Copied says what Copy did.
type Copied struct {
	Tables int
	Rows   int64
	// Foreign are the tables that were left out, since they are not Sente's.
	Foreign []string
}

// Copy copies a SQLite database that nobody has open into a PostgreSQL one that has
// no tables, and verifies it. The source is not migrated. The target gets all of it,
// tables too, in one transaction, so that a failure leaves nothing there.
func Copy(ctx context.Context, from, to string) (Copied, error) {
	if !isPostgres(to) {
		return Copied{}, ErrCopyTarget
	}
	source, version, err := openExclusively(ctx, from)
	if err != nil {
		return Copied{}, err
	}
	defer source.Close()
	db, err := openPostgres(ctx, to)
	if errors.Is(err, ErrBadURL) {
		return Copied{}, ErrCopyTarget
	} else if err != nil {
		return Copied{}, err
	}
	defer db.Close() // which rolls back
	target, err := db.Conn(ctx)
	if err != nil {
		return Copied{}, err
	}
	defer target.Close()

	copied, err := fillTarget(ctx, source, version, target)
	switch {
	case errors.Is(err, ErrNotEmpty):
		return Copied{}, err
	case ctx.Err() != nil:
		return Copied{}, fmt.Errorf("the copy was interrupted, and left PostgreSQL empty: %w", ctx.Err())
	case err != nil:
		return Copied{}, fmt.Errorf("the copy failed, and left PostgreSQL empty: %w", err)
	}
	// A commit that was cut short would leave its outcome in doubt.
	if _, err := target.ExecContext(context.WithoutCancel(ctx), `COMMIT`); err != nil {
		return Copied{}, fmt.Errorf("committing the copy: %w", err)
	}
	return copied, nil
}

// openExclusively keeps everyone else out of a database until it is closed. SQLite's own
// lock, unlike a Claim, also finds a bot of the first release.
func openExclusively(ctx context.Context, name string) (db *sql.DB, version int64, err error) {
	if isPostgres(name) {
		return nil, 0, ErrCopySource
	}
	if err := checkPath(name); err != nil {
		return nil, 0, err
	}
	if _, err := os.Stat(name); err != nil {
		return nil, 0, fmt.Errorf("cannot find the database to copy: %w", err)
	}
	if db, err = openSQLite(name, "mode=rw&_pragma=query_only(ON)"); err != nil {
		return nil, 0, err
	}
	db.SetMaxOpenConns(1)
	if _, err = db.ExecContext(ctx, `PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE`); err == nil {
		version, err = readVersion(ctx, db, false)
	}
	switch {
	case sqliteCode(err) == sqlite3.SQLITE_BUSY:
		err = ErrInUse
	case err != nil:
		err = fmt.Errorf("%s: %w", name, err)
	case version == 0:
		err = fmt.Errorf("%s is not a database of Sente's", name)
	default:
		return db, version, nil
	}
	return nil, 0, errors.Join(err, db.Close())
}

// fillTarget leaves its transaction open. The rows go into tables of their own version,
// so that later migrations treat them as they would have in SQLite.
func fillTarget(ctx context.Context, source *sql.DB, version int64, target *sql.Conn) (copied Copied, err error) {
	if _, err := target.ExecContext(ctx, `BEGIN; SET LOCAL statement_timeout = 0; SET LOCAL extra_float_digits = 3`); err != nil {
		return copied, err
	}
	const listTables = `SELECT relname ` + visibleTables + ` ORDER BY oid`
	if tables, err := queryNames(ctx, target, listTables); err != nil {
		return copied, err
	} else if len(tables) > 0 {
		return copied, fmt.Errorf("%w (it has %s)", ErrNotEmpty, tables[0])
	}
	if err := migrateWithin(ctx, target, 0, version); err != nil {
		return copied, err
	}
	tables, err := queryNames(ctx, target, listTables)
	if err != nil {
		return copied, err
	}
	if copied.Foreign, err = queryNames(ctx, source, `SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'`); err != nil {
		return copied, err
	}
	copied.Foreign = slices.DeleteFunc(copied.Foreign, func(name string) bool { return slices.Contains(tables, name) })
	for _, table := range slices.DeleteFunc(tables, func(name string) bool { return name == goose.DefaultTablename }) {
		if err := target.Raw(func(conn any) error {
			n, err := copyTable(ctx, source, conn.(*stdlib.Conn).Conn(), pgx.Identifier{table})
			copied.Tables, copied.Rows = copied.Tables+1, copied.Rows+n
			return err
		}); err != nil {
			return copied, fmt.Errorf("table %s: %w", table, err)
		}
	}
	return copied, migrateWithin(ctx, target, version, latestVersion())
}

// migrateWithin migrates inside a transaction that is open. goose would commit each step.
func migrateWithin(ctx context.Context, tx *sql.Conn, from, to int64) error {
	versions, err := database.NewStore(database.DialectPostgres, goose.DefaultTablename)
	if err == nil && from == 0 {
		if err = versions.CreateVersionTable(ctx, tx); err == nil {
			err = versions.Insert(ctx, tx, database.InsertRequest{Version: 0})
		}
	}
	if err != nil {
		return err
	}
	for _, file := range migrationFiles() {
		if version, _ := goose.NumericComponent(file); from < version && version <= to {
			script, err := migrations.ReadFile(file)
			if up, _, _ := strings.Cut(string(script), "-- +goose Down"); err == nil {
				_, err = tx.ExecContext(ctx, up)
			}
			if err == nil {
				err = versions.Insert(ctx, tx, database.InsertRequest{Version: version})
			}
			if err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
	}
	return nil
}

func queryNames(ctx context.Context, db database.DBTxConn, query string) (found []string, err error) {
	result, err := db.QueryContext(ctx, query)
	if err != nil {
		return nil, err
	}
	defer result.Close()
	for result.Next() {
		found = append(found, "")
		if err := result.Scan(&found[len(found)-1]); err != nil {
			return nil, err
		}
	}
	return found, result.Err()
}
