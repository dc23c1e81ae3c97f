package puzzle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind"
	cardskind "github.com/sente-bot/sente/bot/internal/kind/cards"
	endskind "github.com/sente-bot/sente/bot/internal/kind/ends"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

func puzzlers() []kind.Kind { return []kind.Kind{endskind.Kind{}, cardskind.Kind{}} }

func runPuzzle(tb testing.TB, k kind.Kind, number int, rng *rand.Rand) (games.State, games.Solution) {
	p := Must(ForRun(tb.Context(), k, number, rng))
	s := Must(games.Replay(Must(k.Start(p.Setup)), p.Moves))
	return s, Must(s.Solve(tb.Context()))
}

// A player gives the moves among which it picks at random; none stands for all.
type player struct {
	name  string
	moves func(games.State) []games.Move
}

func searcher(k kind.Kind, plies int) player {
	return player{fmt.Sprint(plies, " plies ahead"), func(s games.State) []games.Move {
		return highestScoring(s.Moves(), func(m games.Move) int64 {
			return Must(lookAhead(k, s, []games.Move{m}, plies, -won, won))
		})
	}}
}

func players(k kind.Kind) []player {
	all := []player{{"random", games.State.Moves}, searcher(k, 4)}
	if k.Name() == "cards" {
		return append(all, player{"key totals", k.Obvious})
	}
	for _, r := range ends.Rules() {
		all = append(all, player{r.String(), func(s games.State) []games.Move { return r.Moves(s.(ends.State)) }})
	}
	return all
}

// slips plays a won position, and counts the moves that would have lost it. Each
// is put right, so that players who never win can still be told apart.
func (p player) slips(s games.State, sol games.Solution, rng *rand.Rand) (n int) {
	for seat := s.ToMove(); len(s.Moves()) > 0; {
		m := Must(games.Perfect.Choose(s, sol, rng))
		if s.ToMove() == seat {
			moves := p.moves(s)
			if len(moves) == 0 {
				moves = s.Moves()
			}
			if own := moves[rng.IntN(len(moves))]; Must(sol.Value(s, own)).Win {
				m = own
			} else {
				n++
			}
		}
		s = Must(s.Play(m))
	}
	return n
}

func TestARunGetsSteadilyHarder(t *testing.T) {
	t.Parallel()
	const puzzles, tries = 40, 4
	for _, k := range puzzlers() {
		rng, all := rand.New(rand.NewPCG(1, 20)), players(k)
		lines, before := make([]string, len(all)), slices.Repeat([]int{-1}, len(all))
		for _, number := range []int{1, 5, 10, 20} {
			slips, wins := make([]int, len(all)), make([]int, len(all))
			for range puzzles {
				s, sol := runPuzzle(t, k, number, rng)
				for i, p := range all {
					for range tries {
						n := p.slips(s, sol, rng)
						if slips[i] += n; n == 0 {
							wins[i]++
						}
					}
				}
			}
			for i, p := range all {
				lines[i] += fmt.Sprintf("  #%d: %3d%% won, %.1f slips", number, 100*wins[i]/(puzzles*tries), float64(slips[i])/(puzzles*tries))
				if slips[i] <= before[i] {
					t.Errorf("%s: puzzle %d is no harder for %s", k.Name(), number, p.name)
				}
			}
			before = slips
		}
		for i, p := range all {
			t.Logf("%-5s %-13s%s", k.Name(), p.name, lines[i])
		}
	}
}

// fewestTraps walks every win against every reply that the perfect level may make.
func fewestTraps(k kind.Kind, s games.State, sol games.Solution) int {
	var later []int
	winning := slices.DeleteFunc(s.Moves(), func(m games.Move) bool { return !Must(sol.Value(s, m)).Win })
	for _, m := range winning {
		next := Must(s.Play(m))
		replies, _ := games.Trickiest(next, sol)
		if len(replies) == 0 {
			later = append(later, 0)
		}
		for _, r := range replies {
			later = append(later, fewestTraps(k, Must(next.Play(r)), sol))
		}
	}
	if len(later) == 0 {
		return 0
	}
	if obvious := k.Obvious(s); len(winning) == 1 && len(obvious) > 0 && !slices.Contains(obvious, winning[0]) {
		return 1 + slices.Min(later)
	}
	return slices.Min(later)
}

func TestEveryPuzzleOfARunIsWonThroughItsTraps(t *testing.T) {
	want := map[int]int{1: 1, 3: 1, 4: 2, 9: 2, 10: 3, 15: 3, 16: 4, 21: 4, 1000: 4}
	for _, k := range puzzlers() {
		rng := rand.New(rand.NewPCG(2, 3))
		for _, number := range []int{1, 1, 1, 2, 3, 4, 6, 9, 10, 13, 15, 16, 19, 21, 1000} {
			s, sol := runPuzzle(t, k, number, rng)
			if _, value, _ := games.Best(s, sol); !value.Win || s.SolveBytes() > maxTable {
				t.Fatalf("%s puzzle %d is lost or large: %v", k.Name(), number, s)
			}
			if traps, given := want[number]; given && fewestTraps(k, s, sol) != traps {
				t.Errorf("%s puzzle %d does not have %d traps: %v", k.Name(), number, traps, s)
			}
			if row, ok := s.(ends.State); ok && (len(row.Row()) > 17 || number > 3 && fallsToARule(row, sol, rng)) {
				t.Errorf("puzzle %d is long, or falls to a rule: %v", number, row.Row())
			}
		}
	}
}

func fallsToARule(s ends.State, sol games.Solution, rng *rand.Rand) bool {
	return slices.ContainsFunc(ends.Rules(), func(r ends.Rule) bool {
		p := player{moves: func(s games.State) []games.Move { return r.Moves(s.(ends.State)) }}
		return p.slips(s, sol, rng) == 0
	})
}

func BenchmarkForRun(b *testing.B) {
	for _, k := range puzzlers() {
		for _, number := range []int{1, 9, 10, 15, 16, 20} {
			b.Run(fmt.Sprint(k.Name(), "/", number), func(b *testing.B) {
				rng := rand.New(rand.NewPCG(1, 2))
				for b.Loop() {
					Must(ForRun(b.Context(), k, number, rng))
				}
			})
		}
	}
}
