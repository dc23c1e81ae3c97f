package bot

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/store"
)

const (
	sweepEvery = time.Second
	tidyEvery  = time.Minute
)

// background is the state of the work that no interaction asks for.
type background struct {
	mu      sync.Mutex
	sweeper *referee.Sweeper
	tidied  time.Time
	failing bool

	directing   sync.Mutex
	misdirected bool
}

// heard returns the shards that are connected.
func (b *bot) heard() (shards []referee.Shard) {
	for _, s := range b.gateway.Shards() {
		if s.Up {
			shards = append(shards, referee.Shard{Shard: store.Shard{ID: s.ID, Count: s.Count}, Since: s.Since})
		}
	}
	return shards
}

// connected is heard, without the times.
func (b *bot) connected() (shards []store.Shard) {
	for _, s := range b.heard() {
		shards = append(shards, s.Shard)
	}
	return shards
}

// wire is the clocks' [referee.Gateway].
type wire struct{ *bot }

func (w wire) Shards() []referee.Shard { return w.heard() }

func (w wire) Confirm(ctx context.Context, shard int, since time.Time) bool {
	return w.gateway.Confirm(ctx, shard, since)
}

func (w wire) Replies() (lastDown, hanging time.Time) {
	reach := w.client.APIHealth()
	return reach.LastDown, reach.Overdue
}

func (b *bot) everySecond(ctx context.Context, work func(context.Context)) {
	ticker := b.clock.NewTicker(sweepEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.Chan():
			work(ctx)
		}
	}
}

func (b *bot) tick(ctx context.Context) {
	b.background.mu.Lock()
	defer b.background.mu.Unlock()
	b.report(ctx, "the sweep", &b.background.failing, b.chores(ctx))
}

// direct runs apart from the other chores, since it waits for Discord.
func (b *bot) direct(ctx context.Context) {
	b.background.directing.Lock()
	defer b.background.directing.Unlock()
	var err error
	for _, shard := range b.heard() {
		err = errors.Join(err, b.director.Sweep(ctx, shard.Shard))
	}
	b.report(ctx, "the sweep of tournaments", &b.background.misdirected, err)
}

// report logs only when something starts to fail, and when it works again.
func (b *bot) report(ctx context.Context, what string, failing *bool, err error) {
	if err != nil && !*failing && ctx.Err() == nil {
		b.log.Error(what+" failed, and will keep trying", "error", err)
	} else if err == nil && *failing {
		b.log.Info(what + " works again")
	}
	*failing = err != nil
}

func (b *bot) chores(ctx context.Context) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	changed, err := b.background.sweeper.Sweep(ctx)
	b.boards.Changed(changed, 0)
	b.boards.Retry()
	b.queue.Trim()
	b.store.Scrub(ctx)
	b.renewClaim(ctx)
	if !slices.ContainsFunc(b.heard(), func(s referee.Shard) bool { return s.ID == 0 }) {
		return err
	}
	if now := b.clock.Now(); now.Sub(b.background.tidied) >= tidyEvery {
		b.background.tidied = now
		err = errors.Join(err, b.store.Tidy(ctx, now))
	}
	return errors.Join(err, b.prune(ctx))
}

// guildChanged keeps track of the bot's servers, and ends the games in a channel
// that was deleted: with no result, since Discord does not say who did it, and a
// clock left running would beat whoever was to move. It fails only if trying
// again could help.
func (b *bot) guildChanged(ctx context.Context, change discord.GuildChange) (err error) {
	switch now := b.clock.Now(); {
	case change.Roster != nil:
		err = b.store.SyncGuilds(ctx, store.Shard{ID: change.Roster.Shard, Count: change.Roster.ShardCount}, change.Roster.Guilds, now)
	case change.Joined != 0:
		err = b.store.Joined(ctx, change.Joined)
	case change.Left != 0:
		err = b.store.Left(ctx, change.Left, now)
	default:
		var live []match.Match
		live, err = b.store.LiveIn(ctx, change.ChannelGone)
		err = errors.Join(err, b.director.EndInChannel(ctx, change.ChannelGone))
		for _, m := range live {
			_, failure := b.referee.Apply(ctx, m.ID, match.Action{Verb: match.Stop})
			err = errors.Join(err, failure)
		}
	}
	if change.ChannelGone != 0 {
		err = errors.Join(err, b.store.LoseDailyChannel(ctx, change.ChannelGone))
	}
	if errors.Is(err, store.ErrUnavailable) {
		return err
	}
	return nil
}
