package kind

import (
	"github.com/sente-bot/sente/games"
)

// TopStage is the stage at which a run of puzzles stops getting harder.
const TopStage = 20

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
