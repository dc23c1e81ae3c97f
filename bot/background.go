package bot

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/sente-bot/sente/bot/internal/boards"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/store"
)

const (
	sweepEvery = time.Second
	tidyEvery  = time.Minute
	// exercisesEvery leaves most of a channel's five edits in five seconds to its boards.
	exercisesEvery = 3 * time.Second
)

// A chore is work that no interaction asks for, done again and again. Each has a
// goroutine of its own, so that a slow one holds up no other.
type chore struct {
	name  string
	every time.Duration
	work  func(context.Context) error
	log   *slog.Logger

	mu      sync.Mutex
	failing bool
}

// do logs only when the chore starts to fail, and when it works again.
func (c *chore) do(ctx context.Context) {
	c.mu.Lock()
	defer c.mu.Unlock()
	err := jobs.Catch(func() error { return c.work(ctx) })
	if err != nil && !c.failing && ctx.Err() == nil {
		c.log.Error(c.name+" failed, and will keep trying", "error", err)
	} else if err == nil && c.failing {
		c.log.Info(c.name + " works again")
	}
	c.failing = err != nil
}

// background is the bot's chores, and what they remember.
type background struct {
	games, tournaments, exercises, dailyPosts *chore

	sweeper *referee.Sweeper
	tidied  time.Time
}

func (b *bot) newBackground() background {
	return background{
		games:       &chore{name: "the sweep", every: sweepEvery, work: b.sweepGames, log: b.log},
		tournaments: &chore{name: "the sweep of tournaments", every: sweepEvery, work: b.sweepTournaments, log: b.log},
		exercises:   &chore{name: "the sweep of exercises", every: exercisesEvery, work: b.sweepExercises, log: b.log},
		dailyPosts:  &chore{name: "the daily post", every: boards.DailyPostEvery, work: b.poster.PostDue, log: b.log},
		sweeper:     b.referee.Sweeper(),
	}
}

// sweepGames keeps the clocks, and then looks after memory and the database.
func (b *bot) sweepGames(ctx context.Context) error {
	// After a gap in the connection nobody knows what the boards show, or whether
	// their channels still exist.
	restarted, restartErr := b.background.sweeper.RestartClocks(ctx)
	b.boards.Redraw(restarted...)

	ended, endErr := b.background.sweeper.EndOverdue(ctx)
	b.boards.Changed(ended)

	b.queue.Trim()
	b.store.Scrub(ctx)
	b.renewClaim(ctx)
	return errors.Join(restartErr, endErr, b.deleteOldData(ctx))
}

// deleteOldData is the job of the process that has shard 0.
func (b *bot) deleteOldData(ctx context.Context) error {
	if !slices.ContainsFunc(b.connectedShards(), func(s store.Shard) bool { return s.ID == 0 }) {
		return nil
	}
	var tidyErr error
	if now := b.clock.Now(); now.Sub(b.background.tidied) >= tidyEvery {
		b.background.tidied = now
		tidyErr = b.store.Tidy(ctx, now)
	}
	return errors.Join(tidyErr, b.prune(ctx))
}

func (b *bot) sweepTournaments(ctx context.Context) error {
	return b.sweepShards(ctx, b.director.Sweep)
}

func (b *bot) sweepExercises(ctx context.Context) error {
	return b.sweepShards(ctx, b.boards.RedrawExercises)
}

// sweepShards sweeps every connected shard, even if some of them fail.
func (b *bot) sweepShards(ctx context.Context, sweep func(context.Context, store.Shard) error) (failures error) {
	for _, shard := range b.connectedShards() {
		failures = errors.Join(failures, sweep(ctx, shard))
	}
	return failures
}

// finishPosting returns once the tournaments and boards have done all that is due.
func (b *bot) finishPosting(ctx context.Context) {
	b.director.Flush(ctx)
	b.boards.Flush(ctx)
}
