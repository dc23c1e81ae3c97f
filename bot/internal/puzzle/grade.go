package puzzle

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/games"
)

// replyPolicy gives the moves that the bot may make in s, after ply moves.
type replyPolicy func(s games.State, sol games.Solution, ply int) ([]games.Move, error)

// A trap is a turn with one winning move, on which the obvious play is another.
type trap struct {
	state   games.State
	winning games.Move
	obvious []games.Move
}

// A grader measures one candidate by the easiest way to win it.
type grader struct {
	kind        kind.Puzzler
	start, root games.State // before and after the given moves
	given       int
	solution    games.Solution
	replies     replyPolicy
}

func newGrader(ctx context.Context, k kind.Puzzler, c kind.Candidate, r replyPolicy) (g grader, err error) {
	g = grader{kind: k, given: len(c.Given), replies: r}
	if g.start, err = k.Start(c.Setup); err != nil {
		return g, err
	}
	if g.root, err = games.Replay(g.start, c.Given); err != nil {
		return g, err
	}
	g.solution, err = g.root.Solve(ctx)
	return g, err
}

// hasTraps reports whether the mover can win, and only by passing need traps or more.
func (g grader) hasTraps(need int) (bool, error) {
	return g.trapsWeigh(g.root, g.given, need, func(trap) (int, error) { return 1, nil })
}

// hasDepth reports the same of the depths of the traps, added up.
func (g grader) hasDepth(need int) (bool, error) {
	return g.trapsWeigh(g.root, g.given, need, func(t trap) (int, error) { return t.depth(g.kind) })
}

// trapsWeigh reports whether s, at the given ply, is won, and the traps on every way
// to the win weigh at least need.
func (g grader) trapsWeigh(s games.State, ply, need int, weigh func(trap) (int, error)) (bool, error) {
	winning, err := g.winningMoves(s)
	if err != nil || len(winning) == 0 {
		return false, err
	}
	if obvious := g.kind.Obvious(s); len(winning) == 1 && len(obvious) > 0 && !slices.Contains(obvious, winning[0]) {
		weight, err := weigh(trap{s, winning[0], obvious})
		if err != nil {
			return false, err
		}
		need -= weight
	}
	if need <= 0 {
		return true, nil
	}
	for _, m := range winning {
		next, err := s.Play(m)
		if err != nil || len(next.Moves()) == 0 {
			return false, err
		}
		answers, err := g.replies(next, g.solution, ply+1)
		if err != nil {
			return false, err
		}
		for _, reply := range answers {
			after, err := next.Play(reply)
			if err != nil {
				return false, err
			}
			if ok, err := g.trapsWeigh(after, ply+2, need, weigh); !ok {
				return false, err
			}
		}
	}
	return true, nil
}

func (g grader) winningMoves(s games.State) (moves []games.Move, err error) {
	for _, m := range s.Moves() {
		if v, err := g.solution.Value(s, m); err != nil {
			return nil, err
		} else if v.Win {
			moves = append(moves, m)
		}
	}
	return moves, nil
}
