package puzzle

import (
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/games"
)

// A turn is a won position with the solver to move, and all that can follow it.
// A losing move is never played, so only winning moves lead on.
type turn struct {
	state   games.State
	winning []games.Move
	next    []*turn // after each winning move and its reply; nil if the game is over
}

// turnAt returns the turn in s, after ply moves, or nil if the game is over.
// It follows the first reply that the grader's policy gives.
func (g grader) turnAt(s games.State, ply int) (*turn, error) {
	winning, err := kind.WinningMoves(s, g.solution)
	if err != nil || len(winning) == 0 {
		return nil, err
	}
	t := &turn{state: s, winning: winning, next: make([]*turn, len(winning))}
	for i, m := range winning {
		states, err := g.afterReplies(s, m, ply)
		if err != nil {
			return nil, err
		}
		if len(states) == 0 {
			continue
		}

		t.next[i], err = g.turnAt(states[0], ply+2)
		if err != nil {
			return nil, err
		}
	}
	return t, nil
}

// deepestTrap returns the greatest depth of any trap from t on, or 0 if there is none.
func (t *turn) deepestTrap(k kind.Kind) (deepest int, err error) {
	if t == nil {
		return 0, nil
	}
	if here, isTrap := trapIn(k, t.state, t.winning); isTrap {
		deepest, err = here.depth(k)
		if err != nil {
			return 0, err
		}
	}
	for _, next := range t.next {
		later, err := next.deepestTrap(k)
		if err != nil {
			return 0, err
		}
		deepest = max(deepest, later)
	}
	return deepest, nil
}
