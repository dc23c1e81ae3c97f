package judge

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

const (
	// Any search finishes a short row, and none without a table finishes a long one. No
	// case lies between, so that a timeout does not depend on the machine.
	shortRow, longRow = 12, 60
	maxLength         = 100_000
)

// Limits are those of a problem's rows.
type Limits struct {
	Min, Max int64
	Length   int
}

// Ends returns the problem of who wins a row. Its error is the user's mistake.
func Ends(o Options, limits Limits) (p Problem, err error) {
	switch {
	case limits.Min > limits.Max:
		return p, errors.New("--min is above --max")
	case limits.Min < -ends.MaxNumber || limits.Max > ends.MaxNumber:
		return p, errors.New("--min and --max must be within ±10^12")
	case limits.Length < 1 || limits.Length > maxLength:
		return p, fmt.Errorf("--length must be from 1 to %d", maxLength)
	}

	p = Problem{solve: solveRow, smaller: limits.smaller, mistakes: []mistake{
		{diagnosis: Tie, models: []model{tieToSecond}},
		{diagnosis: Greedy, models: []model{greedy(false), greedy(true)}},
		{diagnosis: Overflow, models: overflows(), onlyIn: mayOverflow},
	}}
	p.forms, err = withPrompts(o.Prints,
		figures("total", func(r result) []int64 { return r.totals[:1] }),
		figures("margin", func(r result) []int64 { return []int64{r.margin} }),
		figures("totals", func(r result) []int64 { return r.totals[:] }),
		winnerForm())
	if err != nil {
		return p, err
	}

	counted := eachCase(func(c Case) string { return fmt.Sprintln(len(c)) + spaced(c) })
	d := dealer{limits, rand.New(rand.NewPCG(o.Seed, 0))}
	err = p.lay(o.Reads, append([]layout{{name: "counted", write: counted}}, commonLayouts(counted)...), d.samples(), d.cases())
	return p, err
}

func scored(totals [2]int64) result {
	return result{firstWins: totals[0] >= totals[1], totals: totals, margin: totals[0] - totals[1]}
}

func solveRow(row Case) result {
	answer, _ := ends.Analyze(row) // it is within the limits
	return scored(answer.Totals)
}

func tieToSecond(row Case) result {
	r := solveRow(row)
	r.firstWins = r.margin > 0
	return r
}

// greedy has both players take the larger end, and the left or else the right on a tie.
func greedy(rightOnTie bool) model {
	return func(row Case) result {
		if rightOnTie {
			row = slices.Clone(row)
			slices.Reverse(row)
		}
		return scored(ends.Greedy(row))
	}
}

func mayOverflow(row Case) bool {
	var size int64
	for _, n := range row {
		size += max(n, -n)
	}
	return size*2 > math.MaxInt32 // programs double a total, or add the margin to the sum
}

// overflows returns the usual ways to solve a row, each in 32 bits.
func overflows() []model {
	narrow := func(first, second, margin int32, firstWins bool) result {
		return result{firstWins: firstWins, totals: [2]int64{int64(first), int64(second)}, margin: int64(margin)}
	}
	// Each of these gives the first player's total, and the sum.
	ways := []func(Case) (first, sum int32){
		func(row Case) (int32, int32) { // only the result is cut short
			r := solveRow(row)
			return int32(r.totals[games.First]), int32(r.totals[games.First] + r.totals[games.Second])
		},
		func(row Case) (int32, int32) { // from the margin
			r := solveRow(row)
			sum := int32(r.totals[games.First] + r.totals[games.Second])
			return (sum + int32(r.margin)) / 2, sum
		},
		narrowTable(func(t [][]int32, i, j int, _, _, sum int32) int32 { return sum - min(t[i+1][j], t[i][j-1]) }),
		narrowTable(func(t [][]int32, i, j int, _, _, sum int32) int32 { return max(sum-t[i+1][j], sum-t[i][j-1]) }),
		narrowTable(func(t [][]int32, i, j int, left, right, _ int32) int32 {
			return max(left+min(t[i+2][j], t[i+1][j-1]), right+min(t[i+1][j-1], t[i][max(j-2, 0)]))
		}),
	}
	var models []model
	for _, way := range ways {
		for _, wins := range []func(first, sum int32) bool{
			func(first, sum int32) bool { return first >= sum-first },
			func(first, sum int32) bool { return 2*first >= sum },
		} {
			models = append(models, func(row Case) result {
				first, sum := way(row)
				return narrow(first, sum-first, 2*first-sum, wins(first, sum))
			})
		}
	}
	return models
}

// narrowTable fills the interval table by a recurrence. Its cell [i][j] is for the numbers from i up to but not including j.
func narrowTable(cell func(t [][]int32, i, j int, left, right, sum int32) int32) func(Case) (int32, int32) {
	return func(row Case) (first, sum int32) {
		row = row[:min(len(row), 200)] // a failure that is longer has not shrunk, and goes unexplained
		t := make([][]int32, len(row)+2)
		for i := len(t) - 1; i >= 0; i-- {
			t[i], sum = make([]int32, len(row)+1), 0
			for j := i + 1; j <= len(row); j++ {
				sum += int32(row[j-1])
				t[i][j] = cell(t, i, j, int32(row[i]), int32(row[j-1]), sum)
			}
		}
		return t[0][len(row)], sum
	}
}

// A dealer makes rows within the limits.
type dealer struct {
	Limits
	rng *rand.Rand
}

// plainest returns the allowed number that is nearest to 1.
func (l Limits) plainest() int64 { return min(max(1, l.Min), l.Max) }

func (d dealer) row(length int, low, high int64) Case {
	low, high = min(max(low, d.Min), d.Max), max(min(high, d.Max), d.Min)
	row := make(Case, min(length, d.Length))
	for i := range row {
		row[i] = low + d.rng.Int64N(high-low+1)
	}
	return row
}

// find returns a row of small numbers that passes a test, or any if the limits allow none.
func (d dealer) find(length int, passes func(Case) bool) (row Case) {
	for range 2000 {
		if row = d.row(length, d.plainest()-20, d.plainest()+20); passes(row) {
			break
		}
	}
	return row
}

// samples returns short rows on which the greedy choice is right, no total is a margin or a
// winner's number, and each player wins some.
func (d dealer) samples() (rows []Case) {
	for i, length := range []int{1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4} {
		rows = append(rows, d.find(length, func(row Case) bool {
			r := solveRow(row)
			isClear := min(r.totals[games.First], max(r.margin, -r.margin)) > 2
			return isClear && r == greedy(false)(row) && r.firstWins != (length == 3 && i%3 != 0)
		}))
	}
	return rows
}

func (d dealer) cases() (rows []Case) {
	large := d.Max - (d.Max-max(d.Min, 0))/4
	for length := 1; length <= shortRow; length++ {
		rows = append(rows,
			d.find(length, func(Case) bool { return true }),
			d.row(length, d.plainest()-2, d.plainest()+2),
			d.find(length, func(row Case) bool { return solveRow(row).margin == 0 }),
			d.find(length, func(row Case) bool { return solveRow(row).firstWins != greedy(false)(row).firstWins }),
			d.row(length, d.Min, d.Max),
			d.row(length, large, d.Max))
		if length%2 == 1 || length <= 4 {
			rows = append(rows, d.find(length, func(row Case) bool { return !solveRow(row).firstWins }))
		}
	}
	// The winner of these changes if one total passes 32 bits and the other does not.
	for range 500 {
		row := d.row(3+d.rng.IntN(6), d.Max/2, d.Max)
		if len(rows) < 88 && overflows()[0](row).firstWins != solveRow(row).firstWins {
			rows = append(rows, row)
		}
	}
	rows = append(rows, d.row(1, d.Min, d.Min), d.row(2, d.Max, d.Max), d.row(5, d.Min, d.Min), d.row(d.Length, d.Max, d.Max))
	for i := 0; len(rows) < 100; i++ {
		length := d.Length - i
		if i > 1 {
			length = longRow + d.rng.IntN(max(1, d.Length-longRow))
		}
		rows = append(rows, d.row(max(length, 1), d.Min, []int64{d.Max, d.plainest() + 99}[i/2%2]))
	}
	return rows
}

func (l Limits) smaller(row Case) iter.Seq[Case] {
	var rows []Case
	for size := len(row) / 2; size > 0; size /= 2 {
		for i := 0; i+size <= len(row); i += size {
			rows = append(rows, slices.Delete(slices.Clone(row), i, i+size))
		}
		if len(rows) > maxShrinks {
			break
		}
	}
	for i := 0; len(row) > 2 && i+2 <= min(len(row), shortRow); i++ { // two at once, which keeps the count odd or even
		rows = append(rows, slices.Delete(slices.Clone(row), i, i+2))
	}

	plainest := l.plainest()
	distance := func(n int64) int64 { return max(n-plainest, plainest-n) }
	change := func(from, to int, simplify func(int64) int64) {
		changed := slices.Clone(row)
		for i := from; i < to; i++ {
			if n := simplify(row[i]); n >= l.Min && n <= l.Max && (distance(n) < distance(row[i]) || n == rounded(row[i])) {
				changed[i] = n
			}
		}
		if !slices.Equal(changed, row) {
			rows = append(rows, changed)
		}
	}
	ranks := slices.Compact(slices.SortedFunc(slices.Values(row), cmp.Compare))
	toPlainest := func(int64) int64 { return plainest }
	halve := func(n int64) int64 { return plainest + (n-plainest)/2 }
	change(0, len(row), toPlainest)
	change(0, len(row), func(n int64) int64 { return plainest + int64(slices.Index(ranks[:min(len(ranks), 99)], n)) })
	change(0, len(row), rounded)
	change(0, len(row), halve)
	for i := range min(len(row), shortRow) {
		change(i, i+1, toPlainest)
		if distance(row[i]) < 1000 { // a large number that matters is best left round
			change(i, i+1, halve)
			change(i, i+1, func(n int64) int64 { return n - int64(cmp.Compare(n, plainest)) })
		}
	}
	return slices.Values(rows)
}

// rounded keeps the first digit of a large number.
func rounded(n int64) int64 {
	unit := int64(1)
	for max(n, -n) >= 1000 && max(n, -n)/unit >= 10 {
		unit *= 10
	}
	return n / unit * unit
}
