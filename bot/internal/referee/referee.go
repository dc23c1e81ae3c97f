// Package referee is the one way in which a match changes: load it, apply an
// action, add the bot's reply, and commit by compare-and-swap. It also keeps the
// clocks. It tells nobody: each call returns what changed.
package referee

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"math/rand/v2"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/games"
)

// maxTries bounds a write that keeps losing the swap.
const maxTries = 10

// A Referee applies actions. Goroutines may share it.
type Referee struct {
	store  *store.Store
	queue  *queue.Queue
	kinds  kind.Set
	clocks *Clocks
	clock  clockwork.Clock
	log    *slog.Logger
	random func() uint64
	// recent holds live games as they were last written here. It is only ever a
	// guess for the swap to confirm, which saves a move its read.
	recent *lru.Cache[match.ID, match.Match]
}

// New returns a referee. Random must be safe for concurrent use.
func New(s *store.Store, q *queue.Queue, kinds kind.Set, clocks *Clocks, log *slog.Logger, random func() uint64) *Referee {
	recent, _ := lru.New[match.ID, match.Match](4096) // fails only for a size below 1
	return &Referee{s, q, kinds, clocks, clocks.clock, log, random, recent}
}

// A Result is what came of an action, even one that was refused.
type Result struct {
	// Match is the match to show: on an error, the one acted on, as it was found.
	Match   match.Match
	Changed match.Change
}

// NewID returns a random ID or seed.
func (r *Referee) NewID() match.ID { return match.ID(1 + r.random()%math.MaxInt64) }

// Load returns a match with its moves replayed, unless it is damaged.
func (r *Referee) Load(ctx context.Context, id match.ID) (match.Match, error) {
	m, err := r.store.Match(ctx, id)
	if err == nil {
		m = r.replay(m)
	}
	return m, err
}

func (r *Referee) replay(m match.Match) match.Match {
	if !m.Begun() {
		return m
	}
	k, err := r.kinds.Named(m.Kind)
	var start games.State
	if err == nil {
		start, err = k.Start(m.Setup)
	}
	if err == nil {
		m, err = m.ReplayedFrom(start)
	}
	if err != nil && !m.Over() {
		r.log.Error("a match is damaged, and will be closed", "match", m.ID, "error", err)
	}
	return m
}

// Current returns the match that a board drawn for this one should show now.
func (r *Referee) Current(ctx context.Context, id match.ID) (match.Match, error) {
	m, err := r.Load(ctx, id)
	if err == nil && m.Continued() {
		return r.Load(ctx, m.Next)
	}
	return m, err
}

// Apply does an action to a match, after anything that is due to happen to it
// first. On losing the swap it starts again, so a move meets the new version and
// is refused, while a resignation goes through.
func (r *Referee) Apply(ctx context.Context, id match.ID, a match.Action) (out Result, err error) {
	m, guessed := r.recent.Peek(id)
	guessed = r.recent.Remove(id) && guessed && a.Verb == match.Move
	for range maxTries {
		if !guessed {
			if m, err = r.Load(ctx, id); err != nil {
				return out, r.clocks.note(err)
			}
		}
		c, due, err := r.step(ctx, m, &a)
		if out.Match = m; len(c) > 0 {
			out = Result{c.Last(), append(out.Changed, c...)}
		}
		_, refused := errors.AsType[match.Refusal](err)
		if again := due && err == nil || guessed && refused || errors.Is(err, store.ErrConflict); !again {
			return out, r.clocks.note(err)
		}
		guessed = false
	}
	return out, store.ErrConflict
}

// step commits what is due to happen to m, if anything is, or else the action.
func (r *Referee) step(ctx context.Context, m match.Match, a *match.Action) (c match.Change, due bool, err error) {
	step, due := r.clocks.due(m, a.At)
	if !due {
		err = r.prepare(ctx, m, a)
		step = *a
	}
	if err == nil {
		c, err = m.Apply(step, r.clock.Now())
	}
	if err == nil && len(c) > 0 {
		c, err = r.commit(ctx, c)
	}
	if err != nil {
		return nil, due, err
	}
	if len(c) > 0 && c.Last().Status == match.Live {
		r.recent.Add(c.Last().ID, c.Last())
	}
	return c, due, nil
}

// prepare gives an action what it needs from outside its match.
func (r *Referee) prepare(ctx context.Context, m match.Match, a *match.Action) (err error) {
	switch name, plan, deals := m.NeedsDeal(*a); {
	case deals && a.Deal.Start == nil:
		a.Deal, err = r.deal(name, plan)
	case a.Verb == match.Move && m.Status == match.Live && !m.Rules().Binding:
		err = r.CheckFree(ctx, a.By) // the replies in another game would be advice
	}
	return err
}

// CheckFree refuses a player of a binding match.
func (r *Referee) CheckFree(ctx context.Context, user snowflake.ID) error {
	bound, err := r.store.Bound(ctx, user)
	if bound {
		return match.ErrBound
	}
	return err
}

func (r *Referee) deal(name, plan string) (match.Deal, error) {
	fresh := match.Deal{ID: r.NewID(), Seed: int64(r.NewID())}
	k, err := r.kinds.Named(name)
	if err == nil {
		fresh.Setup, err = k.Deal(plan, rand.New(rand.NewPCG(r.random(), r.random())))
	}
	if err == nil {
		fresh.Start, err = k.Start(fresh.Setup)
	}
	return fresh, err
}

// Open stores a new match on these terms: a game against the bot, dealt by its
// plan, or else a challenge.
func (r *Referee) Open(ctx context.Context, m match.Match) (Result, error) {
	if m.ID = r.NewID(); m.Seed == 0 {
		m.Seed = int64(r.NewID())
	}
	if m.Drawn {
		m = m.Seat(games.Seat(r.random()%2), m.Players[m.Host], m.Players[m.Host.Other()])
	}
	if m.AgainstBot() {
		return r.Begin(ctx, m)
	}
	now := r.clock.Now()
	if !slices.Contains(m.Players[:], match.Nobody) {
		if met, err := r.store.Met(ctx, m.Players, now); err != nil {
			return Result{}, err
		} else if m.Capped(met) {
			return Result{}, match.ErrRatedCap
		}
	}
	return r.create(ctx, m.Propose(now))
}

// Begin deals and stores a game that has its ID and both its players.
func (r *Referee) Begin(ctx context.Context, m match.Match) (Result, error) {
	fresh, err := r.deal(m.Kind, m.Plan)
	if err != nil {
		return Result{}, err
	}
	c, err := m.Begin(fresh, r.clock.Now())
	if err != nil {
		return Result{}, err
	}
	return r.create(ctx, c)
}

func (r *Referee) create(ctx context.Context, c match.Change) (Result, error) {
	for tries := 1; ; tries++ {
		stored, err := r.commit(ctx, c)
		if err == nil {
			return Result{stored.Last(), stored}, nil
		}
		// A game that it replaces may have changed under it. Any other conflict stays.
		if !errors.Is(err, store.ErrConflict) || !c.Last().NeedsTable() || c.Last().Rules().Directed || tries == maxTries {
			return Result{}, r.clocks.note(err)
		}
	}
}

// commit solves before the transaction opens, so that the player's move and the
// bot's reply are stored together or not at all.
func (r *Referee) commit(ctx context.Context, c match.Change) (_ match.Change, err error) {
	if c.Last().BotToMove() {
		c, err = r.reply(ctx, c)
	} else if c.Last().Rates() {
		c, err = r.rate(ctx, c)
	}
	if err != nil {
		return nil, err
	}
	defer r.clocks.timeWrite(r.clock.Now())
	if !c.Last().NeedsTable() {
		return r.store.Commit(ctx, c)
	}
	return r.store.Admit(ctx, c.Last(), func(company match.Occupancy) (match.Change, error) {
		for i, other := range company.Live {
			company.Live[i] = r.replay(other)
		}
		return c.Admit(company, r.clock.Now())
	})
}

func (r *Referee) reply(ctx context.Context, c match.Change) (match.Change, error) {
	m := c.Last()
	move, err := queue.Solve(ctx, r.queue.Game(m.Players[m.Host]), m.State(), 0, func(sol games.Solution) (games.Move, error) {
		return m.Level.Choose(m.State(), sol, match.Dice(m.Seed, len(m.Moves)))
	})
	if err != nil {
		return nil, err
	}
	reply, err := m.Apply(match.Action{Verb: match.Move, By: match.Bot, Version: m.Version, Move: move}, r.clock.Now())
	return c.Then(reply...), err
}

// rate needs no lock: each player is in one rated match at a time, and a second
// writer of this one will lose the swap.
func (r *Referee) rate(ctx context.Context, c match.Change) (match.Change, error) {
	m, before := c.Last(), [2]match.Rating{match.NewRating(), match.NewRating()}
	for seat, user := range m.Players {
		standings, err := r.store.Ratings(ctx, user)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(standings, func(s match.PlayerRating) bool { return s.Guild == m.Guild && s.Kind == m.Kind }); i >= 0 {
			before[seat] = standings[i].Rating
		}
	}
	return c.Then(m.Rate(before)), nil
}
