package puzzle

import (
	"math"
	"slices"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// A turn is a won position with the solver to move, and all that can follow it.
// A losing move is never played, so only winning moves lead on.
type turn struct {
	state   games.State
	winning []games.Move
	next    []*turn // after each winning move and its reply; nil if the game is over
}

// A trap is a turn with one winning move, on which the obvious play is another.
type trap struct {
	state   games.State
	winning games.Move
	obvious []games.Move
}

// trap returns the trap that t is, if it is one.
func (t *turn) trap(k kind.Kind) (_ trap, isTrap bool) {
	if len(t.winning) != 1 {
		return trap{}, false
	}
	obvious := k.Obvious(t.state)
	return trap{state: t.state, winning: t.winning[0], obvious: obvious}, len(obvious) > 0 &&
		!slices.Contains(obvious, t.winning[0])
}

// turnAt returns the turn in s, after ply moves, against the replies of a match with this
// seed. It is nil if the game is over, or lost.
func turnAt(s games.State, sol games.Solution, seed int64, ply int) (*turn, error) {
	winning, err := kind.WinningMoves(s, sol)
	if err != nil || len(winning) == 0 {
		return nil, err
	}
	t := &turn{state: s, winning: winning, next: make([]*turn, len(winning))}
	for i, m := range winning {
		next, err := afterReply(s, m, sol, seed, ply)
		if err == nil {
			t.next[i], err = turnAt(next, sol, seed, ply+2)
		}
		if err != nil {
			return nil, err
		}
	}
	return t, nil
}

// afterReply plays m in s, after ply moves, and then the bot's reply if there is one.
func afterReply(s games.State, m games.Move, sol games.Solution, seed int64, ply int) (games.State, error) {
	next, err := s.Play(m)
	if err != nil || len(next.Moves()) == 0 {
		return next, err
	}
	reply, err := games.Perfect.Choose(next, sol, match.Dice(seed, ply+1))
	if err != nil {
		return nil, err
	}
	return next.Play(reply)
}

// fewestTraps counts those on the easiest way to win from t.
func (t *turn) fewestTraps(k kind.Kind) int {
	if t == nil {
		return 0
	}
	fewest := math.MaxInt
	for _, next := range t.next {
		fewest = min(fewest, next.fewestTraps(k))
	}
	if _, isTrap := t.trap(k); isTrap {
		fewest++
	}
	return fewest
}

// deepestTrap returns the greatest depth of any trap from t on, or 0 if there is none.
func (t *turn) deepestTrap(k kind.Kind) (deepest int, err error) {
	if t == nil {
		return 0, nil
	}
	if here, isTrap := t.trap(k); isTrap {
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
