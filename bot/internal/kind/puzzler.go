package kind

import (
	"iter"
	"math/rand/v2"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
)

// TopStage is the stage at which a run of puzzles stops getting harder.
const TopStage = 20

// A Puzzler is a kind that has puzzles: dailies, dealt exercises, and runs of ever
// harder ones. It only proposes positions, and says how people play: package puzzle
// solves them, and keeps one of the grade that it wants.
//
// A trap is a turn with one winning move, on which the obvious move is another. A kind
// may aim at the number of traps that is asked for, or leave them to chance.
type Puzzler interface {
	Kind
	// Candidates yields positions of a size in random order, and may never end.
	// Different sizes, and different lots of one size, do not yield the same game.
	Candidates(size Size, traps int, lot Lot, rng *rand.Rand) iter.Seq2[Candidate, error]
	// RunCandidate returns a random position, for a stage from 1 to [TopStage].
	// A higher stage has a longer game.
	RunCandidate(stage, traps int, rng *rand.Rand) (Candidate, error)
	// Obvious returns what the game's rule of thumb would play.
	Obvious(s games.State) []games.Move
	// Glance returns how good an unfinished state looks to the player to move,
	// without looking ahead. Zero favours neither player.
	Glance(s games.State) int64
	// Learner returns what somebody who has learnt a little would try first in s,
	// whose winning moves are given. None stands for a guess.
	Learner(s games.State, winning []games.Move) []games.Move
	// Tip tells a newcomer, in a line or two, what the obvious play in s is, and that it can fail.
	Tip(p *locale.Printer, s games.State) string
	// Recipes returns the ways to play that take no thought.
	Recipes() []Recipe
}

// A Recipe gives the moves that it allows in a state that has moves. None stands for all.
type Recipe func(games.State) []games.Move

// LowestMove is the [Recipe] of always pressing the first button.
func LowestMove(s games.State) []games.Move { return s.Moves()[:1] }

// HighestMove is the [Recipe] of always pressing the last button.
func HighestMove(s games.State) []games.Move {
	moves := s.Moves()
	return moves[len(moves)-1:]
}

// A Size is how much of a game is left to play.
type Size uint8

// The sizes, shortest first.
const (
	Short Size = iota
	Middling
	Long
)

// A Lot is one of Count parts into which a kind divides its games, from Index 0 up.
// A kind may ignore it if it has so many games that chance keeps them apart.
type Lot struct{ Index, Count int }

// A Candidate is a position that may make a puzzle.
type Candidate struct {
	Setup string
	Given []games.Move // the moves already made
}
