package ends

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/internal/rows"
)

// maxTableRow keeps the quadratic table within 256 MB.
const maxTableRow = 8000

// A Table holds the result of perfect play on every stretch of a row.
// It implements [games.Solution].
type Table struct {
	row    []int64 // the whole row of the game
	offset int     // where in it the solved stretch starts
	// lead[w][i] is the margin that the player to move can force from the w
	// numbers that start at offset+i, ignoring points already taken.
	lead [][]int64
}

// Solve returns the state's [Table].
func (s State) Solve(ctx context.Context) (games.Solution, error) {
	t, err := s.Table(ctx)
	if err != nil {
		return nil, err
	}
	return t, nil
}

// SolveBytes returns the size of the state's [Table].
func (s State) SolveBytes() int64 {
	n := int64(s.left())
	return 4 * (n + 1) * (n + 2)
}

// Table runs the interval DP on the numbers left. It refuses more than 8,000
// of them with [TooMany]; [Analyze] has no such limit.
//
// Taking an end hands the opponent a shorter stretch, so for w > 0
//
//	lead[w][i] = max(row[i]-lead[w-1][i+1], row[i+w-1]-lead[w-1][i])
//
// and lead[0][i] = 0. Widths are filled in increasing order, so both entries
// on the right are final. Cost: O(n²) time and space.
func (s State) Table(ctx context.Context) (*Table, error) {
	n := s.left()
	if n > maxTableRow {
		return nil, rows.PastLimit(TooMany, maxTableRow)
	}
	row := s.row[s.lo:s.hi]
	cells := make([]int64, (n+1)*(n+2)/2)
	lead := make([][]int64, n+1)
	lead[0], cells = cells[:n+1], cells[n+1:]
	for w := 1; w <= n; w++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		lead[w], cells = cells[:n-w+1], cells[n-w+1:]
		for i := range lead[w] {
			lead[w][i] = max(row[i]-lead[w-1][i+1], row[i+w-1]-lead[w-1][i])
		}
	}
	return &Table{row: s.row, offset: s.lo, lead: lead}, nil
}

// Totals returns what the player who moves first on Row()[i:j] of the solved
// state, and then the other player, take from it. Like slicing, it panics if
// the indices are out of range.
func (t *Table) Totals(i, j int) [2]int64 {
	var sum int64
	for _, x := range t.row[t.offset+i : t.offset+j] {
		sum += x
	}
	return split(sum, t.lead[j-i][i])
}

// Value returns what playing m in state leads to, from the mover's side.
func (t *Table) Value(state games.State, m games.Move) (games.Value, error) {
	s, ok := state.(State)
	if !ok || !t.covers(s) {
		return games.Value{}, games.ErrUnsolved
	}
	if !s.legal(m) {
		return games.Value{}, games.ErrIllegalMove
	}
	me, next := s.ToMove(), s.after(m)
	margin := next.totals[me] - next.totals[me.Other()] - t.lead[next.left()][next.lo-t.offset]
	return games.Value{Win: margin > 0 || margin == 0 && me == games.First, Margin: margin}, nil
}

func (t *Table) covers(s State) bool {
	return s.lo >= t.offset && s.hi < t.offset+len(t.lead) && slices.Equal(s.row, t.row)
}
