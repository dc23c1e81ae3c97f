package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/gofrs/flock"
)

// ErrClaimed means that another process serves some of the same shards.
var ErrClaimed = errors.New("another Sente is already running on this database and shard: " +
	"stop it first, or give each its own SHARD_IDS")

// A Claim keeps other processes from serving the same shards of a database. It
// is made of locks that end with the process, however that ends.
type Claim struct {
	name  string
	locks []shardLock

	files   []*flock.Flock // for SQLite
	db      *sql.DB        // for PostgreSQL
	session *sql.Conn      // holds PostgreSQL's locks; nil while it is lost
}

// A shardLock is one of a claim's locks. A process that serves every shard holds the
// lock on allShards alone. One that serves some shares that lock, and holds the lock on
// each of its own alone.
type shardLock struct {
	shard  int
	shared bool
}

const allShards = -1

// locksFor returns the locks that claim these shards, or all if there are none.
func locksFor(shards []int) []shardLock {
	locks := []shardLock{{shard: allShards, shared: len(shards) > 0}}
	distinct := slices.Compact(slices.Sorted(slices.Values(shards)))
	for _, shard := range distinct {
		locks = append(locks, shardLock{shard: shard})
	}
	return locks
}

// file returns the path of the lock's file, beside a SQLite database.
func (l shardLock) file(database string) string {
	path := realPath(database) + "-lock"
	if l.shard != allShards {
		path += "-" + strconv.Itoa(l.shard)
	}
	return path
}

// ClaimShards claims these shards of a DATABASE_URL, or all if there are none, or
// fails with ErrClaimed. Call it before Open, which might migrate under the other process.
func ClaimShards(ctx context.Context, name string, shards []int) (*Claim, error) {
	c := &Claim{name: name, locks: locksFor(shards)}
	if err := c.take(ctx); err != nil {
		c.Release()
		return nil, err
	}
	return c, nil
}

// take takes the locks for the first time.
func (c *Claim) take(ctx context.Context) error {
	if c.name == InMemory { // no other process can reach it
		return nil
	}
	if !isPostgres(c.name) {
		return c.lockFiles()
	}

	db, err := openPostgres(ctx, c.name)
	if err != nil {
		return err
	}
	c.db = db
	return c.Renew(ctx)
}

// lockFiles locks a file beside the database for each lock. It leaves the database's own
// file alone, since closing any handle on that drops SQLite's locks. The files are never
// deleted, which would race with the next process.
func (c *Claim) lockFiles() error {
	if err := checkPath(c.name); err != nil {
		return err
	}

	for _, lock := range c.locks {
		file := flock.New(lock.file(c.name))
		tryLock := file.TryLock
		if lock.shared {
			tryLock = file.TryRLock
		}

		locked, err := tryLock()
		if err != nil {
			return fmt.Errorf("locking the database: %w", err)
		}
		if !locked {
			return ErrClaimed
		}
		c.files = append(c.files, file)
	}
	return nil
}

// Renew takes the claim again if PostgreSQL has dropped it, as it does on a restart.
func (c *Claim) Renew(ctx context.Context) error {
	if c.db == nil { // a file's lock is never dropped
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()

	stillHeld := c.session != nil && c.session.PingContext(ctx) == nil
	if stillHeld {
		return nil
	}

	c.endSession()
	err := c.lockSession(ctx)
	if err == nil {
		return nil
	}

	c.endSession()
	if postgresCode(err) == pgLockNotAvailable {
		return ErrClaimed
	}
	return fmt.Errorf("locking the database in PostgreSQL: %w", err)
}

// lockSession opens a session with PostgreSQL, and takes an advisory lock in it for each lock.
func (c *Claim) lockSession(ctx context.Context) error {
	session, err := c.db.Conn(ctx)
	if err != nil {
		return err
	}
	c.session = session

	// The wait for a lock lets the server notice a process that has just died. The keepalives
	// free the claim of a machine that has vanished in 25 seconds, not two hours.
	const settings = `SET lock_timeout = '2s';
		SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
		SELECT set_config(name, '0', FALSE) FROM pg_settings WHERE name = 'idle_session_timeout'`
	if _, err := session.ExecContext(ctx, settings); err != nil {
		return err
	}

	// A lock with two keys never clashes with the one-key locks that Admit and goose take.
	// The first key names the schema, since each schema may hold a Sente of its own.
	const keys = `(hashtext('sente ' || coalesce(current_schema(), '')), $1)`
	for _, lock := range c.locks {
		query := `SELECT pg_advisory_lock` + keys
		if lock.shared {
			query = `SELECT pg_advisory_lock_shared` + keys
		}
		if _, err := session.ExecContext(ctx, query, lock.shard); err != nil {
			return err
		}
	}
	return nil
}

// endSession drops PostgreSQL's locks. It allows no idle connections first, or the
// closed session would stay in the pool, locks and all.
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
