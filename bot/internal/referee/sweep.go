package referee

import (
	"context"
	"errors"
	"runtime/debug"
	"sync"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
)

const (
	sweepEvery = time.Second
	sweepBatch = 500
	tidyEvery  = time.Minute
)

// clocks records whose time may run out. A shard's may, once its players have
// had a full clock since it last connected, since the database last failed, and
// since the process last stood still.
type clocks struct {
	sweeping sync.Mutex
	tidied   time.Time
	failing  bool

	mu        sync.Mutex
	restarted map[int]int // by shard: the session in which its clocks were restarted
	swept     time.Time   // by the wall clock, since the monotonic one stops in a suspend
}

// Run sweeps and redraws until ctx ends.
func (r *Referee) Run(ctx context.Context) {
	var redrawing sync.WaitGroup
	defer redrawing.Wait()
	redrawing.Go(func() { r.redrawUntil(ctx) })
	ticker := r.Clock.NewTicker(sweepEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.Chan():
			r.Sweep(ctx)
		}
	}
}

// PauseClocks is for when the database has failed: players could not move, so
// nobody loses on time until they have had a full clock again.
func (r *Referee) PauseClocks() {
	r.clocks.mu.Lock()
	defer r.clocks.mu.Unlock()
	clear(r.clocks.restarted)
}

// stalled reports whether the sweeps have stopped for a while, as when a laptop
// sleeps or a virtual machine is paused.
func (r *Referee) stalled() bool {
	r.clocks.mu.Lock()
	defer r.clocks.mu.Unlock()
	return r.Clock.Since(r.clocks.swept) > r.StallAfter
}

func (r *Referee) markSwept() {
	r.clocks.mu.Lock()
	defer r.clocks.mu.Unlock()
	r.clocks.swept = r.Clock.Now().Round(0)
}

func (r *Referee) clockRuns(guild snowflake.ID) bool {
	for _, shard := range r.Shards() {
		if guild.Shard(shard.Count) == shard.ID {
			return !r.stalled() && r.restartedIn(shard)
		}
	}
	return false
}

func (r *Referee) restartedIn(shard discord.ShardStatus) bool {
	r.clocks.mu.Lock()
	defer r.clocks.mu.Unlock()
	return shard.Up && r.clocks.restarted[shard.ID] == shard.Session
}

// Sweep ends what is overdue in this process's connected shards.
func (r *Referee) Sweep(ctx context.Context) {
	r.clocks.sweeping.Lock()
	defer r.clocks.sweeping.Unlock()
	defer r.survive()
	if r.stalled() {
		r.PauseClocks()
	}
	r.markSwept()
	defer r.markSwept() // a long sweep is no stall
	var err error
	for _, shard := range r.Shards() {
		if shard.Up {
			err = errors.Join(err, r.sweepShard(ctx, shard))
		}
	}
	if errors.Is(err, store.ErrUnavailable) {
		r.PauseClocks()
	}
	if err != nil && !r.clocks.failing && ctx.Err() == nil {
		r.Log.Error("the sweep failed, and will keep trying", "error", err)
	} else if err == nil && r.clocks.failing {
		r.Log.Info("the sweep works again")
	}
	r.clocks.failing = err != nil
	r.redraws.nudge()
}

func (r *Referee) sweepShard(ctx context.Context, status discord.ShardStatus) error {
	shard, now := store.Shard{ID: status.ID, Count: status.Count}, r.Clock.Now()
	if !r.restartedIn(status) {
		extended, err := r.Store.RestartClocks(ctx, shard, now)
		if err != nil {
			return err
		}
		r.clocks.mu.Lock()
		r.clocks.restarted[shard.ID] = status.Session
		r.clocks.mu.Unlock()
		for _, id := range extended {
			r.redraws.add(id, redraw{})
		}
	}
	due, err := r.Store.Due(ctx, shard, now, sweepBatch)
	for _, id := range due {
		// One damaged match must not keep the rest from ending.
		if _, failure := r.Load(ctx, id); errors.Is(failure, store.ErrUnavailable) {
			return failure
		} else if !errors.Is(failure, store.ErrNotFound) {
			err = errors.Join(err, failure)
		}
	}
	if shard.ID == 0 && now.Sub(r.clocks.tidied) >= tidyEvery {
		r.clocks.tidied = now
		err = errors.Join(err, r.Store.Tidy(ctx, now))
	}
	return err
}

// survive, when deferred, keeps a panic in background work from ending the process.
func (r *Referee) survive() {
	if p := recover(); p != nil {
		r.Log.Error("panic", "value", p, "stack", string(debug.Stack()))
	}
}
