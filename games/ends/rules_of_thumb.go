package ends

import "github.com/sente-bot/sente/games"

// Obvious returns the moves that take the larger end: both, if they are equal.
func (s State) Obvious() []games.Move { return LargerEnd.Moves(s) }

// Greedy returns the totals by seat when both players always take the larger
// end, and the left one if they are equal. The row must be one that [Analyze]
// accepts.
func Greedy(row []int64) [2]int64 {
	var totals [2]int64
	lo, hi := 0, len(row)-1
	for ply := range row {
		totals[ply%2] += max(row[lo], row[hi])
		if row[lo] >= row[hi] {
			lo++
		} else {
			hi--
		}
	}
	return totals
}

// Alternating returns the sums of the odd positions (first, third, …) and of
// the even ones. On a row of even length the first player can force either.
func Alternating(row []int64) (odd, even int64) {
	var sums [2]int64
	for i, x := range row {
		sums[i%2] += x
	}
	return sums[0], sums[1]
}
