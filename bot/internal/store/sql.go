package store

import (
	"context"
	"database/sql"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// patience bounds each statement or transaction, so that a database which has
// gone silent yields an apology instead of a pile of waiting handlers.
const patience = 10 * time.Second

// values are a statement's arguments, or the targets of a scan.
type values = []any

// A runner is a pool or a transaction.
type runner interface {
	prepare(ctx context.Context, query string) (*sql.Stmt, error)
	classify(query string, err error) error
	withDeadline(ctx context.Context) (context.Context, context.CancelFunc)
}

// A pool prepares each statement once. None holds a value, so they are few.
type pool struct {
	db         *sql.DB
	neverWaits bool
	mu         sync.Mutex
	prepared   map[string]*sql.Stmt
	damaged    atomic.Pointer[string] // a table
}

func newPool(db *sql.DB, connections int) *pool {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return &pool{db: db, prepared: map[string]*sql.Stmt{}}
}

// withDeadline leaves SQLite's readers alone: they wait for no lock, and a context that
// can end costs two goroutines a query.
func (p *pool) withDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if p.neverWaits {
		return context.WithoutCancel(ctx), func() {}
	}
	return context.WithTimeout(ctx, patience)
}

func (p *pool) cached(query string) *sql.Stmt {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.prepared[query]
}

func (p *pool) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if stmt := p.cached(query); stmt != nil {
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

// A transaction uses its pool's statements. Preparing one needs a second
// connection, which SQLite's writer lacks, so new ones wait until it has ended.
type transaction struct {
	tx *sql.Tx
	*pool
	unprepared []string
}

func (t *transaction) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if stmt := t.cached(query); stmt != nil {
		return t.tx.StmtContext(ctx, stmt), nil
	}
	t.unprepared = append(t.unprepared, query)
	return t.tx.PrepareContext(ctx, query)
}

// exec runs a statement and returns how many rows it changed.
func exec(ctx context.Context, r runner, query string, args ...any) (int64, error) {
	ctx, cancel := r.withDeadline(ctx)
	defer cancel()
	stmt, err := r.prepare(ctx, query)
	if err != nil {
		return 0, r.classify(query, err)
	}
	result, err := stmt.ExecContext(ctx, args...)
	if err != nil {
		return 0, r.classify(query, err)
	}
	n, err := result.RowsAffected()
	return n, r.classify(query, err)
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
	ctx, cancel := r.withDeadline(ctx)
	defer cancel()
	stmt, err := r.prepare(ctx, query)
	if err != nil {
		return nil, r.classify(query, err)
	}
	result, err := stmt.QueryContext(ctx, args...)
	if err != nil {
		return nil, r.classify(query, err)
	}
	defer result.Close()
	var found []T
	for result.Next() {
		found = append(found, *new(T))
		if err := result.Scan(fields(&found[len(found)-1])...); err != nil {
			return nil, fmt.Errorf("reading a row: %w", err)
		}
	}
	return found, r.classify(query, result.Err())
}

// rows returns every column of the rows that follow a FROM.
func rows[T any](ctx context.Context, r runner, of func(*T) columns, from string, args ...any) ([]T, error) {
	return all(ctx, r, func(row *T) values { return of(row).fields() }, `SELECT `+of(new(T)).names()+` FROM `+from, args...)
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
		return s.write.classify("", err)
	}
	defer tx.Rollback() //nolint:errcheck // it fails only if the transaction has ended
	t := &transaction{tx: tx, pool: s.write}
	if err := work(ctx, t); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return s.write.classify("", err)
	}
	for _, query := range t.unprepared {
		_, _ = s.write.prepare(ctx, query) // only for speed
	}
	return nil
}
