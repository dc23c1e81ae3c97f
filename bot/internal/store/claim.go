package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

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
	files []*flock.Flock // for SQLite

	// PostgreSQL drops its locks when it restarts, so a goroutine takes them again.
	stop    context.CancelFunc
	keeping sync.WaitGroup
	lost    chan struct{}
}

// Lost is closed if another process has taken the shards while PostgreSQL was out of reach.
func (c *Claim) Lost() <-chan struct{} { return c.lost }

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
	c := &Claim{name: name, locks: locksFor(shards), stop: func() {}, lost: make(chan struct{})}
	if err := c.take(ctx); err != nil {
		c.Release()
		return nil, err
	}
	return c, nil
}

// claimStopped claims a database for a tool that needs the bot to be stopped.
func claimStopped(ctx context.Context, name string) (*Claim, error) {
	claim, err := ClaimShards(ctx, name, nil)
	if errors.Is(err, ErrClaimed) {
		return nil, ErrInUse
	}
	return claim, err
}

// take takes the locks for the first time.
func (c *Claim) take(ctx context.Context) error {
	if c.name == InMemory { // no other process can reach it
		return nil
	}
	if !isPostgres(c.name) {
		return c.lockFiles(ctx)
	}

	return c.lockPostgres(ctx)
}

// lockFiles locks a file beside the database for each lock. It leaves the database's own
// file alone, since closing any handle on that drops SQLite's locks. The files are never
// deleted, which would race with the next process.
func (c *Claim) lockFiles(ctx context.Context) error {
	if err := checkPath(c.name); err != nil {
		return err
	}
	if _, err := peekVersion(ctx, c.name); errors.Is(err, ErrForeign) { // Open reports any other fault
		return fmt.Errorf("%s: %w", fullPath(c.name), err)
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

// Release gives the claim up.
func (c *Claim) Release() {
	for _, file := range c.files {
		_ = file.Close()
	}
	c.stop()
	c.keeping.Wait()
}
