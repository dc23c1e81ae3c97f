package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"

	"github.com/sente-bot/sente/bot/internal/jobs"
)

// maxBatch bounds the writes that share a commit, and so the wait of the first of them.
const maxBatch = 256

// A transaction uses the statements that its pool has prepared. Adding one to the pool
// needs a second connection, which SQLite's writer lacks, so that waits until it has ended.
type transaction struct {
	tx *sql.Tx
	*pool
	unprepared []string // queries to add to the pool then
}

func (t *transaction) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if stmt := t.cached(query); stmt != nil {
		return t.tx.StmtContext(ctx, stmt), nil
	}
	t.unprepared = append(t.unprepared, query)
	return t.tx.PrepareContext(ctx, query)
}

// A workFunc reads and writes in a transaction.
type workFunc func(ctx context.Context, tx runner) error

// inTransaction runs work in a transaction of its own, and commits it unless work fails.
func (p *pool) inTransaction(ctx context.Context, work workFunc) error {
	ctx, cancel := p.withDeadline(ctx)
	defer cancel()
	tx, err := p.db.BeginTx(ctx, nil)
	if err != nil {
		return p.classify("", err)
	}
	defer tx.Rollback() //nolint:errcheck // it fails only if the transaction has ended

	t := &transaction{tx: tx, pool: p}
	if err := work(ctx, t); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return p.classify("", err)
	}

	for _, query := range t.unprepared {
		_, _ = p.prepare(ctx, query) // if this fails, the next use is only slower
	}
	return nil
}

// A pendingWrite is work that waits for SQLite's one writer.
type pendingWrite struct {
	work workFunc
	err  error
	done chan struct{}
}

// transact does work whole or not at all, and returns once that is on the disk.
func (s *Store) transact(ctx context.Context, work workFunc) error {
	if s.postgres { // it shares flushes by itself
		return s.write.inTransaction(ctx, work)
	}

	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	write := &pendingWrite{work: work, done: make(chan struct{})}
	select {
	case s.pending <- write:
		<-write.done // to give up now would leave its outcome in doubt
		return write.err
	case <-ctx.Done():
		return s.write.classify("", ctx.Err())
	case <-s.closing:
		return s.write.classify("", sql.ErrConnDone)
	}
}

// writeOne is transact for work that is a single statement.
func (s *Store) writeOne(ctx context.Context, work workFunc) error {
	if s.postgres { // a transaction would cost two more round trips
		return work(ctx, s.write)
	}
	return s.transact(ctx, work)
}

// run runs statements whole or not at all.
func (s *Store) run(ctx context.Context, writes ...statement) error {
	work := func(ctx context.Context, tx runner) error { return run(ctx, tx, writes...) }
	if len(writes) == 1 {
		return s.writeOne(ctx, work)
	}
	return s.transact(ctx, work)
}

// exec runs a statement by itself, and returns how many rows it changed.
func (s *Store) exec(ctx context.Context, query string, args ...any) (changed int64, err error) {
	err = s.writeOne(ctx, func(ctx context.Context, r runner) (err error) {
		changed, err = exec(ctx, r, query, args...)
		return err
	})
	return changed, err
}

// writeBatches is SQLite's one writer. It commits together whatever has come to wait during
// the last flush, so a slow disk makes the batches larger and not the queue longer.
func (s *Store) writeBatches() {
	for {
		select {
		case first := <-s.pending:
			s.commitBatch(first)
		case <-s.closing:
			return
		}
	}
}

func (s *Store) commitBatch(first *pendingWrite) {
	batch := []*pendingWrite{first}
	err := s.write.inTransaction(context.Background(), func(ctx context.Context, tx runner) error {
		for {
			if err := batch[len(batch)-1].runWithin(ctx, tx); err != nil || len(batch) == maxBatch {
				return err
			}
			select {
			case next := <-s.pending:
				batch = append(batch, next)
			default:
				return nil
			}
		}
	})

	for _, write := range batch {
		write.err = cmp.Or(err, write.err)
		close(write.done)
	}
}

// runWithin does the work under a savepoint, so that its failure undoes only itself. It
// returns an error only if the whole transaction is lost, as it is when the disk is full.
func (w *pendingWrite) runWithin(ctx context.Context, tx runner) error {
	if _, err := exec(ctx, tx, `SAVEPOINT one_write`); err != nil {
		return err
	}
	w.err = jobs.Catch(func() error { return w.work(ctx, tx) })
	if w.err != nil {
		if _, err := exec(ctx, tx, `ROLLBACK TO one_write`); err != nil {
			return fmt.Errorf("%w: a transaction was lost: %s", ErrUnavailable, w.err.Error())
		}
	}
	_, err := exec(ctx, tx, `RELEASE one_write`)
	return err
}
