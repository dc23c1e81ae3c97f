package ends

import (
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// A prize is a number that one end would uncover, and that is the real reason to take
// the other. It is larger than both ends, no smaller than what the other would uncover,
// and the largest number that the choice can
// move from one player to the other. However either side breaks its ties, best play
// gives it to the mover after the good end, and to the opponent after the bad one.

// findPrize returns the prize behind the worse end of s, if there is one.
func findPrize(s ends.State, bad games.Move, sol games.Solution) (prize int64, found bool, err error) {
	row := s.Row()
	last := len(row) - 1
	at := 1
	if bad == ends.Right {
		at = last - 1
	}
	if len(row) < 3 || row[at] <= max(row[0], row[last], 0) || row[at] < row[last-at] {
		return 0, false, nil
	}

	afterGood, err := takersAfter(s, otherEnd(bad), sol)
	if err != nil {
		return 0, false, err
	}
	afterBad, err := takersAfter(s, bad, sol)
	if err != nil {
		return 0, false, err
	}

	for i, n := range row {
		staysPut := afterGood[i] == afterBad[i] && afterGood[i] != eitherSeat
		if n > row[at] && !staysPut {
			return 0, false, nil
		}
	}
	mover := s.ToMove()
	changesHands := afterGood[at] == only(mover) && afterBad[at] == only(mover.Other())
	return row[at], changesHands, nil
}

// A seatSet has a bit for each seat.
type seatSet uint8

const eitherSeat seatSet = 0b11

func only(seat games.Seat) seatSet { return 1 << seat }

// takersAfter returns, for each number in s, who takes it in some line of best play after a move.
func takersAfter(s ends.State, first games.Move, sol games.Solution) ([]seatSet, error) {
	type stretch struct{ left, right int } // its ends, as indices into the row of s

	takers := make([]seatSet, len(s.Row()))
	visited := map[stretch]bool{}

	var take func(s ends.State, at stretch, m games.Move) error
	take = func(s ends.State, at stretch, m games.Move) error {
		if m == ends.Left {
			takers[at.left] |= only(s.ToMove())
			at.left++
		} else {
			takers[at.right] |= only(s.ToMove())
			at.right--
		}
		if at.left > at.right || visited[at] { // the best moves depend only on the stretch
			return nil
		}
		visited[at] = true

		next := after(s, m)
		best, _, err := games.Best(next, sol)
		if err != nil {
			return err
		}
		for _, reply := range best {
			if err := take(next, at, reply); err != nil {
				return err
			}
		}
		return nil
	}
	return takers, take(s, stretch{left: 0, right: len(takers) - 1}, first)
}

func otherEnd(m games.Move) games.Move {
	if m == ends.Left {
		return ends.Right
	}
	return ends.Left
}
