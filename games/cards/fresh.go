package cards

import (
	"context"
	"math/rand/v2"

	"github.com/sente-bot/sente/games"
)

// DealFresh returns the start of a game to the classic limit, with one to four
// copies of each of the ace to 6. The first player can win it, but not by making
// one of the [State.KeyTotals] whenever a card does, however well they choose their
// other moves. Every such deck is equally likely.
func DealFresh(rng *rand.Rand) (State, error) {
	classic := Classic()
	for {
		var pack Pack
		for rank := 1; rank <= classic.Ranks; rank++ {
			pack[rank] = uint8(1 + rng.IntN(classic.Copies))
		}
		if pack.total() <= classic.Limit { // nobody would get stuck
			continue
		}

		start, err := pack.Start(classic.Limit)
		if err != nil {
			return State{}, err
		}
		fresh, err := isFresh(start)
		if err != nil {
			return State{}, err
		}
		if fresh {
			return start, nil
		}
	}
}

// isFresh reports whether the player to move can win s, but not by key totals.
func isFresh(s State) (bool, error) {
	table, err := s.Table(context.Background()) // it is too small to need cancelling
	if err != nil {
		return false, err
	}
	canWin := len(table.winning(s)) > 0
	return canWin && !keyPlayer{table, s.keyCards()}.canWin(s), nil
}

// A keyPlayer must make a key total whenever a card does, and is otherwise free.
type keyPlayer struct {
	table *Table
	keys  keyCards
}

// canWin reports whether the player, who is to move in s, can beat every defence.
func (p keyPlayer) canWin(s State) bool {
	if key := p.keys.in(s); key != 0 {
		return p.winsWith(s, key)
	}
	for card := games.Move(s.ranks); card >= 1; card-- {
		if p.winsWith(s, card) {
			return true
		}
	}
	return false
}

// winsWith reports whether the player can play card in s, and then beat every defence.
func (p keyPlayer) winsWith(s State, card games.Move) bool {
	if !p.table.wins(s, card) {
		return false
	}
	next := s.after(card)
	for reply := games.Move(s.ranks); reply >= 1; reply-- {
		if next.legal(reply) && !p.canWin(next.after(reply)) {
			return false
		}
	}
	return true
}
