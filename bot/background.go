package bot

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/boards"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/store"
)

const (
	// SweepEvery is how often clocks and tournaments are looked at.
	SweepEvery = time.Second
	tidyEvery  = time.Minute
	// ExercisesEvery leaves most of a channel's five edits in five seconds to its boards.
	ExercisesEvery = 3 * time.Second
	// reportEvery keeps a lasting failure, such as that of the backups, from scrolling out of the log.
	reportEvery = 24 * time.Hour
)

// A Chore is work that no interaction asks for, done again and again. Each has a
// goroutine of its own, so that a slow one holds up no other.
type Chore struct {
	name  string
	every time.Duration
	work  func(context.Context) error
	log   *slog.Logger
	clock clockwork.Clock

	mu       sync.Mutex
	reported time.Time // when its failure was last logged; zero while it works
}

// Do does it once. It logs when the chore starts to fail, each day after that, and when it works again.
func (c *Chore) Do(ctx context.Context) {
	c.mu.Lock()
	defer c.mu.Unlock()

	err := jobs.Catch(func() error { return c.work(ctx) })
	switch {
	case err == nil && !c.reported.IsZero():
		c.log.Info(c.name + " works again")
		c.reported = time.Time{}
	case err != nil && ctx.Err() == nil && c.clock.Since(c.reported) >= reportEvery:
		c.log.Error(c.name+" failed, and will keep trying", "error", err)
		c.reported = c.clock.Now()
	}
}

// background is the bot's chores, and what they remember.
type background struct {
	Games, Tournaments, Exercises, DailyPosts, TurnPings, Backups *Chore

	sweeper *referee.Sweeper
	tidied  time.Time
}

func (b background) chores() []*Chore {
	return []*Chore{b.Games, b.Tournaments, b.Exercises, b.DailyPosts, b.TurnPings, b.Backups}
}

func (b *Bot) newBackground() background {
	chore := func(name string, every time.Duration, work func(context.Context) error) *Chore {
		return &Chore{name: name, every: every, work: work, log: b.log, clock: b.clock}
	}
	return background{
		Games:       chore("the sweep", SweepEvery, b.sweepGames),
		Tournaments: chore("the sweep of tournaments", SweepEvery, b.sweepTournaments),
		Exercises:   chore("the sweep of exercises", ExercisesEvery, b.sweepExercises),
		DailyPosts:  chore("the daily post", boards.DailyPostEvery, b.postInvitations),
		TurnPings:   chore("the pings of slow games", SweepEvery, b.pingMovers),
		Backups:     chore("the backup", backupEvery, b.backUp),
		sweeper:     b.Referee.Sweeper(),
	}
}

// sweepGames keeps the clocks, and then looks after memory and the database.
func (b *Bot) sweepGames(ctx context.Context) error {
	// After a gap in the connection nobody knows what the boards show, or whether
	// their channels still exist.
	restarted, restartErr := b.Background.sweeper.RestartClocks(ctx)
	b.Boards.Redraw(restarted...)

	extendErr := b.Background.sweeper.ExtendSlowClocks(ctx)
	ended, endErr := b.Background.sweeper.EndOverdue(ctx)
	b.Boards.Changed(ended)

	b.Queue.Trim()
	b.Router.ForgetQuestions(b.clock.Now())
	b.Store.Scrub(ctx)
	return errors.Join(restartErr, extendErr, endErr, b.deleteOldData(ctx))
}

// deleteOldData is the job of the process that has shard 0.
func (b *Bot) deleteOldData(ctx context.Context) error {
	if !slices.ContainsFunc(b.ConnectedShards(), func(s store.Shard) bool { return s.ID == 0 }) {
		return nil
	}
	var tidyErr error
	if now := b.clock.Now(); now.Sub(b.Background.tidied) >= tidyEvery {
		b.Background.tidied = now
		tidyErr = b.Store.Tidy(ctx, now)
	}
	return errors.Join(tidyErr, b.prune(ctx))
}

func (b *Bot) sweepTournaments(ctx context.Context) error {
	return b.sweepShards(ctx, b.Director.Sweep)
}

func (b *Bot) sweepExercises(ctx context.Context) error {
	return b.sweepShards(ctx, b.Boards.RedrawExercises)
}

func (b *Bot) pingMovers(ctx context.Context) error {
	return b.sweepShards(ctx, b.Boards.PingMovers)
}

// sweepShards sweeps every connected shard, even if some of them fail.
func (b *Bot) sweepShards(ctx context.Context, sweep func(context.Context, store.Shard) error) (failures error) {
	for _, shard := range b.ConnectedShards() {
		failures = errors.Join(failures, sweep(ctx, shard))
	}
	return failures
}

// FinishPosting returns once the tournaments and boards have done all that is due.
func (b *Bot) FinishPosting(ctx context.Context) {
	b.Director.Flush(ctx)
	b.Boards.Flush(ctx)
}

func (b *Bot) postInvitations(ctx context.Context) error {
	return b.Boards.PostInvitations(ctx, b.ConnectedShards())
}

// clockGateway is the gateway as the clocks see it: a [referee.Gateway].
type clockGateway struct{ bot *Bot }

func (g clockGateway) Shards() (connected []referee.Shard) {
	for _, s := range g.bot.Gateway.Shards() {
		if s.Up {
			connected = append(connected, referee.Shard{Shard: store.Shard{ID: s.ID, Count: s.Count}, Since: s.Since})
		}
	}
	return connected
}

func (g clockGateway) Confirm(ctx context.Context, shard int, since time.Time) bool {
	return g.bot.Gateway.Confirm(ctx, shard, since)
}

// ConnectedShards returns the shards whose servers this process is serving just now.
func (b *Bot) ConnectedShards() (shards []store.Shard) {
	for _, s := range (clockGateway{b}).Shards() {
		shards = append(shards, s.Shard)
	}
	return shards
}
