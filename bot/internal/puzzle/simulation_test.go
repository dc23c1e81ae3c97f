package puzzle

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// The solvers here are written apart from the generator's, and play move by move.

// cheapRules are the ways to play Ends without the method.
func (a attempt) cheapRules() map[string]rule {
	side := func(same bool) rule {
		return func(_ games.State, enabled []games.Move) []games.Move {
			return preferring(enabled, func(m games.Move) bool { return *a.reply != noReply && (m == *a.reply) == same })
		}
	}
	// byRow scores an end by the row as it reads from there.
	byRow := func(score func(row []int64) int64) rule {
		return func(s games.State, enabled []games.Move) []games.Move {
			return highestScoring(enabled, func(m games.Move) int64 {
				row := append(s.(ends.State).Row(), 0)
				if m == ends.Right {
					slices.Reverse(row[:len(row)-1])
				}
				return score(row)
			})
		}
	}
	return map[string]rule{
		"the larger end": largest, "the smaller end": smallest, "Sente's side": side(true), "the other side": side(false),
		"one move ahead": byRow(func(row []int64) int64 { return row[0] - max(row[1], row[max(0, len(row)-2)]) }),
		"uncover less":   byRow(func(row []int64) int64 { return -row[1] }),
		"left":           firstButton, "right": lastButton,
		"odd and even": byRow(func(row []int64) (gap int64) {
			for i, n := range row[1:] {
				gap += n * int64(1-i%2*2)
			}
			return row[0] - max(gap, -gap)
		}),
	}
}

// slipping plays as a rule does, but now and then presses another button.
func slipping(r rule, rate float64, rng *rand.Rand) rule {
	return func(s games.State, enabled []games.Move) []games.Move {
		moves := r(s, enabled)
		if rng.Float64() < rate {
			return preferring(enabled, func(m games.Move) bool { return !slices.Contains(moves, m) })
		}
		return moves
	}
}

func folder(s games.State, enabled []games.Move) []games.Move {
	folded := ends.Fold(s.(ends.State).Row())
	return highestScoring(enabled, func(m games.Move) int64 { return folded[int(m)*(len(folded)-1)] })
}

func checkCheapRules(t *testing.T, tier Tier, days []daily) {
	for _, name := range slices.Sorted(maps.Keys(days[0].cheapRules())) {
		mustLose, solved := map[Tier]int{Medium: 1, Tough: match.PuzzleLives}[tier], 0
		for _, d := range days {
			lost := d.livesLost(d.cheapRules()[name], rand.New(rand.NewPCG(uint64(d.day), 1)))
			if lost < mustLose {
				t.Fatalf("on day %d, %s loses only %d lives: %v", d.day, name, lost, d.start)
			}
			if lost < match.PuzzleLives {
				solved++
			}
		}
		t.Logf("%s solves %d%%", name, 100*solved/len(days))
	}

	rng := rand.New(rand.NewPCG(2, 2))
	solved, _ := simulate(days, func(daily) rule { return slipping(folder, 0.05, rng) })
	guessed, _ := simulate(days, func(daily) rule { return guesser })
	t.Logf("folding, with a slip in twenty moves, solves %d%%; guessing solves %d%%", solved, guessed)
	if solved < 90 {
		t.Error("the method does not pay")
	}
}

// climb plays puzzles on the ladder, and returns the rating after each, and the share of them won after the first thirty.
func climb(t *testing.T, k kind.Kind, puzzles int, seed uint64, play func(attempt, *rand.Rand) rule) (course []int, won float64) {
	rng := rand.New(rand.NewPCG(seed, 3))
	ladder := match.Ladder{Rating: match.FirstLadderRating}
	for ladder.Puzzles < puzzles {
		p := Must(ForLadder(t.Context(), k, ladder.Suits(), rng.Int64()))
		a := newAttempt(t, k, p.Position, p.Seed)
		m := Must(p.Terms(match.Puzzle, 1).OnLadder(ladder).Begin(match.Deal{Start: Must(k.Start(p.Setup))}, time.Unix(1, 0))).Last()
		resigns := m.Players[m.Host]
		if a.livesLost(play(a, rng), rng) == 0 {
			resigns = match.Bot
		}
		m = Must(m.Apply(match.Action{Verb: match.Resign, By: resigns}, time.Unix(2, 0))).Last()
		ladder.Rating = m.Ratings[m.Host].After
		course = append(course, ladder.Rating)
		if ladder.Puzzles++; ladder.Puzzles > 30 && m.PuzzleResult() == match.Solved {
			won += 1 / float64(puzzles-30)
		}
	}
	return course, won
}

// knowing returns a solver who sees the right move on so many of their turns, and otherwise guesses.
func knowing(share float64) func(attempt, *rand.Rand) rule {
	return func(a attempt, rng *rand.Rand) rule {
		return func(s games.State, enabled []games.Move) []games.Move {
			if rng.Float64() < share {
				return a.perfect(s, enabled)
			}
			return enabled
		}
	}
}

func TestTheLadderSuitsItsSolversAndPutsThemInOrder(t *testing.T) {
	t.Parallel()
	const solvers = 24
	if !*figures {
		t.Skip("it needs -figures")
	}
	for _, k := range puzzlers() {
		var early, settled [solvers]int
		suited := 0
		for i := range solvers {
			play := knowing(1 - math.Pow(0.04, float64(i)/(solvers-1))) // from a guesser to one who guesses once in 25 turns
			course, won := climb(t, k, 130, uint64(i), play)
			early[i] = course[29]
			for _, rating := range course[80:] { // their skill is where they settle
				settled[i] += rating
			}
			settled[i] /= len(course[80:])
			if 0.55 <= won && won <= 0.85 {
				suited++
			}
			t.Logf("%s, solver %d: %d after thirty, settles at %d and wins %.0f%%", k.Name(), i, early[i], settled[i], 100*won)
		}

		pairs, inOrder := 0, 0
		for i := range solvers {
			for j := range solvers {
				if settled[i] >= settled[j]+200 {
					pairs++
					inOrder += min(1, max(0, early[i]-early[j]))
				}
			}
		}
		t.Logf("%s: %d of %d win 55 to 85%%; of %d pairs 200 points apart, %d%% are in order", k.Name(), suited, solvers, pairs, 100*inOrder/pairs)
		if suited < 22 || 100*inOrder < 95*pairs {
			t.Errorf("the ladder of %s is below the bar", k.Name())
		}
	}
}

func TestABetterSolverClimbsHigher(t *testing.T) {
	t.Parallel()
	for _, k := range puzzlers() {
		var ratings []int
		for _, share := range []float64{0, 0.6, 0.9} {
			const runs = 3 // one alone may be out by more than the first two differ
			sum := 0
			for seed := range uint64(runs) {
				course, _ := climb(t, k, 30, seed, knowing(share))
				sum += course[29]
			}
			ratings = append(ratings, sum/runs)
		}
		t.Logf("%s: %v", k.Name(), ratings)
		if !slices.IsSorted(ratings) || ratings[2] < ratings[0]+300 {
			t.Errorf("%s: %v", k.Name(), ratings)
		}
	}
}

func TestNoCheapRuleClimbsFar(t *testing.T) {
	t.Parallel()
	for name := range (attempt{}).cheapRules() {
		course, _ := climb(t, puzzlers()[0], 40, 7, func(a attempt, _ *rand.Rand) rule { return a.cheapRules()[name] })
		rating := course[len(course)-1]
		t.Logf("%s reaches %d", name, rating)
		if rating > 1700 {
			t.Errorf("%s wins the top of the ladder", name)
		}
	}
}

// BenchmarkLadder compares making a puzzle with solving it once.
func BenchmarkLadder(b *testing.B) {
	for _, k := range puzzlers() {
		for _, difficulty := range []int{1050, 1400, 1800, 2300} {
			b.Run(fmt.Sprint(k.Name(), "/", difficulty), func(b *testing.B) {
				var making, solves []float64
				for seed := int64(1); b.Loop(); seed++ {
					start := time.Now()
					p := Must(ForLadder(b.Context(), k, difficulty, seed))
					made := time.Since(start)
					Must(Must(games.Replay(Must(k.Start(p.Setup)), p.Moves)).Solve(b.Context()))
					making = append(making, made.Seconds()*1e3)
					solves = append(solves, made.Seconds()/(time.Since(start)-made).Seconds())
				}
				slices.Sort(making)
				slices.Sort(solves)
				b.ReportMetric(making[len(making)/2], "median-ms")
				b.ReportMetric(making[len(making)-1], "worst-ms")
				b.ReportMetric(solves[len(solves)/2], "solves")
			})
		}
	}
}
