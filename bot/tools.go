package bot

import (
	"context"
	"time"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
)

// lastRedrawsTime is how long a tool waits for Discord.
const lastRedrawsTime = time.Minute

// EraseUser erases a user's data, even beside a running bot. Given a token, it also redraws the
// boards and lobbies that they leave, or their opponents would wait for a move.
func EraseUser(ctx context.Context, db *store.Store, config Config, user snowflake.ID, d Deps) error {
	catalogue, err := locale.Load()
	if err != nil {
		return err
	}
	b := assemble(db, catalogue, config.WithDefaults(), d)
	defer b.Client.Close()

	err = b.Boards.Erase(ctx, user, d.Clock.Now())
	if config.Token == "" {
		return err
	}
	ctx, stop := context.WithTimeout(ctx, lastRedrawsTime)
	defer stop()
	if !b.Boards.Drain(ctx) {
		b.log.Warn("Discord did not take every edit in time, so some boards name the user until they are pressed")
	}
	return err
}

// Restore replaces the SQLite database with a backup, and erases again whoever has erased
// their data since that was made.
func Restore(ctx context.Context, config Config, backup string, d Deps) (store.Restored, error) {
	config = config.WithDefaults()
	catalogue, err := locale.Load()
	if err != nil {
		return store.Restored{}, err
	}
	mend := func(db *store.Store) store.Mender { return mender{assemble(db, catalogue, config, d).Referee} }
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
