package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
)

// queryTimeout bounds each statement or transaction, so that a database which has
// gone silent yields an apology instead of a pile of waiting handlers.
const queryTimeout = 10 * time.Second

// values are a statement's arguments, or the targets of a scan.
type values = []any

// A runner is a pool or a transaction.
type runner interface {
	prepare(ctx context.Context, query string) (*sql.Stmt, error)
	classify(query string, err error) error
	withDeadline(ctx context.Context) (context.Context, context.CancelFunc)
}

// A pool is a set of connections that prepares each statement once. Values go in
// arguments and never in a statement's text, so there are only a few to keep.
type pool struct {
	db       *sql.DB
	isSQLite bool                   // it is SQLite's, whose own busy timeout bounds any wait
	damaged  atomic.Pointer[string] // the name of a table that was found damaged

	mu       sync.Mutex
	prepared map[string]*sql.Stmt // by query
}

func newPool(db *sql.DB, connections int) *pool {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return &pool{db: db, prepared: map[string]*sql.Stmt{}}
}

// withDeadline bounds one statement. SQLite needs no bound, and is spared the two
// goroutines a query that a context which can end would cost it.
func (p *pool) withDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if p.isSQLite {
		return context.WithoutCancel(ctx), func() {}
	}
	return context.WithTimeout(ctx, queryTimeout)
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
	if first := p.prepared[query]; first != nil { // another goroutine prepared it meanwhile
		return first, stmt.Close()
	}
	p.prepared[query] = stmt
	return stmt, nil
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

// queryAll returns a query's rows; fields says where in a T each column goes.
func queryAll[T any](ctx context.Context, r runner, fields func(*T) values, query string, args ...any) ([]T, error) {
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
		// Scanning into the slice spares each row an allocation and a copy.
		var empty T
		found = append(found, empty)
		row := &found[len(found)-1]
		if err := result.Scan(fields(row)...); err != nil {
			return nil, fmt.Errorf("reading a row: %w", err)
		}
	}
	return found, r.classify(query, result.Err())
}

// queryOne returns a query's only row, or ErrNotFound.
func queryOne[T any](ctx context.Context, r runner, fields func(*T) values, query string, args ...any) (T, error) {
	found, err := queryAll(ctx, r, fields, query, args...)
	return onlyRow(found, err)
}

// queryOneOr is [queryOne] with a value to return if there is no row.
func queryOneOr[T any](ctx context.Context, r runner, fields func(*T) values, ifNone T, query string, args ...any) (T, error) {
	row, err := queryOne(ctx, r, fields, query, args...)
	if errors.Is(err, ErrNotFound) {
		return ifNone, nil
	}
	return row, err
}

// selectRows selects every column of a table. The text in from is the query after its FROM.
func selectRows[T any](ctx context.Context, r runner, columnsOf func(*T) columns, from string, args ...any) ([]T, error) {
	query := `SELECT ` + columnsOf(new(T)).names() + ` FROM ` + from
	fields := func(row *T) values { return columnsOf(row).fields() }
	return queryAll(ctx, r, fields, query, args...)
}

// selectRow is [selectRows] for one row. It fails with ErrNotFound if there is none.
func selectRow[T any](ctx context.Context, r runner, columnsOf func(*T) columns, from string, args ...any) (T, error) {
	found, err := selectRows(ctx, r, columnsOf, from, args...)
	return onlyRow(found, err)
}

// selectRowOr is [selectRow] with a value to return if there is no row.
func selectRowOr[T any](
	ctx context.Context, r runner, columnsOf func(*T) columns, ifNone T, from string, args ...any,
) (T, error) {
	found, err := selectRows(ctx, r, columnsOf, from, args...)
	if len(found) == 0 {
		return ifNone, err
	}
	return found[0], err
}

// onlyRow returns the row that a query found, the query's error, or ErrNotFound.
func onlyRow[T any](found []T, queryErr error) (row T, err error) {
	if queryErr != nil {
		return row, queryErr
	}
	if len(found) == 0 {
		return row, ErrNotFound
	}
	return found[0], nil
}

// scalar is the fields of a row with one column.
func scalar[T any](v *T) values { return values{v} }

// A statement is a write that is made ready before it is run.
type statement struct {
	query string
	args  values
	swap  bool     // it must change a row, or somebody else has written first
	work  workFunc // in place of a query, for what must read before it writes
}

// write returns a statement that may change any number of rows.
func write(query string, args ...any) statement { return statement{query: query, args: args} }

func run(ctx context.Context, r runner, writes ...statement) error {
	for _, w := range writes {
		if w.work != nil {
			if err := w.work(ctx, r); err != nil {
				return err
			}
			continue
		}
		changed, err := exec(ctx, r, w.query, w.args...)
		if err != nil {
			return err
		}
		if w.swap && changed == 0 {
			return ErrConflict
		}
	}
	return nil
}

// update sets these columns of a row, if it still has this revision.
func update(table string, row columns, id match.ID, revision int) statement {
	sets := make([]string, len(row))
	for i, c := range row {
		sets[i] = c.name + " = $" + strconv.Itoa(i+3)
	}
	return statement{
		query: `UPDATE ` + table + ` SET ` + strings.Join(sets, ", ") + ` WHERE id = $1 AND revision = $2`,
		args:  append(values{id, revision}, row.fields()...),
		swap:  true,
	}
}

func insert(table string, row columns, onConflict string) statement {
	places := make([]string, len(row))
	for i := range row {
		places[i] = "$" + strconv.Itoa(i+1)
	}
	return statement{
		query: `INSERT INTO ` + table + ` (` + row.names() + `) VALUES (` + strings.Join(places, ", ") + `) ` + onConflict,
		args:  row.fields(),
		swap:  true,
	}
}
