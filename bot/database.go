package bot

import (
	"context"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
)

const pruneEvery = time.Hour

// dbMaintenance is a process's claim on its shards, and its progress in deleting old games.
type dbMaintenance struct {
	claim    *store.Claim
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
	config.Log.Info("starting Sente", "version", Version())
	db.LogOpening(config.Log)
	return db, dbMaintenance{claim: claim, keepDays: config.KeepGamesDays}, nil
}

// CloseDatabase undoes [New], for a bot that is not run.
func (b *Bot) CloseDatabase() error {
	defer b.maintenance.claim.Release()
	return b.Store.Close()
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

// Restore replaces the SQLite database with a backup, and erases again whoever has erased
// their data since that was made.
func Restore(ctx context.Context, config Config, backup string, d Deps) (store.Restored, error) {
	config = config.WithDefaults()
	mend := func(db *store.Store) store.Mender { return mender{offlineReferee(db, config, d)} }
	return store.Restore(ctx, config.DatabaseURL, backup, d.Clock.Now(), mend)
}

// A mender is a referee as a [store.Mender].
type mender struct{ referee *referee.Referee }

func (m mender) Stop(ctx context.Context, id match.ID) error {
	_, err := m.referee.Apply(ctx, id, match.Action{Verb: match.Stop})
	return err
}

func (m mender) Erase(ctx context.Context, user snowflake.ID, at time.Time) error {
	_, err := m.referee.Erase(ctx, user, at)
	return err
}

// offlineReferee returns a referee for a tool. It hears no shard, so nobody's time runs out.
func offlineReferee(db *store.Store, config Config, d Deps) *referee.Referee {
	offline := &Bot{Store: db, Queue: jobs.NewQueue(d.Clock), Gateway: &discord.Gateway{}, log: config.Log}
	offline.assembleReferee(d)
	return offline.Referee
}
