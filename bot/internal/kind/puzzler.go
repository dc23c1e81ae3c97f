package kind

import (
	"math/rand/v2"

	"github.com/sente-bot/sente/games"
)

// A Puzzler is a kind that takes its turn in the daily puzzle.
type Puzzler interface {
	Kind
	// Candidate returns a random position, as a set-up and moves already made.
	Candidate(rng *rand.Rand) (setup string, given []games.Move)
	// Obvious returns what the game's rule of thumb would play.
	Obvious(s games.State) []games.Move
}
