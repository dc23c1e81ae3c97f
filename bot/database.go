package bot

import (
	"context"
	"errors"
	"time"

	"github.com/sente-bot/sente/bot/internal/store"
)

const (
	renewEvery = time.Minute
	pruneEvery = time.Hour
)

// dbMaintenance is what a process does for its database as a whole.
type dbMaintenance struct {
	claim    *store.Claim
	renewed  time.Time
	keepDays int
	pruned   time.Time    // when the last pass began
	cursor   store.Cursor // of the pass under way, if any
}

// openDatabase claims this process's shards, and then opens the database.
func openDatabase(ctx context.Context, config Config, w deps) (*store.Store, dbMaintenance, error) {
	var db *store.Store
	claim, err := w.claim(ctx, config.DatabaseURL, config.ShardIDs)
	if err == nil {
		if db, err = store.Open(ctx, config.DatabaseURL); err != nil {
			claim.Release()
		}
	}
	if errors.Is(err, store.ErrBadURL) {
		err = badSetting(err.Error())
	}
	return db, dbMaintenance{claim: claim, renewed: w.clock.Now(), keepDays: config.KeepGamesDays}, err
}

func (b *bot) closeDatabase() error {
	defer b.maintenance.claim.Release()
	return b.store.Close()
}

// renewClaim leaves an outage for the sweep to report. A rival that came during one
// is no reason to stop: every write is safe against it.
func (b *bot) renewClaim(ctx context.Context) {
	if c, now := &b.maintenance, b.clock.Now(); now.Sub(c.renewed) >= renewEvery {
		c.renewed = now
		if err := c.claim.Renew(ctx); errors.Is(err, store.ErrClaimed) {
			b.log.Error("a second copy started while the database was away", "error", err)
		}
	}
}

// prune deletes one batch of old games a sweep, which leaves the database to moves
// for the rest of each second.
func (b *bot) prune(ctx context.Context) (err error) {
	c, now := &b.maintenance, b.clock.Now()
	if c.cursor == (store.Cursor{}) {
		if now.Sub(c.pruned) < pruneEvery {
			return nil
		}
		c.pruned = now
	}
	c.cursor, err = b.store.Prune(ctx, c.cursor, now, c.keepDays)
	return err
}
