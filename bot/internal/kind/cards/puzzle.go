package cards

import (
	"math/rand/v2"

	"github.com/sente-bot/sente/games"

	"github.com/sente-bot/sente/games/cards"
)

// Candidate implements [kind.Puzzler], as does Obvious. At most four cards are
// given, so that they are always there and always fit.
func (Kind) Candidate(rng *rand.Rand) (string, []games.Move) {
	setup, given := drawn(rng), make([]games.Move, 1+rng.IntN(4))
	for i := range given {
		given[i] = games.Move(1 + rng.IntN(cards.Classic().Ranks))
	}
	return setup, given
}

func (Kind) Obvious(s games.State) []games.Move { return s.(cards.State).Obvious() }
