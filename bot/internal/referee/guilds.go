package referee

import (
	"context"
	"errors"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/store"
)

// Changed keeps track of the bot's servers, and ends the game in a channel that
// was deleted: with no result, since Discord does not say who did it, and a
// clock left running would beat whoever was to move. It fails only if trying
// again could help.
func (r *Referee) Changed(ctx context.Context, change discord.GuildChange) error {
	switch {
	case change.Roster != nil:
		return r.Store.SyncGuilds(ctx, store.Shard{ID: change.Roster.Shard, Count: change.Roster.ShardCount}, change.Roster.Guilds, r.Clock.Now())
	case change.Joined != 0:
		return r.Store.Joined(ctx, change.Joined)
	case change.Left != 0:
		return r.Store.Left(ctx, change.Left, r.Clock.Now())
	}
	id, err := r.Store.LiveIn(ctx, change.ChannelGone)
	if err == nil {
		_, err = r.Update(ctx, id, func(m match.Match, now time.Time) (match.Change, error) {
			if m.Over() {
				return match.Change{}, match.ErrOver
			}
			return m.Close(match.Stopped, now), nil
		})
	}
	if errors.Is(err, store.ErrUnavailable) {
		return err
	}
	return nil
}
