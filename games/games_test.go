package games_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
	"github.com/sente-bot/sente/games/ends"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

func TestMain(m *testing.M) { Main(m) }

func anyStart(t *rapid.T) games.State {
	if rapid.Bool().Draw(t, "ends") {
		return Must(ends.New(rapid.SliceOfN(rapid.Int64Range(-9, 9), 1, 12).Draw(t, "row")))
	}
	if rapid.Bool().Draw(t, "any pack") {
		var pack cards.Pack
		for _, rank := range rapid.SliceOfNDistinct(rapid.IntRange(1, cards.MaxRanks), 2, 5, rapid.ID).Draw(t, "ranks") {
			pack[rank] = rapid.Uint8Range(1, 4).Draw(t, "copies")
		}
		if start, err := pack.Start(rapid.IntRange(1, 60).Draw(t, "limit")); err == nil { // the limit suits the pack
			return start
		}
	}
	v := cards.Variant{Ranks: rapid.IntRange(2, 7).Draw(t, "ranks"), Copies: rapid.IntRange(1, 5).Draw(t, "copies")}
	v.Limit = rapid.IntRange(1, v.Copies*v.Ranks*(v.Ranks+1)/2-1).Draw(t, "limit")
	return Must(cards.New(v))
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	starts := map[string]func() games.State{
		"ends":  func() games.State { return Must(ends.New(Must(ends.Deal(8, rng)))) },
		"cards": func() games.State { return Must(cards.New(cards.Classic())) },
	}
	for _, name := range []string{"ends", "cards"} {
		levels := games.Levels()
		for i := 1; i < len(levels); i++ {
			const matches = 2000
			wins := 0
			for n := range matches {
				strong := games.Seat(n % 2)
				var seats [2]games.Level
				seats[strong], seats[strong.Other()] = levels[i], levels[i-1]
				if playOut(t, starts[name](), seats, rng) == strong {
					wins++
				}
			}
			t.Logf("%s: %s beats %s in %d of %d", name, levels[i], levels[i-1], wins, matches)
			if wins < matches*53/100 {
				t.Errorf("%s: %s is not clearly stronger than %s", name, levels[i], levels[i-1])
			}
		}
	}
}

func playOut(t *testing.T, s games.State, seats [2]games.Level, rng *rand.Rand) games.Seat {
	sol := Must(s.Solve(t.Context()))
	for len(s.Moves()) > 0 {
		level := seats[s.ToMove()]
		m := Must(level.Choose(s, sol, rng))
		if best, _, _ := games.Best(s, sol); level == games.Perfect && !slices.Contains(best, m) {
			t.Fatalf("perfect played %d, not one of %v", m, best)
		}
		s = Must(s.Play(m))
	}
	o, _ := s.Outcome()
	return o.Winner
}

func TestLevelsPlayAtRandomOnTheirShareOfMoves(t *testing.T) {
	s := Must(ends.New([]int64{1, 5, 233, 7}))
	sol, rng := Must(s.Solve(t.Context())), rand.New(rand.NewPCG(3, 4))
	for i, want := range []float64{0.5, 0.25, 0.1, 0} {
		level, wrong := games.Levels()[i], 0
		for range 10000 {
			if Must(level.Choose(s, sol, rng)) == ends.Right {
				wrong++
			}
		}
		// Half of the random moves happen to be right.
		if got := 2 * float64(wrong) / 10000; math.Abs(got-want) > 0.02 {
			t.Errorf("%s plays at random on %.3f of its moves, want %.2f", level, got, want)
		}
	}
	if _, err := games.Level("godlike").Choose(s, sol, rng); err == nil {
		t.Error("an unknown level chose a move")
	}
}

func TestOnlyPerfectChoosesWithoutAGenerator(t *testing.T) {
	for _, tt := range []struct {
		name string
		row  []int64
		want games.Move
	}{
		{"the best move is taken", []int64{7, 233, 5, 1}, ends.Right},
		{"a tie goes to the lowest move", []int64{4, 4}, ends.Left},
	} {
		s := Must(ends.New(tt.row))
		sol := Must(s.Solve(t.Context()))
		if got, err := games.Perfect.Choose(s, sol, nil); err != nil || got != tt.want {
			t.Errorf("%s: got %d, %v", tt.name, got, err)
		}
		if _, err := games.Hard.Choose(s, sol, nil); err == nil {
			t.Errorf("%s: hard chose without a generator", tt.name)
		}
	}
}

func TestPerfectLeavesTheMostRoomForError(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anyStart(t)
		sol := Must(s.Solve(context.Background()))
		share := func(m games.Move) float64 {
			next := Must(s.Play(m))
			best, _, err := games.Best(next, sol)
			if err != nil {
				return 1
			}
			return 1 - float64(len(best))/float64(len(next.Moves()))
		}
		chosen := Must(games.Perfect.Choose(s, sol, rand.New(rand.NewPCG(5, 6))))
		best, _, _ := games.Best(s, sol)
		for _, m := range best {
			if share(m) > share(chosen)+1e-9 {
				t.Fatalf("chose %d, but %d sets more traps", chosen, m)
			}
		}
	})
}

func TestReviewAgreesWithTheSolver(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := anyStart(t)
		moves, end := RandomGame(t, start)
		plies := Must(games.Review(start, Must(start.Solve(context.Background())), moves))
		var given [2]int64
		for _, p := range plies {
			fresh := Must(p.State.Solve(context.Background()))
			played, want := Must(fresh.Value(p.State, p.Move)), games.BestMove
			for _, m := range p.State.Moves() {
				if v := Must(fresh.Value(p.State, m)); v.Win && !played.Win {
					want = games.ThrewWin
				} else if v.Margin > played.Margin {
					want = max(want, games.GavePoints)
				}
			}
			if p.Mark != want || slices.Contains(p.Best, p.Move) != (want == games.BestMove) {
				t.Fatalf("%+v: want mark %d", p, want)
			}
			given[p.State.ToMove()] += p.Cost()
		}
		o, _ := end.Outcome()
		if got, want := o.Totals[0]-o.Totals[1], plies[0].Before.Margin-given[0]+given[1]; got != want {
			t.Fatalf("the margin is %d, but the perfect one less the points given away is %d", got, want)
		}
	})
}
