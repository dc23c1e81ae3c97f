// Package referee is the one way in which a match changes: load it, apply a
// transition, add the bot's reply, and commit by compare-and-swap. It also keeps
// the clocks, and redraws the boards that change while nobody is pressing them.
package referee

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// maxTries bounds a write that keeps losing the swap.
const maxTries = 10

// Parts are what a referee works with.
type Parts struct {
	Store     *store.Store
	Discord   *discord.Client
	Queue     *queue.Queue
	Kinds     []kind.Kind
	Catalogue *locale.Catalogue
	Clock     clockwork.Clock
	Log       *slog.Logger
	Random    func() uint64 // safe for concurrent use
	Shards    func() []discord.ShardStatus
	// StallAfter is how long a gap between sweeps counts as being down.
	StallAfter time.Duration
}

// A Referee holds no match in memory. Goroutines may share it.
type Referee struct {
	Parts
	clocks  clocks
	redraws redraws
}

// New returns a referee. Its clocks run only while [Referee.Run] does.
func New(parts Parts) *Referee {
	return &Referee{
		Parts:   parts,
		clocks:  clocks{restarted: map[int]int{}},
		redraws: redraws{waiting: map[match.ID]redraw{}, wake: make(chan struct{}, 1)},
	}
}

// NewID returns a random ID or seed.
func (r *Referee) NewID() match.ID { return match.ID(1 + r.Random()%math.MaxInt64) }

// Kind returns the game with this name.
func (r *Referee) Kind(name string) (kind.Kind, error) {
	for _, k := range r.Kinds {
		if k.Name() == name {
			return k, nil
		}
	}
	return nil, fmt.Errorf("there is no game called %q", name)
}

// Deal returns a starting position by m's plan.
func (r *Referee) Deal(m match.Match) (deal match.Deal, err error) {
	k, err := r.Kind(m.Kind)
	if err != nil {
		return deal, err
	}
	if deal.Setup, err = k.Deal(m.Plan, rand.New(rand.NewPCG(r.Random(), r.Random()))); err != nil {
		return deal, err
	}
	deal.Start, err = k.Start(deal.Setup)
	return deal, err
}

// Board draws a match that was loaded or committed. A public board keeps the
// language of whoever started it; a private one follows its reader.
func (r *Referee) Board(m match.Match, readerLocale string) discord.Message {
	if !m.Private {
		readerLocale = m.Locale
	}
	k, _ := r.Kind(m.Kind) // loading has checked it
	return view.Board(r.Catalogue.For(readerLocale), k, m)
}

// Solve calls use with the solution of s, which it must not keep.
func Solve[T any](ctx context.Context, q *queue.Queue, s games.State, use func(games.Solution) (T, error)) (T, error) {
	return queue.Run(ctx, q, s.SolveBytes(), func() (result T, err error) {
		sol, err := s.Solve(ctx)
		if err != nil {
			return result, err
		}
		return use(sol)
	})
}

// read returns a match as it is stored, with its moves replayed.
func (r *Referee) read(ctx context.Context, id match.ID) (match.Match, error) {
	m, err := r.Store.Match(ctx, id)
	if err != nil {
		return m, err
	}
	k, err := r.Kind(m.Kind)
	if err != nil || !m.Begun() {
		return m, err
	}
	start, err := k.Start(m.Setup)
	if err == nil {
		m, err = m.From(start)
	}
	if err != nil {
		return m, fmt.Errorf("match %d is damaged: %v", id, err) //nolint:errorlint // not the presser's input error
	}
	return m, nil
}

// Load returns a match. One whose time has run out is ended first, so that a
// press cannot slip in ahead of the sweeper.
func (r *Referee) Load(ctx context.Context, id match.ID) (match.Match, error) {
	return retry(func() (match.Match, error) {
		m, err := r.read(ctx, id)
		now := r.Clock.Now()
		if err != nil || !m.Overdue(now) || m.Status == match.Live && m.Clock > 0 && !r.clockRuns(m.Guild) {
			return m, err
		}
		c := m.Expire(now)
		if _, err := r.Store.Commit(ctx, c); err != nil {
			return m, err
		}
		r.Redraw(c.Last())
		return r.read(ctx, id)
	})
}

// Current returns the match that a board drawn for m should show now: the
// second game of a rated match takes over the first one's board.
func (r *Referee) Current(ctx context.Context, m match.Match) (match.Match, error) {
	if m.AwaitsSecondGame() && m.Next != 0 && m.Status == match.Decided {
		return r.Load(ctx, m.Next)
	}
	return m, nil
}

// A Transition is a step in a match's life.
type Transition func(m match.Match, now time.Time) (match.Change, error)

// Update applies a transition and returns the match to show; on an error, the
// match as it was found. After losing the swap it loads and asks again, so a
// move meets the new version and is refused, while a resignation goes through.
func (r *Referee) Update(ctx context.Context, id match.ID, step Transition) (match.Match, error) {
	return retry(func() (match.Match, error) {
		m, err := r.Load(ctx, id)
		if err != nil {
			return match.Match{}, err
		}
		c, err := step(m, r.Clock.Now())
		if err != nil {
			return m, err
		}
		changed, err := r.commit(ctx, c)
		if err != nil {
			return m, err
		}
		return changed, nil
	})
}

// Begin starts a new game against the bot, dealt by its plan.
func (r *Referee) Begin(ctx context.Context, m match.Match) (match.Match, error) {
	deal, err := r.Deal(m)
	if err != nil {
		return m, err
	}
	c, err := m.Begin(deal, r.Clock.Now())
	if err != nil {
		return m, err
	}
	if m.Private { // nothing that it could lose to would clear up
		return r.commit(ctx, c)
	}
	return retry(func() (match.Match, error) { return r.commit(ctx, c) })
}

func retry(try func() (match.Match, error)) (match.Match, error) {
	for tries := 1; ; tries++ {
		if m, err := try(); !errors.Is(err, store.ErrConflict) || tries == maxTries {
			return m, err
		}
	}
}

// commit solves before the transaction opens, so that the player's move and the
// bot's reply are stored together or not at all.
func (r *Referee) commit(ctx context.Context, c match.Change) (match.Match, error) {
	if m := c.Last(); m.BotToMove() {
		move, err := Solve(ctx, r.Queue, m.State(), func(sol games.Solution) (games.Move, error) {
			return m.Level.Choose(m.State(), sol, match.Dice(m.Seed, len(m.Moves)))
		})
		if err != nil {
			return m, err
		}
		reply, err := m.Move(match.Bot, m.Version, move, r.Clock.Now())
		if err != nil {
			return m, err
		}
		c = c.Then(reply)
	}
	var replaced match.Change
	if c.Begins {
		var err error
		if c, replaced, err = r.admit(ctx, c); err != nil {
			return match.Match{}, err
		}
	}
	m, err := r.Store.Commit(ctx, c.After(replaced))
	if err == nil {
		r.Redraw(replaced.Matches...)
	}
	return m, err
}
