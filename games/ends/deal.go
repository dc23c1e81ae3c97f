package ends

import (
	"context"
	"math/rand/v2"

	"github.com/sente-bot/sente/games"
)

// The lengths that [Deal] accepts.
const (
	MinDeal = 4
	MaxDeal = 24
)

// maxDealt keeps the sums easy to do in one's head.
const maxDealt = 20

// Deal returns a random row worth playing: its sum is odd, so there is no tie;
// the first player can win it; and always taking the larger end loses it
// against perfect play, however either side breaks its ties.
func Deal(length int, rng *rand.Rand) ([]int64, error) {
	if length < MinDeal || length > MaxDeal {
		return nil, badLength(length)
	}
	row := make([]int64, length)
	for {
		for i := range row {
			row[i] = 1 + rng.Int64N(maxDealt)
		}
		answer, err := Analyze(row)
		if err != nil {
			return nil, err
		}
		if answer.Winner != games.First || answer.Margin()%2 == 0 {
			continue
		}
		start := State{row: row, hi: length}
		table, err := start.Table(context.Background())
		if err != nil {
			return nil, err
		}
		if wins, err := greedCanWin(start, table); err != nil || !wins {
			return row, err
		}
	}
}

// greedCanWin reports whether some greedy first player beats some perfect
// second one from s.
func greedCanWin(s State, table *Table) (bool, error) {
	if o, over := s.Outcome(); over {
		return o.Winner == games.First, nil
	}
	moves, value, err := games.Best(s, table)
	if err != nil {
		return false, err
	}
	if s.ToMove() == games.First {
		moves = s.Obvious()
	} else if value.Win {
		return false, nil
	}
	for _, m := range moves {
		if wins, err := greedCanWin(s.after(m), table); err != nil || wins {
			return wins, err
		}
	}
	return false, nil
}
