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

// dbMaintenance is the state of a process's two chores for its database: keeping
// its claim on its shards, and deleting old games.
type dbMaintenance struct {
	claim    *store.Claim
	renewed  time.Time // when the claim last was
	keepDays int
	pruned   time.Time    // when the last pass over the old games began
	cursor   store.Cursor // how far that pass has got, or zero once it has ended
}

// openDatabase claims this process's shards, and then opens the database.
func openDatabase(ctx context.Context, config Config, d Deps) (*store.Store, dbMaintenance, error) {
	claim, err := d.Claim(ctx, config.DatabaseURL, config.ShardIDs)
	if err != nil {
		return nil, dbMaintenance{}, err
	}

	db, err := store.Open(ctx, config.DatabaseURL)
	if err != nil {
		claim.Release()
		return nil, dbMaintenance{}, err
	}
	return db, dbMaintenance{claim: claim, renewed: d.Clock.Now(), keepDays: config.KeepGamesDays}, nil
}

// CloseDatabase undoes [New], for a bot that is not run.
func (b *Bot) CloseDatabase() error {
	defer b.maintenance.claim.Release()
	return b.Store.Close()
}

// renewClaim takes the claim on the shards again, in case the database has dropped it.
// It leaves an outage for the sweep to report. If another process took the shards
// during one, this one goes on too, since every write is safe against a second writer.
func (b *Bot) renewClaim(ctx context.Context) {
	m := &b.maintenance
	now := b.clock.Now()
	if now.Sub(m.renewed) < renewEvery {
		return
	}
	m.renewed = now

	err := m.claim.Renew(ctx)
	if errors.Is(err, store.ErrClaimed) {
		b.log.Error("a second copy started while the database was away", "error", err)
	}
}

// prune deletes one batch of old games. One batch in each sweep leaves the database
// free for moves for the rest of each second.
func (b *Bot) prune(ctx context.Context) (err error) {
	m := &b.maintenance
	now := b.clock.Now()

	betweenPasses := m.cursor == store.Cursor{}
	if betweenPasses {
		if now.Sub(m.pruned) < pruneEvery {
			return nil
		}
		m.pruned = now
	}

	m.cursor, err = b.Store.Prune(ctx, m.cursor, now, m.keepDays)
	return err
}
