package view

import (
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/games"
)

// moveList lists every move, and says in words who is winning: at the start, and
// again whenever that or the margin changes.
func (r review) moveList() (string, error) {
	text := []string{r.whoIsWinning("review.start", "review.start_by", r.plies[0].State.ToMove(), r.plies[0].Before)}
	for i, ply := range r.plies {
		grade, err := r.grade(i)
		if err != nil {
			return "", err
		}
		seat := ply.State.ToMove()
		text = append(text, markup.Join(" ", locale.Int(r.m.Given+i+1), r.mark(seat), r.k.MoveName(r.p, ply.State, ply.Move), grade))
		if ply.Mark != games.BestMove {
			text = append(text, r.whoIsWinning("review.now", "review.now_by", seat, ply.After))
		}
	}
	return markup.Lines(text...), nil
}

// grade praises no move in a lost position, where all that counts is a trap.
func (r review) grade(i int) (string, error) {
	ply := r.plies[i]
	id := [...]string{games.BestMove: "review.best", games.GavePoints: "review.gave", games.ThrewWin: "review.threw"}[ply.Mark]
	grade := r.p.T(id, locale.Args{"Best": r.alternatives(ply.State, ply.Best), "N": locale.Int(ply.Cost())})
	if ply.Before.Win {
		return grade, nil
	}
	trap, err := r.trapSet(i)
	return markup.Join(" · ", markup.When(ply.Mark != games.BestMove, grade), trap), err
}

func (r review) trapSet(ply int) (string, error) {
	next := r.stateAfter(ply)
	winning, err := r.winningMoves(next)
	switch replies := len(next.Moves()); {
	case err != nil:
		return "", err
	case replies == 0:
		return r.p.T("review.last"), nil
	case len(winning) == replies:
		return r.p.T("review.no_trap"), nil
	default:
		return r.p.N("review.trap", replies-len(winning), locale.Args{"Replies": locale.Int(replies)}), nil
	}
}

func (r review) whoIsWinning(id, scoredID string, seat games.Seat, v games.Value) string {
	if r.scored {
		id = scoredID
	}
	return r.p.T(id, locale.Args{"Seat": r.mark(leader(seat, v)), "N": locale.Int(max(v.Margin, -v.Margin))})
}
