package puzzle

import (
	"testing"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func TestOddsCountDisabledMovesAndLives(t *testing.T) {
	fiveCards := Must(cards.New(cards.Variant{Ranks: 5, Copies: 4, Limit: 31}))
	last := &turn{state: fiveCards, winning: []games.Move{2}, next: []*turn{nil}}
	twoTurns := &turn{state: fiveCards, winning: []games.Move{2}, next: []*turn{last}}

	tests := []struct {
		name          string
		first         *turn
		favourites    []games.Move
		clean, solves chance
	}{
		{"the right favourite always wins", twoTurns, []games.Move{2}, certain, certain},
		{"a guesser tries three cards of five", last, nil, 20 * percent, 60 * percent},
		{"a wrong favourite leaves two guesses among four", last, []games.Move{3}, 0, 50 * percent},
		{"both favourites come before any guess", last, []games.Move{2, 3}, 50 * percent, certain},
		{"lives carry over from turn to turn", twoTurns, nil, 4 * percent, 24 * percent},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got := test.first.oddsOf(func(*turn) []games.Move { return test.favourites })
			if got.clean() != test.clean || got.solves() != test.solves {
				t.Errorf("got %v, want %d and %d", got, test.clean, test.solves)
			}
		})
	}
}
