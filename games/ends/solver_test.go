package ends

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sente-bot/sente/games"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

func TestMain(m *testing.M) { Main(m) }

// minimax returns the mover's and the other's totals by trying every game.
func minimax(row []int64) (mine, theirs int64) {
	if len(row) == 0 {
		return 0, 0
	}
	leftTheirs, leftMine := minimax(row[1:])
	rightTheirs, rightMine := minimax(row[:len(row)-1])
	leftMine, rightMine = leftMine+row[0], rightMine+row[len(row)-1]
	if leftMine >= rightMine {
		return leftMine, leftTheirs
	}
	return rightMine, rightTheirs
}

func TestKnownRows(t *testing.T) {
	tests := []struct {
		name   string
		row    []int64
		winner games.Seat
		totals [2]int64
	}{
		{"a lone number goes to the mover", []int64{7}, games.First, [2]int64{7, 0}},
		{"even if it is negative", []int64{-3}, games.Second, [2]int64{-3, 0}},
		{"moving first can lose", []int64{1, 5, 2}, games.Second, [2]int64{3, 5}},
		{"the larger end is a trap", []int64{1, 5, 233, 7}, games.First, [2]int64{234, 12}},
		{"a loss by one", []int64{0, 0, 7, 6, 5, 6, 1}, games.Second, [2]int64{12, 13}},
		{"a tie goes to the first player", []int64{5, 10, 3, 2, 4}, games.First, [2]int64{12, 12}},
		{"sums may fill an int64", []int64{math.MaxInt64 - 1, -1}, games.First, [2]int64{math.MaxInt64 - 1, -1}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if a := Must(Analyze(tt.row)); a.Winner != tt.winner || a.Totals != tt.totals {
				t.Errorf("got %v %v, want %v %v", a.Winner, a.Totals, tt.winner, tt.totals)
			}
			checkLine(t, tt.row)
		})
	}
}

// checkLine holds the linear solver's totals, and each move of its line, to the DP.
func checkLine(t rapid.TB, row []int64) {
	answer, s := Must(Analyze(row)), Must(New(row))
	table := Must(s.Table(context.Background()))
	if want := table.Totals(0, len(row)); answer.Totals != want {
		t.Fatalf("%v: the linear solver gives %v, the DP %v", row, answer.Totals, want)
	}
	for i, m := range answer.Line {
		if best, _, _ := games.Best(s, table); !slices.Contains(best, m) {
			t.Fatalf("%v: move %d of %v is not optimal", row, i+1, answer.Line)
		}
		s = s.after(m)
	}
	if o, over := s.Outcome(); !over || o != answer.Outcome {
		t.Fatalf("%v: the line ends in %+v, not %+v", row, o, answer.Outcome)
	}
}

func TestTheDPAgreesWithMinimax(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		row := rapid.SliceOfN(rapid.Int64Range(-6, 6), 1, 11).Draw(t, "row")
		table := Must(Must(New(row)).Table(context.Background()))
		for i := range row {
			for j := i; j <= len(row); j++ {
				if mine, theirs := minimax(row[i:j]); table.Totals(i, j) != [2]int64{mine, theirs} {
					t.Fatalf("%v: got %v, want %d and %d", row[i:j], table.Totals(i, j), mine, theirs)
				}
			}
		}
	})
}

func TestTheLinearSolverAgreesOnEveryShortRow(t *testing.T) {
	rows := 0
	var extend func(row []int64)
	extend = func(row []int64) {
		for x := int64(-2); x <= 2 && len(row) < 8; x++ {
			rows++
			checkLine(t, append(row, x))
			extend(append(row, x))
		}
	}
	extend(nil)
	if rows != 488280 {
		t.Errorf("checked %d rows, want 5 + 5² + … + 5⁸", rows)
	}
}

func TestTheLinearSolverAgreesOnLongRows(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 100 {
		row, spread := make([]int64, 1+rng.IntN(400)), int64(2)<<rng.IntN(40)
		for i := range row {
			row[i] = rng.Int64N(2*spread) - spread
		}
		checkLine(t, row)
	}
}

// eulerRow returns the sequence of Project Euler's problem 477.
func eulerRow(n int) []int64 {
	row := make([]int64, n)
	for i := 1; i < n; i++ {
		row[i] = (row[i-1]*row[i-1] + 45) % 1_000_000_007
	}
	return row
}

func TestProjectEuler477(t *testing.T) {
	for n, want := range map[int]int64{100: 26365463243, 10_000: 2495838522951} {
		if got := Must(Analyze(eulerRow(n))).Totals[games.First]; got != want {
			t.Errorf("%d terms: got %d, want %d", n, got, want)
		}
	}
}

func TestRowsWhoseSumsOverflowAreRefused(t *testing.T) {
	const most, least = math.MaxInt64, math.MinInt64
	for _, row := range [][]int64{{most, 1}, {most, -most}, {least}, {least, least}, {most, most, 2}} {
		if _, err := Analyze(row); CauseOf(err) != Overflow {
			t.Errorf("Analyze(%v) = %v", row, err)
		}
	}
	if _, err := New(nil); CauseOf(err) != NoNumbers {
		t.Errorf("New(nil) = %v", err)
	}
}

func TestTheTableIsBoundedAndCanBeCancelled(t *testing.T) {
	if _, err := Must(New(make([]int64, maxTableRow+1))).Solve(t.Context()); CauseOf(err) != TooMany {
		t.Errorf("a long row: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Must(New([]int64{1, 2})).Solve(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled solve: %v", err)
	}
}

func TestRulesOfThumb(t *testing.T) {
	row := []int64{1, 5, 233, 7}
	if got := Greedy(row); got != [2]int64{12, 234} {
		t.Errorf("Greedy = %v", got)
	}
	if odd, even := Alternating(row); odd != 234 || even != 12 {
		t.Errorf("Alternating = %d, %d", odd, even)
	}
}

func TestADealtRowIsWonButNotByGreed(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for length := MinDeal; length <= MaxDeal; length++ {
		for range 10 {
			row := Must(Deal(length, rng))
			if a := Must(Analyze(row)); len(row) != length || a.Winner != games.First || a.Margin()%2 == 0 {
				t.Fatalf("%v: %+v", row, a.Outcome)
			}
			s := Must(New(row))
			sol := Must(s.Solve(t.Context()))
			for s.left() > 0 {
				m := Must(games.Perfect.Choose(s, sol, rng))
				if greedy := s.Obvious(); s.ToMove() == games.First {
					m = greedy[rng.IntN(len(greedy))]
				}
				s = s.after(m)
			}
			if o, _ := s.Outcome(); o.Winner != games.Second {
				t.Fatalf("greed wins %v", row)
			}
		}
	}
	if _, err := Deal(MinDeal-1, rng); CauseOf(err) != BadLength {
		t.Errorf("a short deal: %v", err)
	}
}
