package view

import (
	"cmp"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
)

// reasons says why a ply's move wins or loses and, if it threw the win away, why another wins.
func (r review) reasons(i int) (string, error) {
	ply := r.plies[i]
	played, err := r.k.Reason(r.p, ply.State, ply.Move, r.sol)
	if err != nil {
		return "", err
	}
	// A reason calls the mover "you", which needs saying if the reader is somebody else.
	side := discord.When(r.mover(i) != r.reader, r.p.T("review.side", named(r.p, r.mover(i))))
	if ply.Mark != games.ThrewWin {
		numbered := r.p.T("review.move", r.moveNumber(i), locale.Args{"Reason": played.Text})
		return discord.Lines(played.Basis, side, numbered), nil
	}

	better, err := simplestReason(r.p, r.k, ply, r.sol)
	if err != nil {
		return "", err
	}
	return discord.Lines(cmp.Or(played.Basis, better.Basis), side, "❌ "+played.Text, "✅ "+better.Text), nil
}

// simplestReason returns the reason for whichever of a ply's best moves is the easiest to follow.
func simplestReason(p *locale.Printer, k kind.Kind, ply games.Ply, sol games.Solution) (simplest kind.Reason, err error) {
	for i, move := range ply.Best {
		reason, err := k.Reason(p, ply.State, move, sol)
		if err != nil {
			return kind.Reason{}, err
		}
		if i == 0 || reason.Effort < simplest.Effort {
			simplest = reason
		}
	}
	return simplest, nil
}

// alternatives names one or more moves, as in "A, 2 or 5".
func (r review) alternatives(s games.State, moves []games.Move) string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = r.k.MoveName(r.p, s, m)
	}
	return r.p.Or(names)
}
