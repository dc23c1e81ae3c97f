package ends

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sente-bot/sente/games"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

// plainScore rates the left end of a row by a rule, sharing no code with Rule.
func plainScore(r Rule, row []int64) int64 {
	everySecond := func(row []int64) (sum int64) {
		for i := 0; i < len(row); i += 2 {
			sum += row[i]
		}
		return sum
	}
	rest := row[1:]
	switch {
	case r == LargerEnd || len(rest) == 0:
		return row[0]
	case r == LookAhead:
		return row[0] - max(rest[0], rest[len(rest)-1])
	case len(row)%2 == 0:
		return everySecond(row)
	default:
		a, b := everySecond(rest), everySecond(rest[1:])
		return row[0] - (max(a, b) - min(a, b))
	}
}

func plainScores(r Rule, row []int64) (left, right int64) {
	mirror := slices.Clone(row)
	slices.Reverse(mirror)
	return plainScore(r, row), plainScore(r, mirror)
}

// plainLead takes perfect play from the linear solver, which Deal does not use.
func plainLead(row []int64) int64 {
	if len(row) == 0 {
		return 0
	}
	return Must(Analyze(row)).Margin()
}

// luckiest returns the mover's best margin, over all tie-breaks, when one side
// goes by scores and the other plays perfectly. The margin is the former's.
func luckiest(row []int64, scores func([]int64) (left, right int64), toMove bool) int64 {
	last := len(row) - 1
	if last < 0 {
		return 0
	}
	sign, left, right := int64(-1), row[0]-plainLead(row[1:]), row[last]-plainLead(row[:last])
	if toMove {
		sign = 1
		left, right = scores(row)
	}
	var margins []int64
	if left >= right {
		margins = append(margins, sign*row[0]+luckiest(row[1:], scores, !toMove))
	}
	if right >= left {
		margins = append(margins, sign*row[last]+luckiest(row[:last], scores, !toMove))
	}
	return slices.Max(margins)
}

func TestEveryRuleLosesEveryOddDeal(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 23))
	for length := 7; length <= 23; length += 2 {
		for range 60 {
			row := Must(Deal(length, rng))
			if lead := plainLead(row); len(row) != length || lead%2 != 1 || slices.Min(row) < 1 || slices.Max(row) > 20 {
				t.Fatalf("length %d: %v is worth %d to the first player", length, row, lead)
			}
			for _, r := range Rules() {
				scores := func(row []int64) (int64, int64) { return plainScores(r, row) }
				if margin := luckiest(row, scores, true); margin >= 0 {
					t.Fatalf("%s can win %v by %d", r, row, margin)
				}
			}
		}
	}
}

func TestRulesTakeTheEndThatScoresMore(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	for range 300 {
		row := make([]int64, 2+rng.IntN(9))
		for i := range row {
			row[i] = rng.Int64N(9) - 3
		}
		for s := Must(New(row)); s.left() > 1; s = s.after(games.Move(rng.IntN(2))) {
			for _, r := range Rules() {
				left, right := plainScores(r, s.Row())
				got := r.Moves(s)
				if slices.Contains(got, Left) != (left >= right) || slices.Contains(got, Right) != (right >= left) {
					t.Fatalf("%s plays %v on %v", r, got, s.Row())
				}
			}
		}
	}
}

// Ties go the habit's way, so the shares are upper bounds.
func TestNoHabitWinsMostDeals(t *testing.T) {
	const deals = 1000
	type habit struct {
		name   string
		scores func(row []int64) (left, right int64)
	}
	habits := []habit{
		{"always left", func([]int64) (int64, int64) { return 1, 0 }},
		{"always right", func([]int64) (int64, int64) { return 0, 1 }},
		{"smaller end", func(row []int64) (int64, int64) { return row[len(row)-1], row[0] }},
	}
	for _, r := range Rules() {
		opening := func(name string, sign int64) habit {
			return habit{name + " end once, then " + r.String(), func(row []int64) (int64, int64) {
				if len(row) == 9 {
					return sign * row[0], sign * row[8]
				}
				return plainScores(r, row)
			}}
		}
		habits = append(habits, opening("smaller", -1), opening("larger", 1))
	}
	rng, wins := rand.New(rand.NewPCG(9, 9)), make([]int, len(habits))
	for range deals {
		row := Must(Deal(9, rng))
		for i, h := range habits {
			if luckiest(row, h.scores, true) > 0 {
				wins[i]++
			}
		}
	}
	for i, h := range habits {
		t.Logf("%s wins %d%%", h.name, 100*wins[i]/deals)
		if 2*wins[i] > deals {
			t.Errorf("%s wins most deals", h.name)
		}
	}
}

func BenchmarkDeal(b *testing.B) {
	for _, length := range []int{7, 9, 13, 23, 24} {
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			b.ReportAllocs()
			rng := rand.New(rand.NewPCG(1, 2))
			for b.Loop() {
				Must(Deal(length, rng))
			}
		})
	}
}
