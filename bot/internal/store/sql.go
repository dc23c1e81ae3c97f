package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/hex"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/sente-bot/sente/games"
)

// Errors that callers act on.
var (
	ErrNotFound = errors.New("not found")
	// ErrConflict means that somebody else wrote first. Nothing was changed.
	ErrConflict = errors.New("lost the race for a write")
	// ErrUnavailable wraps every failure of the database itself.
	ErrUnavailable = errors.New("the database is unavailable")
)

// patience bounds each statement or transaction, so that a database which has
// gone silent yields an apology instead of a pile of waiting handlers.
const patience = 10 * time.Second

// values are a statement's arguments, or the targets of a scan.
type values = []any

// A runner is a pool or a transaction.
type runner interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// A pool prepares each statement once. All are constants, so they are few.
type pool struct {
	db       *sql.DB
	mu       sync.Mutex
	prepared map[string]*sql.Stmt
}

func newPool(db *sql.DB, connections int) *pool {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return &pool{db: db, prepared: map[string]*sql.Stmt{}}
}

func (p *pool) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	p.mu.Lock()
	stmt := p.prepared[query]
	p.mu.Unlock()
	if stmt != nil {
		return stmt, nil
	}
	stmt, err := p.db.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if first := p.prepared[query]; first != nil {
		return first, stmt.Close()
	}
	p.prepared[query] = stmt
	return stmt, nil
}

func (p *pool) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	stmt, err := p.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	return stmt.ExecContext(ctx, args...)
}

func (p *pool) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	stmt, err := p.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	return stmt.QueryContext(ctx, args...)
}

// exec runs a statement and returns how many rows it changed.
func exec(ctx context.Context, r runner, query string, args ...any) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	result, err := r.ExecContext(ctx, query, args...)
	if err != nil {
		return 0, classify(err)
	}
	n, err := result.RowsAffected()
	return n, classify(err)
}

// execAll runs statements that take the same arguments.
func execAll(ctx context.Context, r runner, queries []string, args ...any) error {
	for _, query := range queries {
		if _, err := exec(ctx, r, query, args...); err != nil {
			return err
		}
	}
	return nil
}

// all returns a query's rows; fields says where in a T each column goes.
func all[T any](ctx context.Context, r runner, fields func(*T) values, query string, args ...any) ([]T, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	rows, err := r.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, classify(err)
	}
	defer rows.Close()
	var found []T
	for rows.Next() {
		found = append(found, *new(T))
		if err := rows.Scan(fields(&found[len(found)-1])...); err != nil {
			return nil, fmt.Errorf("reading a row: %w", err)
		}
	}
	return found, classify(rows.Err())
}

// one returns a query's only row, or ErrNotFound.
func one[T any](ctx context.Context, r runner, fields func(*T) values, query string, args ...any) (row T, err error) {
	found, err := all(ctx, r, fields, query, args...)
	if err != nil {
		return row, err
	}
	if len(found) == 0 {
		return row, ErrNotFound
	}
	return found[0], nil
}

// scalar is the fields of a row with one column.
func scalar[T any](v *T) values { return values{v} }

func (s *Store) transact(ctx context.Context, work func(ctx context.Context, tx runner) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	tx, err := s.write.db.BeginTx(ctx, nil)
	if err != nil {
		return classify(err)
	}
	defer tx.Rollback() //nolint:errcheck // it fails only if the transaction has ended
	if err := work(ctx, tx); err != nil {
		return err
	}
	return classify(tx.Commit())
}

func classify(err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*sqlite.Error](err); ok &&
		(e.Code() == sqlite3.SQLITE_CONSTRAINT_UNIQUE || e.Code() == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY) {
		return ErrConflict
	}
	const uniqueViolation, deadlock = "23505", "40P01"
	if e, ok := errors.AsType[*pgconn.PgError](err); ok && (e.Code == uniqueViolation || e.Code == deadlock) {
		return ErrConflict
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// instant stores a time as Unix milliseconds, and the zero time as 0.
type instant time.Time

func (t instant) Value() (driver.Value, error) {
	if time.Time(t).IsZero() {
		return int64(0), nil
	}
	return time.Time(t).UnixMilli(), nil
}

func (t *instant) Scan(src any) error {
	var ms sql.NullInt64
	err := ms.Scan(src)
	if *t = (instant{}); ms.Int64 != 0 {
		*t = instant(time.UnixMilli(ms.Int64).UTC())
	}
	return err
}

// millis stores a duration.
type millis time.Duration

func (d millis) Value() (driver.Value, error) { return time.Duration(d).Milliseconds(), nil }

func (d *millis) Scan(src any) error {
	var ms sql.NullInt64
	err := ms.Scan(src)
	*d = millis(time.Duration(ms.Int64) * time.Millisecond)
	return err
}

// moveList stores moves in hex.
type moveList []games.Move

func (l moveList) Value() (driver.Value, error) {
	raw := make([]byte, len(l))
	for i, m := range l {
		raw[i] = byte(m)
	}
	return hex.EncodeToString(raw), nil
}

func (l *moveList) Scan(src any) error {
	var text sql.NullString
	if err := text.Scan(src); err != nil {
		return err
	}
	raw, err := hex.DecodeString(text.String)
	*l = nil
	for _, b := range raw {
		*l = append(*l, games.Move(b))
	}
	return err
}
