package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/pgconn"
)

// ErrClaimed means that another process serves some of the same shards.
var ErrClaimed = errors.New("another Sente is already running on this database and shard: stop it first, or give each its own SHARD_IDS")

// A Claim keeps other processes from serving the same shards of a database. It
// is made of locks that end with the process, however that ends.
type Claim struct {
	name  string
	locks []shardLock

	files   []*flock.Flock // for SQLite
	db      *sql.DB        // for PostgreSQL
	session *sql.Conn      // nil while it is lost
}

// A shardLock is one lock. A process with every shard holds the whole alone, and one
// with some of them shares the whole and holds those alone.
type shardLock struct {
	shard  int
	shared bool
}

const allShards = -1

// ClaimShards claims these shards of a DATABASE_URL, or all if there are none, or
// fails with ErrClaimed. Call it before Open, which might migrate under the other process.
func ClaimShards(ctx context.Context, name string, shards []int) (_ *Claim, err error) {
	c := &Claim{name: name, locks: []shardLock{{allShards, len(shards) > 0}}}
	for _, shard := range slices.Compact(slices.Sorted(slices.Values(shards))) {
		c.locks = append(c.locks, shardLock{shard: shard})
	}
	if isPostgres(name) {
		if c.db, err = openPostgres(ctx, name); err == nil {
			err = c.Renew(ctx)
		}
	} else if name != InMemory {
		err = c.lockFiles()
	}
	if err != nil {
		c.Release()
		return nil, err
	}
	return c, nil
}

// lockFiles leaves the database's own file alone, since closing any handle on that
// drops SQLite's locks. The files stay: deleting one would race with the next process.
func (c *Claim) lockFiles() error {
	if err := checkPath(c.name); err != nil {
		return err
	}
	path, err := filepath.EvalSymlinks(c.name)
	if err != nil {
		path = c.name // it is yet to be made
	}
	for _, s := range c.locks {
		file := flock.New(path + "-lock")
		if s.shard != allShards {
			file = flock.New(fmt.Sprint(path, "-lock-", s.shard))
		}
		try := file.TryLock
		if s.shared {
			try = file.TryRLock
		}
		if locked, err := try(); err != nil {
			return fmt.Errorf("locking the database: %w", err)
		} else if !locked {
			return ErrClaimed
		}
		c.files = append(c.files, file)
	}
	return nil
}

// Renew takes the claim again if PostgreSQL has dropped it, as it does on a restart.
func (c *Claim) Renew(ctx context.Context) (err error) {
	if c.db == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if c.session != nil && c.session.PingContext(ctx) == nil {
		return nil
	}
	c.endSession()
	if c.session, err = c.db.Conn(ctx); err == nil {
		err = c.lockSession(ctx)
	}
	if err == nil {
		return nil
	}
	c.endSession()
	const lockNotAvailable = "55P03"
	if e, ok := errors.AsType[*pgconn.PgError](err); ok && e.Code == lockNotAvailable {
		return ErrClaimed
	}
	return fmt.Errorf("locking the database in PostgreSQL: %w", err)
}

func (c *Claim) lockSession(ctx context.Context) error {
	// The wait lets the server notice a process that has just died. The keepalives
	// free the claim of a machine that has vanished in 25 seconds, not two hours.
	if _, err := c.session.ExecContext(ctx, `SET lock_timeout = '2s';
		SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
		SELECT set_config(name, '0', FALSE) FROM pg_settings WHERE name = 'idle_session_timeout'`); err != nil {
		return err
	}
	for _, s := range c.locks {
		lock := `pg_advisory_lock`
		if s.shared {
			lock += `_shared`
		}
		// Pairs of keys are apart from the single ones that Admit and goose take.
		// Locks span a database, in which each schema may hold a Sente of its own.
		if _, err := c.session.ExecContext(ctx, `SELECT `+lock+`(hashtext('sente ' || coalesce(current_schema(), '')), $1)`, s.shard); err != nil {
			return err
		}
	}
	return nil
}

// endSession ends the session, where closing it would leave it in the pool with its locks.
func (c *Claim) endSession() {
	if c.session != nil {
		c.db.SetMaxIdleConns(0)
		_ = c.session.Close()
		c.session = nil
	}
}

// Release gives the claim up.
func (c *Claim) Release() {
	for _, file := range c.files {
		_ = file.Close()
	}
	if c.db != nil {
		c.endSession()
		_ = c.db.Close()
	}
}
