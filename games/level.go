package games

import (
	"fmt"
	"math/rand/v2"
)

// A Level is a strength of play.
type Level string

// The levels, weakest first.
const (
	Easy    Level = "easy"    // plays at random on half of its moves
	Normal  Level = "normal"  // on a quarter
	Hard    Level = "hard"    // on a tenth
	Perfect Level = "perfect" // never
)

// Levels returns every level, weakest first.
func Levels() []Level { return []Level{Easy, Normal, Hard, Perfect} }

// Choose returns the move that a player of this level makes in s. Unless it
// plays at random, it takes a best move, and among those the one after which
// the largest share of the opponent's replies are mistakes.
//
// [Perfect] needs rng only to break ties, and takes the lowest move if it is nil.
// The other levels fail without one.
func (l Level) Choose(s State, sol Solution, rng *rand.Rand) (Move, error) {
	var randomShare float64
	switch l {
	case Easy:
		randomShare = 0.5
	case Normal:
		randomShare = 0.25
	case Hard:
		randomShare = 0.1
	case Perfect:
	default:
		return 0, fmt.Errorf("unknown level %q", string(l))
	}
	moves, err := Trickiest(s, sol)
	if err != nil {
		return 0, err
	}
	if rng == nil && l == Perfect {
		return moves[0], nil
	}
	if rng == nil {
		return 0, fmt.Errorf("level %q needs a random generator", string(l))
	}
	if rng.Float64() < randomShare {
		moves = s.Moves()
	}
	return moves[rng.IntN(len(moves))], nil
}

// Trickiest returns the best moves that leave the most room for error: all that
// [Perfect] may choose in s. It fails with ErrGameOver if there is no move.
func Trickiest(s State, sol Solution) ([]Move, error) {
	best, _, err := Best(s, sol)
	if err != nil || len(best) == 1 {
		return best, err
	}
	var moves []Move
	most := -1.0
	for _, m := range best {
		share, err := mistakeShare(s, sol, m)
		if err != nil {
			return nil, err
		}
		if share > most {
			moves, most = append(moves[:0], m), share
		} else if share == most {
			moves = append(moves, m)
		}
	}
	return moves, nil
}

// mistakeShare returns the share of the replies to m that give something away.
// A move that ends the game scores 1, so that a won game is not drawn out.
func mistakeShare(s State, sol Solution, m Move) (float64, error) {
	next, err := s.Play(m)
	if err != nil {
		return 0, err
	}
	replies := len(next.Moves())
	if replies == 0 {
		return 1, nil
	}
	best, _, err := Best(next, sol)
	return float64(replies-len(best)) / float64(replies), err
}
