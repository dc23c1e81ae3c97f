package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"
)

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
