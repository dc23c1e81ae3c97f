package ends

import (
	"math/rand/v2"
	"slices"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// This file solves and folds rows apart from the library, to check what is said of them.

func randomRow(rng *rand.Rand) string {
	row := make([]int64, 1+rng.IntN(9))
	for i := range row {
		row[i] = rng.Int64N(15) - 4
	}
	return setup(row)
}

// lead is the mover's margin on a row, by plain minimax.
func lead(row []int64) int64 {
	if len(row) == 0 {
		return 0
	}
	return max(row[0]-lead(row[1:]), row[len(row)-1]-lead(row[:len(row)-1]))
}

// take returns the state after a move, and the number taken.
func take(s ends.State, m games.Move) (ends.State, int64) {
	next := Must(s.Play(m)).(ends.State)
	return next, next.Totals()[s.ToMove()] - s.Totals()[s.ToMove()]
}

func play(s ends.State, m games.Move) ends.State {
	next, _ := take(s, m)
	return next
}

// margin is the first seat's final lead with perfect play.
func margin(s ends.State) int64 {
	return s.Totals()[0] - s.Totals()[1] + lead(s.Row())*(1-2*int64(s.ToMove()))
}

func wins(s ends.State, m games.Move) bool {
	return (margin(play(s, m)) >= 0) == (s.ToMove() == games.First)
}

func isBest(s ends.State, m games.Move) bool { return margin(play(s, m)) == margin(s) }

// alwaysGets reports whether a seat takes the number at an index of s in every line of
// best play that follows a move.
func alwaysGets(seat games.Seat, index int, s ends.State, m games.Move) bool {
	takesIt := index == 0 && m == ends.Left || index == len(s.Row())-1 && m == ends.Right
	if takesIt {
		return s.ToMove() == seat
	}
	if m == ends.Left {
		index--
	}
	next := play(s, m)
	return !slices.ContainsFunc(next.Moves(), func(reply games.Move) bool {
		return isBest(next, reply) && !alwaysGets(seat, index, next, reply)
	})
}

// changesHands reports whether n lies behind the bad end, and goes to the opponent after
// that end but to the mover after the other.
func changesHands(s ends.State, bad games.Move, n int64) bool {
	index := 1
	if bad == ends.Right {
		index = len(s.Row()) - 2
	}
	return s.Row()[index] == n && alwaysGets(s.ToMove().Other(), index, s, bad) && alwaysGets(s.ToMove(), index, s, 1-bad)
}

// foldOnce folds the leftmost peak as the lessons word it, if there is one.
func foldOnce(row []int64) []int64 {
	for i := 1; i+1 < len(row); i++ {
		if row[i] >= row[i-1] && row[i] >= row[i+1] {
			return slices.Concat(row[:i-1], []int64{row[i-1] + row[i+1] - row[i]}, row[i+2:])
		}
	}
	return row
}

func foldAll(row []int64) []int64 {
	folded := foldOnce(row)
	if len(folded) == len(row) {
		return row
	}
	return foldAll(folded)
}

func endOf(row []int64, side games.Move) int64 { return row[int(side)*(len(row)-1)] }

// shadow plays m, and from then on takes from the same end as the opponent. It
// returns the numbers taken, sorted, and the result, if every defence gives the same.
func shadow(s ends.State, m games.Move) (taken []int64, o games.Outcome, forced bool) {
	next, n := take(s, m)
	if len(next.Row()) <= 1 {
		if len(next.Row()) == 1 {
			o, forced = play(next, ends.Left).Outcome()
		}
		return []int64{n}, o, forced
	}
	left, o, leftForced := shadow(play(next, ends.Left), ends.Left)
	right, other, rightForced := shadow(play(next, ends.Right), min(ends.Right, games.Move(len(next.Row())-2)))
	return slices.Sorted(slices.Values(append(left, n))), o, leftForced && rightForced && o == other && slices.Equal(left, right)
}

// forces is told a set and the final totals.
func forces(s ends.State, m games.Move, said []int64) bool {
	taken, o, forced := shadow(s, m)
	set, totals := said[:len(said)-2], said[len(said)-2:]
	return forced && o.Winner == s.ToMove() && slices.Equal(taken, slices.Sorted(slices.Values(set))) && slices.Equal(o.Totals[:], totals)
}

// foldingEnds reports whether a game in which both players follow the folded row has these totals.
func foldingEnds(s ends.State, totals []int64) bool {
	for len(s.Row()) > 0 {
		folded := foldAll(s.Row())
		side := ends.Left
		if endOf(folded, ends.Right) > endOf(folded, ends.Left) {
			side = ends.Right
		}
		s = play(s, side)
	}
	return s.Totals() == [2]int64(totals)
}
