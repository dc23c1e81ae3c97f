package view

import (
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/games"
)

// maxHindsightBytes bounds a solve that is too slight to wait in the queue.
const maxHindsightBytes = 1 << 20

// hindsight is what a review knows of the moves that were not played. The plies
// name only the best ones, so a teacher's game is solved again, from the first
// position whose table is small.
type hindsight struct {
	plies  []games.Ply
	scored bool
	sol    games.Solution // nil, or it covers plies[solved:]
	solved int
}

func newHindsight(k kind.Kind, plies []games.Ply, scored bool) (h hindsight, err error) {
	h = hindsight{plies: plies, scored: scored}
	h.solved = slices.IndexFunc(plies, func(ply games.Ply) bool { return ply.State.SolveBytes() <= maxHindsightBytes })
	if _, teaches := k.(kind.Teacher); teaches && h.solved >= 0 {
		h.sol, err = plies[h.solved].State.Solve(context.Background())
	}
	return h, err
}

func (h hindsight) covers(ply int) bool { return h.sol != nil && ply >= h.solved }

// winningReplies returns the replies to a losing ply that win, and how many
// replies there are. It fails with [games.ErrUnsolved] if it cannot tell.
func (h hindsight) winningReplies(ply int) (winning []games.Move, replies int, err error) {
	next, err := h.plies[ply].State.Play(h.plies[ply].Move)
	if err != nil {
		return nil, 0, err
	}
	moves := next.Moves()
	switch {
	case len(moves) <= 1:
		return moves, len(moves), nil
	case h.covers(ply):
		winning, err = winningMoves(next, h.sol)
		return winning, len(moves), err
	case !h.scored && ply+1 < len(h.plies): // without points, every winning move is a best one
		return h.plies[ply+1].Best, len(moves), nil
	default:
		return nil, 0, games.ErrUnsolved
	}
}

// keepers returns the moves that would have kept the win that a ply threw away.
func (h hindsight) keepers(ply int) ([]games.Move, error) {
	if h.covers(ply) {
		return winningMoves(h.plies[ply].State, h.sol)
	}
	return h.plies[ply].Best, nil
}

func winningMoves(s games.State, sol games.Solution) (winning []games.Move, err error) {
	for _, m := range s.Moves() {
		v, err := sol.Value(s, m)
		if err != nil {
			return nil, err
		}
		if v.Win {
			winning = append(winning, m)
		}
	}
	return winning, nil
}

func unknown(err error) bool { return errors.Is(err, games.ErrUnsolved) }
