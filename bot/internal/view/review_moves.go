package view

import (
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// AllMoves grades every move of a finished game, in a file if they do not fit a message.
func AllMoves(p *locale.Printer, k kind.Kind, m match.Match, sol games.Solution) (discord.Message, error) {
	slips := m.Slips
	if len(m.Moves) > m.Given { // or else there is only a refused move to show
		m.Slips = nil
	}
	r, err := newReview(p, k, m, sol, match.Nobody)
	if err != nil {
		return discord.Message{}, err
	}
	list := r.moveList(slips)
	file := discord.File{Name: "review.txt", Data: []byte(discord.PlainText(list) + "\n")}
	short := discord.Lines(r.players(), p.T("review.in_file"))
	return discord.FitOrAttach(discord.Lines(r.players(), list), short, file), nil
}

// moveList lists every move, even those that were refused, and says in words who is winning: at the start, and
// again whenever that or the margin changes.
func (r review) moveList(slips []match.Slip) string {
	first := r.plies[0]
	lines := []string{r.p.T("review.start", r.whoIsWinning(first.State.ToMove(), first.Before))}
	for i, ply := range r.plies {
		seat := ply.State.ToMove()
		number := locale.Int(r.m.Given + i + 1)
		lines = append(lines, r.refusedAt(r.m.Given+i, slips))
		lines = append(lines, discord.Join(" ", number, r.mark(seat), r.k.MoveName(r.p, ply.State, ply.Move), r.grade(ply)))
		if ply.Mark != games.BestMove {
			lines = append(lines, r.p.T("review.now", r.whoIsWinning(seat, ply.After)))
		}
	}
	return discord.Lines(append(lines, r.refusedAt(len(r.m.Moves), slips))...)
}

// refusedAt lists the moves that were refused after so many plies.
func (r review) refusedAt(ply int, slips []match.Slip) (lines string) {
	for _, slip := range slips {
		if isShown := ply < len(r.m.Moves) && r.m.Moves[ply] == slip.Move; slip.Ply == ply && !isShown {
			s := r.m.StateAt(ply)
			move := r.k.MoveName(r.p, s, slip.Move)
			lines = discord.Lines(lines, discord.Join(" ", locale.Int(ply+1), r.mark(s.ToMove()), move, r.p.T("review.refused")))
		}
	}
	return lines
}

// grade says how good a ply was. In a lost position it calls no move the best.
func (r review) grade(ply games.Ply) string {
	args := locale.Args{"Best": r.alternatives(ply.State, ply.Best), "N": locale.Int(ply.Cost())}
	switch ply.Mark {
	case games.ThrewWin:
		return r.p.T("review.threw", args)
	case games.GavePoints:
		return r.p.T("review.gave", args)
	default:
		return discord.When(ply.Before.Win, r.p.T("review.best"))
	}
}

// whoIsWinning words a value that is from one seat's side.
func (r review) whoIsWinning(seat games.Seat, value games.Value) locale.Args {
	id := "review.winning_by"
	switch {
	case !r.scored:
		id = "review.winning"
	case value.Margin == 0:
		id = "review.winning_tie"
	}
	return locale.Args{"Verdict": r.p.T(id, locale.Args{"Seat": r.mark(leader(seat, value)), "N": locale.Int(absMargin(value))})}
}
