package games_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sente-bot/sente/games"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

func TestEveryGameKeepsTheContract(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { contract(t, anyStart(t)) })
}

// contract checks, along a random game from start, what [games.State] and
// [games.Solution] promise.
func contract(t *rapid.T, start games.State) {
	sol := Must(start.Solve(context.Background()))
	moves, end := RandomGame(t, start)
	s := start
	for _, m := range moves {
		legal := s.Moves()
		if _, over := s.Outcome(); over || !slices.IsSorted(legal) {
			t.Fatalf("a state with moves %v is over, or they are out of order", legal)
		}
		if _, err := s.Play(200); !errors.Is(err, games.ErrIllegalMove) {
			t.Fatalf("Play(200) = %v", err)
		}
		if _, err := sol.Value(s, 200); !errors.Is(err, games.ErrIllegalMove) {
			t.Fatalf("Value(200) = %v", err)
		}
		next, got := Must(s.Play(m)), Must(sol.Value(s, m))
		if next.ToMove() != s.ToMove().Other() || !slices.Equal(legal, s.Moves()) {
			t.Fatal("Play must pass the turn and leave the old state alone")
		}
		if want := valueFor(s.ToMove(), next, sol); got != want {
			t.Fatalf("Value(%d) = %+v, but the next state gives %+v", m, got, want)
		}
		later := Must(s.Solve(context.Background()))
		if again := Must(later.Value(s, m)); again != got || s.SolveBytes() > start.SolveBytes() {
			t.Fatalf("solving a later state gives %+v, not %+v, or costs more", again, got)
		}
		if _, err := Must(next.Solve(context.Background())).Value(s, m); !errors.Is(err, games.ErrUnsolved) {
			t.Fatalf("Value of an earlier state = %v", err)
		}
		s = next
	}
	if _, over := end.Outcome(); !over {
		t.Fatal("a state with no moves is not over")
	}
}

func valueFor(seat games.Seat, next games.State, sol games.Solution) games.Value {
	if o, over := next.Outcome(); over {
		return games.Value{Win: o.Winner == seat, Margin: o.Totals[seat] - o.Totals[seat.Other()]}
	}
	_, v, err := games.Best(next, sol)
	return Must(v, err).Opposite()
}
