// Package referee is the one way in which a match changes: load it, apply an
// action, add the bot's reply, and commit by compare-and-swap. It also keeps the
// clocks. It draws nothing: each call returns what changed.
package referee

import (
	"context"
	"errors"
	"log/slog"
	"math"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/games"
)

const (
	// maxTries bounds a write that keeps losing the swap.
	maxTries = 10
	// maxRecent is how many live games are kept in memory.
	maxRecent = 4096
)

// Config is what a [Referee] works with.
type Config struct {
	Store  *store.Store
	Queue  *jobs.Queue
	Kinds  kind.Set
	Clocks *Clocks
	Clock  clockwork.Clock
	Log    *slog.Logger
	Random func() uint64 // must be safe for concurrent use
}

// A Referee applies actions. Goroutines may share it.
type Referee struct {
	Config
	// recent holds live games as this process last wrote them, which saves a move its
	// read. A copy that is out of date does no harm: the write fails, and is tried again.
	recent *lru.Cache[match.ID, match.Match]
}

// New returns a referee.
func New(config Config) *Referee {
	recent, _ := lru.New[match.ID, match.Match](maxRecent) // fails only for a size below 1
	return &Referee{Config: config, recent: recent}
}

// A Result is what came of an action, even one that was refused.
type Result struct {
	// Match is the match to show: on an error, the one acted on, as it was found.
	Match   match.Match
	Changed match.Change
}

// NewID returns a random ID or seed.
func (r *Referee) NewID() match.ID { return match.ID(1 + r.Random()%math.MaxInt64) }

// Load returns a match with its moves replayed, unless it is damaged.
func (r *Referee) Load(ctx context.Context, id match.ID) (match.Match, error) {
	m, err := r.Store.Match(ctx, id)
	if err != nil {
		return m, err
	}
	return r.Replayed(m), nil
}

// Current returns the match that a board drawn for this one should show now: the
// second game of a pair, once that has begun.
func (r *Referee) Current(ctx context.Context, id match.ID) (match.Match, error) {
	m, err := r.Load(ctx, id)
	if err == nil && m.Continued() {
		return r.Load(ctx, m.Next)
	}
	return m, err
}

// Replayed returns m with its position, or else as it is, which makes it damaged.
func (r *Referee) Replayed(m match.Match) match.Match {
	if !m.Begun() {
		return m
	}
	replayed, err := r.replay(m)
	if err != nil && !m.Over() {
		r.Log.Error("a match is damaged, and will be closed", "match", m.ID, "error", err)
	}
	return replayed
}

func (r *Referee) replay(m match.Match) (match.Match, error) {
	k, err := r.Kinds.Named(m.Kind)
	if err != nil {
		return m, err
	}
	start, err := k.Start(m.Setup)
	if err != nil {
		return m, err
	}
	return m.ReplayedFrom(start)
}

// CheckFree refuses a player of a binding match.
func (r *Referee) CheckFree(ctx context.Context, user snowflake.ID) error {
	bound, err := r.Store.Bound(ctx, user)
	if bound {
		return match.ErrBound
	}
	return err
}

// Apply does an action to a match, after anything that is due to happen to it
// first. On losing the swap it starts again, so a move meets the new version and
// is refused, while a resignation goes through.
func (r *Referee) Apply(ctx context.Context, id match.ID, a match.Action) (Result, error) {
	return r.ApplyIf(ctx, id, a, func(match.Match) error { return nil })
}

// ApplyIf is [Referee.Apply], but first shows the match to a check, whose error stops the action.
func (r *Referee) ApplyIf(
	ctx context.Context, id match.ID, a match.Action, check func(match.Match) error,
) (result Result, err error) {
	defer func() { r.Clocks.noteError(err) }()

	m, fromMemory := r.takeRecent(id, a)
	for range maxTries {
		if !fromMemory {
			m, err = r.Load(ctx, id)
			if err != nil {
				return result, err
			}
		}

		var change match.Change
		dueVerb, somethingWasDue := r.Clocks.due(m, a.At)
		if somethingWasDue {
			change, err = r.applyAndCommit(ctx, m, match.Action{Verb: dueVerb})
		} else if err = check(m); err == nil {
			change, err = r.prepareAndCommit(ctx, m, &a)
		}
		result.Match = m
		if len(change) > 0 {
			result.Match = change.Last()
			result.Changed = append(result.Changed, change...)
		}

		_, refused := errors.AsType[match.Refusal](err)
		actionIsStillToDo := somethingWasDue && err == nil
		memoryMayBeOld := fromMemory && refused
		if !actionIsStillToDo && !memoryMayBeOld && !errors.Is(err, store.ErrConflict) {
			return result, err
		}
		fromMemory = false
	}
	return result, store.ErrConflict
}

// takeRecent returns the copy of a match that is in memory, if the action is a move.
// Any action removes that copy, since it is about to go out of date.
func (r *Referee) takeRecent(id match.ID, a match.Action) (match.Match, bool) {
	m, found := r.recent.Peek(id)
	r.recent.Remove(id)
	return m, found && a.Verb == match.Move
}

// prepareAndCommit first gives an action what it needs from outside its match. A deal
// stays in the action, so that another try does not deal again.
func (r *Referee) prepareAndCommit(ctx context.Context, m match.Match, a *match.Action) (match.Change, error) {
	kindName, plan, needsDeal := m.NeedsDeal(*a)
	if needsDeal && a.Deal.Start == nil {
		deal, err := r.deal(kindName, plan)
		if err != nil {
			return nil, err
		}
		a.Deal = deal
	}
	// The replies in another game would be advice to somebody who is in a competition. A slow
	// game is let through, since its clock runs on and no reply comes from the solver.
	if a.Verb == match.Move && m.Status == match.Live && !m.Rules().Binding && !m.IsSlow() {
		if err := r.CheckFree(ctx, a.By); err != nil {
			return nil, err
		}
	}
	judged := *a
	if m.NeedsVerdict(judged) {
		var err error
		judged.ThrowsWin, err = r.throwsWin(ctx, m, a.Move)
		if err != nil {
			return nil, err
		}
	}
	return r.applyAndCommit(ctx, m, judged)
}

// throwsWin reports whether a move loses, in a game that refuses such moves, and so is won until then.
func (r *Referee) throwsWin(ctx context.Context, m match.Match, move games.Move) (bool, error) {
	return jobs.Solve(ctx, r.Queue.ForGame(m.ToMove()), m.State(), 0, func(sol games.Solution) (bool, error) {
		value, err := sol.Value(m.State(), move)
		return !value.Win, err
	})
}

func (r *Referee) applyAndCommit(ctx context.Context, m match.Match, a match.Action) (match.Change, error) {
	change, err := m.Apply(a, r.Clock.Now())
	if err != nil || len(change) == 0 {
		return nil, err
	}
	stored, err := r.commit(ctx, change)
	if err != nil {
		return nil, err
	}
	if last := stored.Last(); last.Status == match.Live {
		r.recent.Add(last.ID, last)
	}
	return stored, nil
}
