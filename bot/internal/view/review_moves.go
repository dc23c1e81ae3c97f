package view

import (
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/games"
)

// moveList lists every move, and says in words who is winning: at the start, and
// again whenever that or the margin changes.
func (r review) moveList() (string, error) {
	first := r.plies[0]
	lines := []string{r.whoIsWinning("review.start", "review.start_by", first.State.ToMove(), first.Before)}
	for i, ply := range r.plies {
		grade, err := r.grade(i)
		if err != nil {
			return "", err
		}

		seat := ply.State.ToMove()
		number := locale.Int(r.m.Given + i + 1)
		lines = append(lines, markup.Join(" ", number, r.mark(seat), r.k.MoveName(r.p, ply.State, ply.Move), grade))
		if ply.Mark != games.BestMove {
			lines = append(lines, r.whoIsWinning("review.now", "review.now_by", seat, ply.After))
		}
	}
	return markup.Lines(lines...), nil
}

// grade says how good a ply was. In a lost position it calls no move the best, since
// all that counts there is the trap that a move sets.
func (r review) grade(i int) (string, error) {
	ply := r.plies[i]
	args := locale.Args{"Best": r.alternatives(ply.State, ply.Best), "N": locale.Int(ply.Cost())}

	var grade string
	switch {
	case ply.Mark == games.ThrewWin:
		grade = r.p.T("review.threw", args)
	case ply.Mark == games.GavePoints:
		grade = r.p.T("review.gave", args)
	case ply.Before.Win:
		grade = r.p.T("review.best", args)
	}
	if ply.Before.Win {
		return grade, nil
	}

	trap, err := r.trapSet(i)
	if err != nil {
		return "", err
	}
	return markup.Join(" · ", grade, trap), nil
}

// trapSet says how many of the replies to a ply would lose.
func (r review) trapSet(ply int) (string, error) {
	next := r.stateAfter(ply)
	winning, err := winningMoves(next, r.sol)
	if err != nil {
		return "", err
	}

	replies := len(next.Moves())
	losing := replies - len(winning)
	switch {
	case replies == 0:
		return r.p.T("review.last"), nil
	case losing == 0:
		return r.p.T("review.no_trap"), nil
	default:
		return r.p.N("review.trap", losing, locale.Args{"Replies": locale.Int(replies)}), nil
	}
}

// whoIsWinning words a value that is from one seat's side. A game with points uses scoredID.
func (r review) whoIsWinning(id, scoredID string, seat games.Seat, value games.Value) string {
	if r.scored {
		id = scoredID
	}
	return r.p.T(id, locale.Args{"Seat": r.mark(leader(seat, value)), "N": locale.Int(absMargin(value))})
}
