package kind

import (
	"math/rand/v2"

	"github.com/sente-bot/sente/games"
)

// TopStage is the stage at which a run of puzzles stops getting harder.
const TopStage = 20

// A Puzzler is a kind that has daily puzzles, and runs of ever harder ones. It only
// proposes positions: package puzzle solves them, and keeps one with enough traps.
//
// A trap is a turn with one winning move, on which the obvious move is another. A kind
// may aim at the number of traps that is asked for, or leave them to chance.
type Puzzler interface {
	Kind
	// DailyCandidate returns a random position for a day. Days that are less than
	// 1,000 apart must not get the same game.
	DailyCandidate(day, traps int, rng *rand.Rand) (Candidate, error)
	// RunCandidate returns a random position, for a stage from 1 to [TopStage].
	// A higher stage has a longer game.
	RunCandidate(stage, traps int, rng *rand.Rand) (Candidate, error)
	// Obvious returns what the game's rule of thumb would play.
	Obvious(s games.State) []games.Move
	// Glance returns how good an unfinished state looks to the player to move,
	// without looking ahead. Zero favours neither player.
	Glance(s games.State) int64
}

// A Candidate is a position that may make a puzzle.
type Candidate struct {
	Setup string
	Given []games.Move // the moves already made
}
