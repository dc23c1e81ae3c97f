package bot

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
)

// maxChanges is how many changes to servers may wait for the database.
const maxChanges = 1 << 14

// A guildChange stores news of a server or a channel.
type guildChange func(context.Context) error

// A guildSet is the servers that the bot is a member of. Goroutines may share it.
type guildSet struct{ ids sync.Map }

func (s *guildSet) has(guild snowflake.ID) bool {
	_, found := s.ids.Load(guild)
	return found
}

func (b *Bot) joined(guild snowflake.ID) {
	b.guilds.ids.Store(guild, true)
	b.record(func(ctx context.Context) error { return b.Store.Joined(ctx, guild) })
}

func (b *Bot) left(guild snowflake.ID) {
	b.guilds.ids.Delete(guild)
	b.record(func(ctx context.Context) error {
		if err := b.Store.Left(ctx, guild, b.clock.Now()); err != nil {
			return err
		}
		return b.stopStrandedCompetitions(ctx)
	})
}

// syncGuilds notes that the bot is in just these of a shard's servers.
func (b *Bot) syncGuilds(shard store.Shard, guilds []discord.Subject) {
	for guild := range b.guilds.ids.Range {
		if guild.(snowflake.ID).Shard(shard.Count) == shard.ID {
			b.guilds.ids.Delete(guild)
		}
	}
	var present []snowflake.ID
	for _, guild := range guilds {
		b.guilds.ids.Store(guild.ID, true)
		present = append(present, guild.ID)
	}

	b.record(func(ctx context.Context) error {
		if err := b.Store.SyncGuilds(ctx, shard, present, b.clock.Now()); err != nil {
			return err
		}
		return b.stopStrandedCompetitions(ctx)
	})
}

// record queues a change. If too many are waiting, it drops the change rather than stall
// the gateway. The next READY makes up for a server, and the next edit for a channel.
func (b *Bot) record(change guildChange) {
	select {
	case b.guildChanges <- change:
	default:
		b.log.Warn("a change to a server was dropped, because too many are waiting")
	}
}

// storeGuildChanges stores the queued changes in order, until ctx ends or one finds a bad setting.
func (b *Bot) storeGuildChanges(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case change := <-b.guildChanges:
			err := b.storeGuildChange(ctx, change)
			if errors.Is(err, ErrConfig) {
				return err
			}
			if err != nil && ctx.Err() == nil {
				b.log.Error("a change to a server was not recorded", "error", err)
			}
		}
	}
}

// storeGuildChange outlasts an outage of the database, since a lost "joined" would let the
// data of a server that still has the bot be deleted.
func (b *Bot) storeGuildChange(ctx context.Context, change guildChange) error {
	for failures := 1; ; failures++ {
		err := jobs.Catch(func() error { return change(ctx) })
		if !errors.Is(err, store.ErrUnavailable) || ctx.Err() != nil {
			return err
		}
		b.log.Warn("a change to a server was not recorded, and will be tried again", "error", err)
		b.Client.Wait(ctx, jobs.Backoff(failures, time.Minute))
	}
}

// channelGone ends all that was going on in a channel that has been deleted.
func (b *Bot) channelGone(ctx context.Context, channel snowflake.ID) error {
	if err := b.Director.EndInChannel(ctx, channel); err != nil {
		return err
	}
	live, err := b.Store.LiveAndSlowIn(ctx, channel)
	if err != nil {
		return err
	}
	return errors.Join(b.stopGames(ctx, live), b.Store.LoseDailyChannel(ctx, channel),
		b.Store.CloseExercisesIn(ctx, channel, b.clock.Now()))
}

// findDeletedThreads redraws a server's boards after a channel has gone. Discord does not
// report the threads that went with it, but an edit in one finds out, and no clock runs out meanwhile.
func (b *Bot) findDeletedThreads(ctx context.Context, guild snowflake.ID) error {
	live, err := b.Store.LiveBetweenPeople(ctx, guild, 0)
	b.Boards.Redraw(live...)
	return err
}

// stopStrandedCompetitions ends the rated matches and tournaments that were being played
// in servers from which the bot has been removed.
func (b *Bot) stopStrandedCompetitions(ctx context.Context) error {
	stranded, err := b.Store.Stranded(ctx)
	if err != nil {
		return err
	}
	competitions := slices.DeleteFunc(stranded, func(m match.Match) bool { return !m.Rules().Binding })
	for _, m := range competitions {
		if err := b.Director.EndInChannel(ctx, m.Channel); err != nil {
			return err
		}
	}
	return b.stopGames(ctx, competitions)
}

// stopGames ends games that nobody can reach any more. They have no result, since Discord
// does not say who is to blame, and a clock left running would beat whoever was to move.
func (b *Bot) stopGames(ctx context.Context, live []match.Match) (failures error) {
	for _, m := range live {
		result, err := b.Referee.Apply(ctx, m.ID, match.Action{Verb: match.Stop})
		if errors.Is(err, match.ErrOver) && result.Match.Continued() { // its first game has just ended
			_, err = b.Referee.Apply(ctx, result.Match.Next, match.Action{Verb: match.Stop})
		}
		if !errors.Is(err, match.ErrOver) {
			failures = errors.Join(failures, err)
		}
	}
	return failures
}
