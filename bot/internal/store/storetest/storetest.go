// Package storetest gives tests empty databases, and a side door into them.
package storetest

import (
	"context"
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // registers "pgx"
	_ "modernc.org/sqlite"             // registers "sqlite"
)

// SQLite returns the DATABASE_URL of a file that does not exist yet.
func SQLite(tb testing.TB) string { return filepath.Join(tb.TempDir(), "sente.db") }

// CopyOf returns the DATABASE_URL of a copy of a SQLite file, which a test may change.
func CopyOf(tb testing.TB, fixture string) string {
	tb.Helper()
	path := SQLite(tb)
	data, err := os.ReadFile(fixture)
	if err == nil {
		err = os.WriteFile(path, data, 0o600)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// Postgres returns the DATABASE_URL of a new database on the server that
// SENTE_TEST_POSTGRES names. Without that it skips the test.
func Postgres(tb testing.TB) string {
	server := os.Getenv("SENTE_TEST_POSTGRES")
	if server == "" {
		tb.Skip("SENTE_TEST_POSTGRES is not set")
	}
	address, err := url.Parse(server)
	if err != nil {
		tb.Fatal(err)
	}
	admin, name := Open(tb, server), "sente_test_"+strings.ToLower(rand.Text())
	admin.Do("CREATE DATABASE " + name)
	tb.Cleanup(func() { admin.Do("DROP DATABASE " + name + " WITH (FORCE)") })
	address.Path = name
	return address.String()
}

// Each runs a test on both kinds of database.
func Each(t *testing.T, test func(t *testing.T, databaseURL string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// A DB is a connection that fails its test on an error.
type DB struct {
	db       *sql.DB
	tb       testing.TB
	postgres bool
}

// Open connects to a DATABASE_URL for the length of a test.
func Open(tb testing.TB, databaseURL string) DB {
	driver, postgres := "pgx", strings.HasPrefix(databaseURL, "postgres")
	if !postgres {
		driver, databaseURL = "sqlite", databaseURL+"?_pragma=busy_timeout(10000)"
	}
	db, err := sql.Open(driver, databaseURL)
	if err != nil {
		tb.Fatal(err)
	}
	db.SetMaxIdleConns(0)
	tb.Cleanup(func() { _ = db.Close() })
	return DB{db, tb, postgres}
}

// Do runs a statement.
func (d DB) Do(statement string) {
	d.tb.Helper()
	if _, err := d.db.ExecContext(context.Background(), statement); err != nil {
		d.tb.Fatalf("%s: %v", statement, err)
	}
}

// Rows returns each row of a query as text, with spaces between the columns.
func (d DB) Rows(query string) (found []string) {
	d.tb.Helper()
	rows, err := d.db.QueryContext(context.Background(), query)
	if err != nil {
		d.tb.Fatalf("%s: %v", query, err)
	}
	defer rows.Close()
	columns, _ := rows.Columns()
	cells := make([]any, len(columns))
	for i := range cells {
		cells[i] = &columns[i]
	}
	for rows.Next() {
		if err := rows.Scan(cells...); err != nil {
			d.tb.Fatal(err)
		}
		found = append(found, strings.Join(columns, " "))
	}
	if err := rows.Err(); err != nil {
		d.tb.Fatal(err)
	}
	return found
}

// Tables returns the names of Sente's tables, as the database lists them.
func (d DB) Tables() []string {
	if d.postgres {
		return d.Rows(`SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename NOT LIKE 'goose%'`)
	}
	return d.Rows(`SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'goose%' AND name NOT LIKE 'sqlite%'`)
}

// Search returns every row, of any table, that holds the text.
func (d DB) Search(text string) (found []string) {
	for _, table := range d.Tables() {
		for _, row := range d.Rows("SELECT * FROM " + table) {
			if strings.Contains(row, text) {
				found = append(found, table+": "+row)
			}
		}
	}
	return found
}

// Begin keeps a transaction open, after these statements, until end is called.
func (d DB) Begin(statements ...string) (end func()) {
	d.tb.Helper()
	tx, err := d.db.BeginTx(context.Background(), nil)
	for i := 0; i < len(statements) && err == nil; i++ {
		_, err = tx.ExecContext(context.Background(), statements[i])
	}
	if err != nil {
		d.tb.Fatal(err)
	}
	return func() { _ = tx.Rollback() }
}

// Lock holds up every write of a match, and in PostgreSQL every read.
func (d DB) Lock() (unlock func()) {
	if d.postgres {
		return d.Begin("LOCK TABLE matches")
	}
	return d.Begin("DELETE FROM matches WHERE id = 0")
}
