package ends

import (
	"math/rand/v2"

	"github.com/sente-bot/sente/games"

	"github.com/sente-bot/sente/games/ends"
)

// Candidate implements [kind.Puzzler], as does Obvious.
func (Kind) Candidate(rng *rand.Rand) (string, []games.Move) {
	row := make([]int64, 10+2*rng.IntN(2))
	for i := range row {
		row[i] = 1 + rng.Int64N(20)
	}
	if odd, even := ends.Alternating(row); (odd+even)%2 == 0 {
		row[0]++ // no tie
	}
	return setup(row), nil
}

func (Kind) Obvious(s games.State) []games.Move { return s.(ends.State).Obvious() }
