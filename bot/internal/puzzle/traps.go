package puzzle

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/games"
)

// A replyPolicy gives the moves that the bot may make in s, after ply moves.
type replyPolicy func(s games.State, sol games.Solution, ply int) ([]games.Move, error)

// A trap is a turn with one winning move, on which the obvious play is another.
type trap struct {
	state   games.State
	winning games.Move
	obvious []games.Move
}

// trapIn returns the trap in s, which has these winning moves, if it is one.
func trapIn(k kind.Kind, s games.State, winning []games.Move) (t trap, isTrap bool) {
	if len(winning) != 1 {
		return trap{}, false
	}
	t = trap{state: s, winning: winning[0], obvious: k.Obvious(s)}
	return t, len(t.obvious) > 0 && !slices.Contains(t.obvious, t.winning)
}

// A grader measures one candidate by the easiest way to win it.
type grader struct {
	kind     kind.Kind
	root     games.State // after the given moves
	given    int         // how many moves were given
	solution games.Solution
	replies  replyPolicy
}

func newGrader(ctx context.Context, k kind.Kind, c kind.Candidate, replies replyPolicy) (grader, error) {
	start, err := k.Start(c.Setup)
	if err != nil {
		return grader{}, err
	}
	root, err := games.Replay(start, c.Given)
	if err != nil {
		return grader{}, err
	}
	solution, err := root.Solve(ctx)
	if err != nil {
		return grader{}, err
	}
	return grader{kind: k, root: root, given: len(c.Given), solution: solution, replies: replies}, nil
}

// hasTraps reports whether the mover can win, and only by passing need traps or more.
func (g grader) hasTraps(need int) (bool, error) {
	return g.trapsWeigh(g.root, g.given, need, func(trap) (int, error) { return 1, nil })
}

// hasDepth reports whether the mover can win, and only by passing traps whose depths
// add up to need or more.
func (g grader) hasDepth(need int) (bool, error) {
	return g.trapsWeigh(g.root, g.given, need, func(t trap) (int, error) { return t.depth(g.kind) })
}

// trapsWeigh reports whether the mover can win s, at the given ply, and the traps on
// every way to the win weigh at least need.
func (g grader) trapsWeigh(s games.State, ply, need int, weigh func(trap) (int, error)) (bool, error) {
	winning, err := kind.WinningMoves(s, g.solution)
	if err != nil || len(winning) == 0 {
		return false, err
	}

	if here, isTrap := trapIn(g.kind, s, winning); isTrap {
		weight, err := weigh(here)
		if err != nil {
			return false, err
		}
		need -= weight
	}
	if need <= 0 {
		return true, nil
	}

	for _, m := range winning {
		states, err := g.afterReplies(s, m, ply)
		if err != nil {
			return false, err
		}
		if len(states) == 0 { // this way wins with too few traps
			return false, nil
		}

		for _, next := range states {
			enough, err := g.trapsWeigh(next, ply+2, need, weigh)
			if err != nil || !enough {
				return false, err
			}
		}
	}
	return true, nil
}

// afterReplies plays m in s, at the given ply, and returns the state after each reply
// that the bot may make. There is none if m ends the game.
func (g grader) afterReplies(s games.State, m games.Move, ply int) ([]games.State, error) {
	afterMove, err := s.Play(m)
	if err != nil || len(afterMove.Moves()) == 0 {
		return nil, err
	}
	replies, err := g.replies(afterMove, g.solution, ply+1)
	if err != nil {
		return nil, err
	}

	states := make([]games.State, len(replies))
	for i, reply := range replies {
		states[i], err = afterMove.Play(reply)
		if err != nil {
			return nil, err
		}
	}
	return states, nil
}
