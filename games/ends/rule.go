package ends

import (
	"github.com/sente-bot/sente/games"
)

// A Rule is a rule of thumb: it scores the two ends, and takes the better.
type Rule uint8

// The rules, simplest first.
const (
	// LargerEnd scores an end by its number.
	LargerEnd Rule = iota
	// LookAhead scores an end by its number, less the larger end that it leaves.
	LookAhead
	// OddEven scores an end of an even stretch by the sum of every second number
	// from there. On an odd stretch the score is the number, less the gap between
	// the two alternating sums of what it leaves.
	OddEven
)

// Rules returns every rule, simplest first.
func Rules() []Rule { return []Rule{LargerEnd, LookAhead, OddEven} }

// String returns "larger end", "look ahead" or "odd and even".
func (r Rule) String() string {
	switch r {
	case LookAhead:
		return "look ahead"
	case OddEven:
		return "odd and even"
	default:
		return "larger end"
	}
}

// Moves returns what the rule plays in s: both ends if they score the same,
// and nothing once the game is over.
func (r Rule) Moves(s State) []games.Move {
	if s.left() < 2 {
		return s.Moves()
	}
	switch left, right := r.Scores(s.row[s.lo:s.hi]); {
	case left > right:
		return []games.Move{Left}
	case left < right:
		return []games.Move{Right}
	default:
		return s.Moves()
	}
}

// Scores rates the ends of a stretch of at least two numbers.
func (r Rule) Scores(row []int64) (left, right int64) {
	last := len(row) - 1
	left, right = row[0], row[last]
	switch {
	case r == LookAhead:
		return left - max(row[1], right), right - max(left, row[last-1])
	case r == OddEven && len(row)%2 == 0:
		return Alternating(row)
	case r == OddEven:
		return left - gap(row[1:]), right - gap(row[:last])
	default:
		return left, right
	}
}

// gap returns the margin that the odd-and-even rule secures on an even stretch.
func gap(row []int64) int64 {
	odd, even := Alternating(row)
	return max(odd-even, even-odd)
}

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
