package ends

import (
	"slices"

	"github.com/sente-bot/sente/games"
)

// An Answer is how a row ends when both sides play perfectly.
type Answer struct {
	games.Outcome
	// Line is one perfect game, a move for each number.
	Line []games.Move
}

// Margin returns the first player's total minus the second's.
func (a Answer) Margin() int64 { return a.Totals[games.First] - a.Totals[games.Second] }

// Analyze solves a row of any length in linear time. It fails with a
// [*games.InputError] if the row is empty or its sums could overflow.
//
// The method is known from Tomasz Idziaszek's note on this game. Once fuse has
// removed every peak, the row falls and then rises, and on such a row taking
// the larger end is perfect play.
func Analyze(row []int64) (Answer, error) {
	sum, err := checkedSum(row)
	if err != nil {
		return Answer{}, err
	}
	blocks := fuse(row)
	line := make([]games.Move, len(row)) // all Left so far
	var margin int64
	for ply, sign := 0, int64(1); len(blocks) > 0; sign = -sign {
		b := blocks[0]
		if last := len(blocks) - 1; blocks[last].value > b.value {
			b, blocks = blocks[last], blocks[:last]
			for i := range line[ply : ply+b.size] {
				line[ply+i] = Right
			}
		} else {
			blocks = blocks[1:]
		}
		margin += sign * b.value
		ply += b.size // odd, so the turn passes
	}
	line[len(line)-1] = Left
	return Answer{Outcome: outcome(split(sum, margin)), Line: line}, nil
}

// A block is an odd run of the row that perfect play takes in consecutive
// moves from one end. Its value is the margin of whoever starts it.
type block struct {
	value int64
	size  int
}

// fuse replaces each peak x ≤ M ≥ y by the one block x − M + y: whoever takes
// x or y uncovers M for the opponent, and does best to take the other next.
// The stack below the newest block never holds a peak, and each fusion
// shortens it, so the cost is O(n).
func fuse(row []int64) []block {
	stack := make([]block, 0, min(64, len(row)))
	for _, x := range row {
		y := block{value: x, size: 1}
		n := len(stack)
		for ; n >= 2 && stack[n-1].value >= max(stack[n-2].value, y.value); n -= 2 {
			y.value += stack[n-2].value - stack[n-1].value
			y.size += stack[n-2].size + stack[n-1].size
		}
		if n == cap(stack) { // a sorted row never fuses, and append would copy it 25 times
			stack = slices.Grow(stack, min(7*n, len(row)-n))
		}
		stack = append(stack[:n], y)
	}
	return stack
}

// Fold returns a row without its peaks, which is how a person can find a best move.
//
// A peak is a number that is at least as large as both its neighbours. The three
// are replaced by the neighbours' sum less the peak, until no peak is left. To take
// from the side whose folded end is larger is then a best move in the row itself,
// and if the two are equal, either side is.
//
// The row must be one that [Analyze] accepts. It is not changed.
func Fold(row []int64) []int64 {
	blocks := fuse(row)
	folded := make([]int64, len(blocks))
	for i, b := range blocks {
		folded[i] = b.value
	}
	return folded
}
