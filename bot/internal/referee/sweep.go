package referee

import (
	"context"
	"errors"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/store"
)

const sweepBatch = 500

// A Sweeper ends what is overdue in the shards that this process hears. It is
// for one goroutine at a time.
type Sweeper struct {
	referee *Referee
	resumed map[int]time.Time // by shard: the connection for which its clocks were restarted
}

// Sweeper returns a sweeper that has yet to restart any clock.
func (r *Referee) Sweeper() *Sweeper { return &Sweeper{r, map[int]time.Time{}} }

// Sweep returns what it changed, even if it also fails. In a shard that has just
// connected, it first gives everyone a full clock.
func (s *Sweeper) Sweep(ctx context.Context) (changed match.Change, failures error) {
	r := s.referee
	defer r.clocks.forget()
	apply := func(a match.Action, ids []match.ID, err error) bool {
		for i := 0; i < len(ids) && !errors.Is(err, store.ErrUnavailable); i++ {
			out, failure := r.Apply(ctx, ids[i], a)
			if changed = append(changed, out.Changed...); !errors.Is(failure, store.ErrNotFound) && !errors.Is(failure, match.ErrOver) {
				err = errors.Join(err, failure)
			}
		}
		failures = errors.Join(failures, r.clocks.note(err))
		return !errors.Is(err, store.ErrUnavailable)
	}
	for _, shard := range r.clocks.wire.Shards() {
		if !s.resumed[shard.ID].Equal(shard.Since) {
			if timed, err := r.store.Timed(ctx, shard.Shard); apply(match.Action{Verb: match.RestartClock}, timed, err) {
				s.resumed[shard.ID] = shard.Since
			}
		}
		now := r.clock.Now()
		due, err := r.store.Due(ctx, shard.Shard, now, sweepBatch)
		if len(due) > 0 {
			r.clocks.confirm(ctx, shard.ID, now)
		}
		apply(match.Action{Verb: match.Look, At: now}, due, err)
	}
	return changed, failures
}
