package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"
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

// Copy copies a SQLite database that no bot is using into a PostgreSQL one that has
// no tables, and verifies it. The source is not migrated. The target gets all of it,
// tables too, in one transaction, so that a failure leaves nothing there.
func Copy(ctx context.Context, from, to string) (Copied, error) {
	if !isPostgres(to) {
		return Copied{}, ErrCopyTarget
	}

	if isPostgres(from) {
		return Copied{}, ErrCopySource
	}
	if err := checkSource(ctx, from); err != nil {
		return Copied{}, err
	}
	claim, err := claimStopped(ctx, from)
	if err != nil {
		return Copied{}, err
	}
	defer claim.Release()

	source, err := openSQLite(from, "mode=rw&_pragma=query_only(ON)")
	if err != nil {
		return Copied{}, err
	}
	defer source.Close()

	db, err := openPostgres(ctx, to)
	if errors.Is(err, ErrBadURL) {
		return Copied{}, ErrCopyTarget
	}
	if err != nil {
		return Copied{}, err
	}
	defer db.Close() // rolls back whatever was not committed
	target, err := db.Conn(ctx)
	if err != nil {
		return Copied{}, err
	}
	defer target.Close()

	copied, err := fillTarget(ctx, source, target)
	switch {
	case errors.Is(err, ErrNotEmpty):
		return Copied{}, err
	case ctx.Err() != nil:
		return Copied{}, fmt.Errorf("the copy was interrupted, and left PostgreSQL empty: %w", ctx.Err())
	case err != nil:
		return Copied{}, fmt.Errorf("the copy failed, and left PostgreSQL empty: %w", err)
	}

	// The commit cannot be interrupted, since that would leave its outcome in doubt.
	if _, err := target.ExecContext(context.WithoutCancel(ctx), `COMMIT`); err != nil {
		return Copied{}, fmt.Errorf("committing the copy: %w", err)
	}
	return copied, nil
}

// fillTarget makes the tables and copies the rows, in a transaction that it leaves open.
// The rows go into tables of the source's version, which are then migrated, so that
// later migrations treat them as they would have in SQLite.
func fillTarget(ctx context.Context, source *sql.DB, target *sql.Conn) (Copied, error) {
	version, err := readVersion(ctx, source, false)
	if err != nil {
		return Copied{}, err
	}
	if _, err := target.ExecContext(ctx, `BEGIN; SET LOCAL statement_timeout = 0; SET LOCAL extra_float_digits = 3`); err != nil {
		return Copied{}, err
	}

	existing, err := tableNames(ctx, target, true)
	if err != nil {
		return Copied{}, err
	}
	if len(existing) > 0 {
		return Copied{}, fmt.Errorf("%w (it has %s)", ErrNotEmpty, existing[0])
	}

	if err := migrateWithin(ctx, target, 0, version); err != nil {
		return Copied{}, err
	}
	ours, err := tableNames(ctx, target, true)
	if err != nil {
		return Copied{}, err
	}
	inSource, err := tableNames(ctx, source, false)
	if err != nil {
		return Copied{}, err
	}

	var copied Copied
	copied.Foreign = slices.DeleteFunc(inSource, func(table string) bool { return slices.Contains(ours, table) })
	for _, table := range ours {
		if table == goose.DefaultTablename { // the migrations have filled it
			continue
		}
		err := target.Raw(func(driverConn any) error {
			count, err := copyTable(ctx, source, driverConn.(*stdlib.Conn).Conn(), pgx.Identifier{table})
			copied.Rows += count
			return err
		})
		if err != nil {
			return Copied{}, fmt.Errorf("table %s: %w", table, err)
		}
		copied.Tables++
	}

	if err := migrateWithin(ctx, target, version, latestVersion()); err != nil {
		return Copied{}, err
	}
	return copied, nil
}

// queryNames returns the rows of a query that has one column of text.
func queryNames(ctx context.Context, db database.DBTxConn, query string) ([]string, error) {
	result, err := db.QueryContext(ctx, query)
	if err != nil {
		return nil, err
	}
	defer result.Close()

	var names []string
	for result.Next() {
		var name string
		if err := result.Scan(&name); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, result.Err()
}
