package referee

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/games"
)

// Open stores a new match on these terms: a game against the bot, dealt by its
// plan, or else a challenge.
func (r *Referee) Open(ctx context.Context, m match.Match) (Result, error) {
	m.ID = r.NewID()
	if m.Seed == 0 {
		m.Seed = int64(r.NewID())
	}
	if m.Drawn {
		m = m.Seat(games.Seat(r.Random()%2), m.Players[m.Host], m.Guest())
	}
	if m.AgainstBot() {
		return r.Begin(ctx, m)
	}

	now := r.Clock.Now()
	if err := r.checkChallenge(ctx, m, now); err != nil {
		return Result{}, err
	}
	return r.create(ctx, m.Propose(now))
}

// Begin deals and stores a game that has its ID and both its players.
func (r *Referee) Begin(ctx context.Context, m match.Match) (Result, error) {
	deal, err := r.deal(m.Kind, m.Plan)
	if err != nil {
		return Result{}, err
	}
	change, err := m.Begin(deal, r.Clock.Now())
	if err != nil {
		return Result{}, err
	}
	return r.create(ctx, change)
}

func (r *Referee) deal(kindName, plan string) (match.Deal, error) {
	deal := match.Deal{ID: r.NewID(), Seed: int64(r.NewID())}
	k, err := r.Kinds.Named(kindName)
	if err != nil {
		return deal, err
	}
	deal.Setup, err = k.Deal(plan, rand.New(rand.NewPCG(r.Random(), r.Random())))
	if err != nil {
		return deal, err
	}
	deal.Start, err = k.Start(deal.Setup)
	return deal, err
}

func (r *Referee) create(ctx context.Context, change match.Change) (Result, error) {
	// A conflict is worth another try only if it may have been over a game that this one
	// replaces. Otherwise this one exists already: a pairing, or somebody's puzzle.
	mayReplace := change.Last().NeedsTable() && !change.Last().Rules().Directed
	for try := 1; ; try++ {
		stored, err := r.commit(ctx, change)
		if err == nil {
			return Result{Match: stored.Last(), Changed: stored}, nil
		}
		if !errors.Is(err, store.ErrConflict) || !mayReplace || try == maxTries {
			r.Clocks.noteError(err)
			return Result{}, err
		}
	}
}

// checkChallenge refuses a challenge that could not be accepted, before it pings anybody.
func (r *Referee) checkChallenge(ctx context.Context, m match.Match, now time.Time) error {
	if m.IsSlow() {
		live, err := r.Store.LiveOf(ctx, m.Players[m.Host])
		if err != nil {
			return err
		}
		return m.CheckSlowLimit(live)
	}
	t, err := r.Store.TournamentIn(ctx, m.Channel)
	if err == nil && t.Seated() != nil {
		return match.ErrTournament
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}

	today, err := r.Store.RatedToday(ctx, m.Players, now)
	if err != nil {
		return err
	}
	return m.CheckRatedLimit(today)
}
