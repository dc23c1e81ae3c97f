package referee

import (
	"context"
	"errors"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/store"
)

const (
	sweepBatch = 500
	// noteEvery is how often the store is told that a shard is being served.
	noteEvery = time.Minute
)

// A Sweeper does what no press prompts, in the shards that this process hears. Its
// methods return what they changed, even if they also fail. It is for one goroutine at a time.
type Sweeper struct {
	*Referee
	// restarted holds, by shard, the start of the connection for which its clocks were restarted.
	restarted map[int]time.Time
	noted     map[int]time.Time // when each shard was last noted as served
}

// Sweeper returns a sweeper that has yet to restart any clock.
func (r *Referee) Sweeper() *Sweeper {
	return &Sweeper{Referee: r, restarted: map[int]time.Time{}, noted: map[int]time.Time{}}
}

// RestartClocks gives a full clock to everyone in a shard that has just connected.
func (s *Sweeper) RestartClocks(ctx context.Context) (restarted match.Change, failures error) {
	for _, shard := range s.Clocks.gateway.Shards() {
		if s.restarted[shard.ID].Equal(shard.Since) {
			continue
		}
		timed, listErr := s.Store.Timed(ctx, shard.Shard)
		changed, err := s.applyToAll(ctx, timed, match.Action{Verb: match.RestartClock})
		restarted = append(restarted, changed...)
		failures = errors.Join(failures, listErr, err)
		if !errors.Is(failures, store.ErrUnavailable) {
			s.restarted[shard.ID] = shard.Since
		}
	}
	s.Clocks.noteError(failures)
	return restarted, failures
}

// ExtendSlowClocks gives slow games back the time for which their shard was not served, if that was long.
func (s *Sweeper) ExtendSlowClocks(ctx context.Context) error {
	now := s.Clock.Now()
	for _, shard := range s.Clocks.gateway.Shards() {
		if now.Sub(s.noted[shard.ID]) < noteEvery {
			continue
		}
		last, err := s.Store.LastServed(ctx, shard.Shard)
		if err != nil {
			return err
		}
		var lost time.Duration
		if !last.IsZero() && now.Sub(last) > lastStretch && s.Clocks.brokenSince(shard, last) {
			lost = now.Sub(last)
		}
		if err := s.Store.NoteServed(ctx, shard.Shard, now, lost); err != nil {
			return err
		}
		s.noted[shard.ID] = now
	}
	return nil
}

// EndOverdue deals with the games and challenges whose deadline has passed.
func (s *Sweeper) EndOverdue(ctx context.Context) (ended match.Change, failures error) {
	defer s.Clocks.forgetOld()
	for _, shard := range s.Clocks.gateway.Shards() {
		now := s.Clock.Now()
		due, listErr := s.Store.Due(ctx, shard.Shard, now, sweepBatch)
		if len(due) > 0 {
			s.Clocks.confirmShard(ctx, shard.ID, now)
		}
		// Any action first does what is due, so one that does nothing else will serve.
		changed, err := s.applyToAll(ctx, due, match.Action{Verb: match.Look, At: now})
		ended = append(ended, changed...)
		failures = errors.Join(failures, listErr, err)
	}
	s.Clocks.noteError(failures)
	return ended, failures
}

// applyToAll passes over matches that have ended or been deleted since they were listed,
// and stops if the database goes away.
func (s *Sweeper) applyToAll(ctx context.Context, ids []match.ID, a match.Action) (changed match.Change, failures error) {
	for _, id := range ids {
		result, err := s.Apply(ctx, id, a)
		changed = append(changed, result.Changed...)
		if errors.Is(err, store.ErrNotFound) || errors.Is(err, match.ErrOver) {
			continue
		}
		failures = errors.Join(failures, err)
		if errors.Is(err, store.ErrUnavailable) {
			break
		}
	}
	return changed, failures
}
