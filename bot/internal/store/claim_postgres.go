package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// relockEvery is how often a process that has lost its session tries to lock again.
	relockEvery = 100 * time.Millisecond
	// headStart is how long a new process leaves to one that is running, which may be
	// locking again after a restart of PostgreSQL.
	headStart = time.Second
	// watchFor is how long a silent session is trusted before it is pinged.
	watchFor = 5 * time.Second
)

func (c *Claim) lockPostgres(ctx context.Context) error {
	db, err := openPostgres(ctx, c.name) // which words a failure to connect
	if err != nil {
		return err
	}
	defer db.Close()
	if version, _ := readVersion(ctx, db, true); version > 0 { // Open reports any fault
		pause(ctx, headStart)
	}

	session, err := c.lockSession(ctx)
	if err != nil {
		return err
	}
	ctx, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	c.keeping.Go(func() { c.keepLocks(ctx, session) })
	return nil
}

// keepLocks locks again as soon as it can, whenever the session that holds the locks ends.
func (c *Claim) keepLocks(ctx context.Context, session *pgx.Conn) {
	// After a break in the network, the server keeps our own old session for up to 25 seconds.
	const ownSessionLasts = 40 * time.Second

	for ctx.Err() == nil {
		watch(ctx, session)
		var refusedSince time.Time
		for session = nil; session == nil && ctx.Err() == nil; {
			var err error
			session, err = c.lockSession(ctx)
			switch {
			case err == nil:
			case !errors.Is(err, ErrClaimed):
				pause(ctx, relockEvery)
			case refusedSince.IsZero():
				refusedSince = time.Now()
			case time.Since(refusedSince) > ownSessionLasts:
				close(c.lost)
				return
			}
		}
	}
	if session != nil {
		_ = session.Close(ctx)
	}
}

// watch returns once a session has ended or ctx has, and closes the session.
func watch(ctx context.Context, session *pgx.Conn) {
	defer session.Close(context.WithoutCancel(ctx))
	for alive := true; alive; {
		waiting, cancel := context.WithTimeout(ctx, watchFor)
		_, _ = session.WaitForNotification(waiting) // none comes, but the server's goodbye ends the wait
		cancel()

		pinging, cancel := context.WithTimeout(ctx, queryTimeout)
		alive = session.Ping(pinging) == nil
		cancel()
	}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

// lockSession opens a session with PostgreSQL, and takes an advisory lock in it for each lock.
func (c *Claim) lockSession(ctx context.Context) (*pgx.Conn, error) {
	config, err := parsePostgres(c.name)
	if err != nil {
		return nil, err
	}
	session, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, connectFailure(err, c.name)
	}

	err = c.lockWithin(ctx, session)
	if err == nil {
		return session, nil
	}
	_ = session.Close(ctx)
	if postgresCode(err) == pgLockNotAvailable {
		return nil, ErrClaimed
	}
	return nil, fmt.Errorf("locking the database in PostgreSQL: %w", err)
}

func (c *Claim) lockWithin(ctx context.Context, session *pgx.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()

	// The wait for a lock lets the server notice a process that has just died. The keepalives
	// free the claim of a machine that has vanished in 25 seconds, not two hours.
	const settings = `SET lock_timeout = '2s';
		SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
		SELECT set_config(name, '0', FALSE) FROM pg_settings WHERE name = 'idle_session_timeout'`
	if _, err := session.Exec(ctx, settings); err != nil {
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
		if _, err := session.Exec(ctx, query, lock.shard); err != nil {
			return err
		}
	}
	return nil
}
