package view

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// Hint says what each legal move leads to, and why.
func Hint(p *locale.Printer, k kind.Kind, m match.Match, sol games.Solution) (discord.Message, error) {
	s := m.State()
	text, scored := []string{markup.Bold(p.T("hint.heading"))}, k.Draw(p, m.StateAt(0), nil).Scored
	for _, move := range s.Moves() {
		v, err := sol.Value(s, move)
		if err != nil {
			return discord.Message{}, err
		}
		id := "hint.lose"
		if v.Win {
			id = "hint.win"
		}
		if scored && v.Margin == 0 {
			id += "_tie"
		} else if scored {
			id += "_by"
		}
		text = append(text, p.T(id, locale.Args{"Move": k.MoveName(p, s, move), "N": locale.Int(max(v.Margin, -v.Margin))}))
	}
	why, err := k.Why(p, s, sol)
	return discord.Message{Text: markup.Lines(append(text, why)...)}, err
}

// Review goes through a finished game's moves for one reader.
func Review(pen kind.Pen, k kind.Kind, m match.Match, plies []games.Ply, reader snowflake.ID) (discord.Message, error) {
	p := pen.Printer
	r := review{p: p, k: k, m: m, plies: plies, reader: reader, scored: k.Draw(p, m.StateAt(0), nil).Scored}
	up, _ := m.SeatOf(reader)
	chart, err := leadChart(plies, m.Given, up, r.scored)
	if err != nil {
		return discord.Message{}, err
	}
	headline := r.headline()
	message := discord.Message{Files: []discord.File{{Name: "review.png", Description: p.T("review.alt"), Data: chart}}}

	head := markup.Lines(markup.Bold(headline), r.turningPoint(pen), r.better(), r.cutShort(), markup.When(m.Rules().Paired, heading(p, k, m)), r.players())
	foot := markup.Small(p.T("review.chart", named(p, m.Players[up])))
	ply, thrown := r.retryPoint()
	message.Buttons = [][]discord.Button{{newButton(p, button.On(m, button.Explore, uint8(m.Given+ply)), discord.Plain)}}
	if thrown {
		message.Buttons[0] = slices.Insert(message.Buttons[0], 0, newButton(p, button.On(m, button.Retry, uint8(m.Given+ply)), discord.Primary))
		foot = markup.Lines(foot, markup.Small(p.T("review.retry", r.number(ply))))
	}
	moves := r.moves()
	if message.Text = markup.Lines(head, moves, foot); !discord.Fits(message.Text) {
		message.Text = markup.Lines(head, p.T("review.in_file"), foot)
		message.Files = append(message.Files, discord.File{Name: "review.txt", Data: []byte(moves + "\n")})
	}
	return message, nil
}

type review struct {
	p      *locale.Printer
	k      kind.Kind
	m      match.Match
	plies  []games.Ply
	reader snowflake.ID
	scored bool
}

func (r review) number(ply int) locale.Args { return locale.Args{"N": locale.Int(r.m.Given + ply + 1)} }

// lastThrow returns the last ply on which one of these players threw a win away.
func (r review) lastThrow(players ...snowflake.ID) (int, bool) {
	for i, ply := range slices.Backward(r.plies) {
		if ply.Mark == games.ThrewWin && slices.Contains(players, r.m.Players[ply.State.ToMove()]) {
			return i, true
		}
	}
	return 0, false
}

// retryPoint prefers the reader's own mistake to the one that decided the game.
func (r review) retryPoint() (int, bool) {
	if ply, ok := r.lastThrow(r.reader); ok {
		return ply, true
	}
	return r.lastThrow(r.m.Players[:]...)
}

func (r review) headline() string {
	id, seat, args := "review.throughout", leader(r.plies[0].State.ToMove(), r.plies[0].Before), locale.Args{}
	if ply, ok := r.lastThrow(r.m.Players[:]...); ok {
		id, seat, args = "review.until", r.plies[ply].State.ToMove(), r.number(ply)
	}
	if r.m.Players[seat] == r.reader {
		id += "_you"
	}
	return r.p.T(id, named(r.p, r.m.Players[seat]), args)
}

// turningPoint draws the position in which the win was thrown away.
func (r review) turningPoint(pen kind.Pen) string {
	i, ok := r.lastThrow(r.m.Players[:]...)
	if !ok {
		return ""
	}
	return pen.Whole(r.k.Draw(r.p, r.m.StateAt(0), r.m.Moves[:r.m.Given+i]))
}

// better follows the headline with the move that would have kept the win.
func (r review) better() string {
	i, ok := r.lastThrow(r.m.Players[:]...)
	if !ok {
		return ""
	}
	return r.p.T("review.better", r.moveNames(r.plies[i]))
}

// cutShort explains a result that the moves alone do not.
func (r review) cutShort() string {
	if r.m.Status != match.Decided || r.m.Ending == match.PlayedOut {
		return ""
	}
	return r.p.T("ending."+string(r.m.Ending), named(r.p, r.m.Players[r.m.Winner.Other()]))
}

func (r review) moveNames(ply games.Ply) locale.Args {
	return locale.Args{"Move": r.k.MoveName(r.p, ply.State, ply.Move), "Best": r.k.MoveName(r.p, ply.State, ply.Best[0])}
}

// mark stands for a player in the list, where a name would take too much room.
func (r review) mark(seat games.Seat) string { return r.p.T("mark." + seat.String()) }

func (r review) players() string {
	return r.mark(games.First) + " " + Player(r.p, r.m.Players[games.First]) + "   " +
		r.mark(games.Second) + " " + Player(r.p, r.m.Players[games.Second])
}

// moves lists every move, and says in words all that the chart shows: who is
// winning at the start, and again whenever that or the margin changes.
func (r review) moves() string {
	text := []string{r.standing("review.start", r.plies[0].State.ToMove(), r.plies[0].Before)}
	for i, ply := range r.plies {
		seat := ply.State.ToMove()
		id := [...]string{games.BestMove: "review.best", games.GavePoints: "review.gave", games.ThrewWin: "review.threw"}[ply.Mark]
		text = append(text, locale.Int(r.m.Given+i+1)+" "+r.mark(seat)+" "+
			r.p.T(id, r.moveNames(ply), locale.Args{"N": locale.Int(ply.Cost())}))
		if ply.Mark != games.BestMove {
			text = append(text, r.standing("review.now", seat, ply.After))
		}
	}
	return markup.Lines(text...)
}

func (r review) standing(id string, seat games.Seat, v games.Value) string {
	args := locale.Args{"Seat": r.mark(leader(seat, v)), "N": locale.Int(max(v.Margin, -v.Margin))}
	if r.scored {
		id += "_by"
	}
	return r.p.T(id, args)
}

// leader returns who wins, given a value from one seat's side.
func leader(seat games.Seat, v games.Value) games.Seat {
	if v.Win {
		return seat
	}
	return seat.Other()
}
