package bot

import (
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
)

// guildChanged records news of the bot's servers and channels. It fails only if trying
// again could help, and logs any other error.
func (b *bot) guildChanged(ctx context.Context, change discord.GuildChange) error {
	err := b.applyGuildChange(ctx, change)
	if err == nil || errors.Is(err, store.ErrUnavailable) {
		return err
	}
	b.log.Error("a change to a server was not recorded", "error", err)
	return nil
}

func (b *bot) applyGuildChange(ctx context.Context, change discord.GuildChange) error {
	var err error
	switch {
	case change.ChannelGone != 0:
		return b.channelGone(ctx, change.ChannelGone)
	case change.Joined != 0:
		return b.store.Joined(ctx, change.Joined)
	case change.Left != 0:
		err = b.store.Left(ctx, change.Left, b.clock.Now())
	default:
		shard := store.Shard{ID: change.Roster.Shard, Count: change.Roster.ShardCount}
		err = b.store.SyncGuilds(ctx, shard, change.Roster.Guilds, b.clock.Now())
	}
	if err != nil {
		return err
	}
	return b.stopStrandedCompetitions(ctx)
}

// channelGone ends all that was going on in a channel that has been deleted.
func (b *bot) channelGone(ctx context.Context, channel snowflake.ID) error {
	if err := b.director.EndInChannel(ctx, channel); err != nil {
		return err
	}
	live, err := b.store.LiveIn(ctx, channel)
	if err != nil {
		return err
	}
	return errors.Join(b.stopGames(ctx, live), b.store.LoseDailyChannel(ctx, channel), b.store.CloseExercisesIn(ctx, channel, b.clock.Now()))
}

// stopStrandedCompetitions ends the rated matches and tournaments that were being played
// in servers from which the bot has been removed.
func (b *bot) stopStrandedCompetitions(ctx context.Context) error {
	stranded, err := b.store.Stranded(ctx)
	if err != nil {
		return err
	}
	competitions := slices.DeleteFunc(stranded, func(m match.Match) bool { return !m.Rules().Binding })
	for _, m := range competitions {
		if err := b.director.EndInChannel(ctx, m.Channel); err != nil {
			return err
		}
	}
	return b.stopGames(ctx, competitions)
}

// stopGames ends games that nobody can reach any more. They have no result, since Discord
// does not say who is to blame, and a clock left running would beat whoever was to move.
func (b *bot) stopGames(ctx context.Context, live []match.Match) (failures error) {
	for _, m := range live {
		result, err := b.referee.Apply(ctx, m.ID, match.Action{Verb: match.Stop})
		if errors.Is(err, match.ErrOver) && result.Match.Continued() { // its first game has just ended
			_, err = b.referee.Apply(ctx, result.Match.Next, match.Action{Verb: match.Stop})
		}
		if !errors.Is(err, match.ErrOver) {
			failures = errors.Join(failures, err)
		}
	}
	return failures
}
