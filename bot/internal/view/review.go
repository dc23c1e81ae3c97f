package view

import (
	"errors"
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

// Review goes through a finished game's moves for one reader. The solution is of
// the position that the players were given.
func Review(renderer kind.Renderer, k kind.Kind, m match.Match, sol games.Solution, reader snowflake.ID) (discord.Message, error) {
	p := renderer.Printer
	plies, err := games.Review(m.StateAt(m.Given), sol, m.Moves[m.Given:])
	if err != nil {
		return discord.Message{}, err
	}
	r := review{p: p, k: k, m: m, sol: sol, plies: plies, scored: k.Draw(p, m.StateAt(0), nil).Scored, reader: reader}
	chart, chartErr := r.chart()
	lesson, lessonErr := r.lesson()
	moves, movesErr := r.moveList()
	if err := errors.Join(chartErr, lessonErr, movesErr); err != nil {
		return discord.Message{}, err
	}
	message := discord.Message{Files: []discord.File{{Name: "review.png", Description: chart.Alt, Data: chart.PNG}}}

	foot := markup.Small(chart.Caption)
	ply, thrown := r.retryPoint()
	message.Buttons = [][]discord.Button{{newButton(p, button.On(m, button.Explore, uint8(m.Given+ply)), discord.Plain)}}
	if thrown {
		message.Buttons[0] = slices.Insert(message.Buttons[0], 0, newButton(p, button.On(m, button.Retry, uint8(m.Given+ply)), discord.Primary))
		foot = markup.Lines(foot, markup.Small(p.T("review.retry", r.moveNumber(ply))))
	}
	layout := func(draw func(kind.Drawing) string, list string) string {
		return markup.Join("\n\n",
			markup.Lines(markup.Bold(r.headline()), r.turningPoint(draw), lesson),
			markup.Lines(r.earlyEnding(), markup.When(m.Rules().Paired, heading(p, k, m)), r.players(), list, foot))
	}
	if message.Text = layout(renderer.Whole, moves); discord.Fits(message.Text) {
		return message, nil
	}
	// The lesson stays whole. The list gives way first, then the tiles, then the digits.
	message.Files = append(message.Files, discord.File{Name: "review.txt", Data: []byte(moves + "\n")})
	plain := kind.Renderer{Printer: p}
	for _, draw := range []func(kind.Drawing) string{renderer.Whole, plain.Whole, plain.Position} {
		if message.Text = layout(draw, p.T("review.in_file")); discord.Fits(message.Text) {
			break
		}
	}
	return message, nil
}

type review struct {
	sol    games.Solution
	plies  []games.Ply
	scored bool
	p      *locale.Printer
	k      kind.Kind
	m      match.Match
	reader snowflake.ID
}

func (r review) chart() (kind.Chart, error) {
	if drawer, ok := r.k.(kind.ChartDrawer); ok {
		return drawer.Chart(r.p, r.plies, r.m.Given)
	}
	up, _ := r.m.SeatOf(r.reader)
	png, err := leadChart(r.plies, r.m.Given, up, r.scored)
	return kind.Chart{PNG: png, Caption: r.p.T("review.chart", named(r.p, r.m.Players[up])), Alt: r.p.T("review.alt")}, err
}

func (r review) moveNumber(ply int) locale.Args {
	return locale.Args{"N": locale.Int(r.m.Given + ply + 1)}
}

// lastThrownWin returns the last ply on which one of these players threw a win away.
func (r review) lastThrownWin(players ...snowflake.ID) (int, bool) {
	for i, ply := range slices.Backward(r.plies) {
		if ply.Mark == games.ThrewWin && slices.Contains(players, r.m.Players[ply.State.ToMove()]) {
			return i, true
		}
	}
	return 0, false
}

// retryPoint prefers the reader's own mistake to the one that decided the game.
func (r review) retryPoint() (int, bool) {
	if ply, ok := r.lastThrownWin(r.reader); ok {
		return ply, true
	}
	return r.lastThrownWin(r.m.Players[:]...)
}

func (r review) headline() string {
	id, yours := "review.throughout", "review.throughout_you"
	seat := leader(r.plies[0].State.ToMove(), r.plies[0].Before)
	ply, thrown := r.lastThrownWin(r.m.Players[:]...)
	if thrown {
		id, yours, seat = "review.until", "review.until_you", r.plies[ply].State.ToMove()
	}
	if thrown && ply == 0 {
		id, yours = "review.at_once", "review.at_once_you"
	}
	if r.m.Players[seat] == r.reader {
		id = yours
	}
	return r.p.T(id, named(r.p, r.m.Players[seat]), r.moveNumber(ply))
}

// turningPoint draws the position in which the win was thrown away.
func (r review) turningPoint(draw func(kind.Drawing) string) string {
	i, ok := r.lastThrownWin(r.m.Players[:]...)
	if !ok {
		return ""
	}
	return draw(r.k.Draw(r.p, r.m.StateAt(0), r.m.Moves[:r.m.Given+i]))
}

// earlyEnding explains a result that the moves alone do not.
func (r review) earlyEnding() string {
	if r.m.Status != match.Decided || r.m.Ending == match.PlayedOut {
		return ""
	}
	return r.p.T("ending."+string(r.m.Ending), named(r.p, r.m.Players[r.m.Winner.Other()]))
}

// mark stands for a player in the list, where a name would take too much room.
func (r review) mark(seat games.Seat) string { return r.p.T("mark." + seat.String()) }

func (r review) players() string {
	return r.mark(games.First) + " " + Player(r.p, r.m.Players[games.First]) + "   " +
		r.mark(games.Second) + " " + Player(r.p, r.m.Players[games.Second])
}

// leader returns who wins, given a value from one seat's side.
func leader(seat games.Seat, v games.Value) games.Seat {
	if v.Win {
		return seat
	}
	return seat.Other()
}

// winningMoves returns the moves that win a position.
func (r review) winningMoves(s games.State) (moves []games.Move, err error) {
	for _, m := range s.Moves() {
		v, err := r.sol.Value(s, m)
		if err != nil {
			return nil, err
		}
		if v.Win {
			moves = append(moves, m)
		}
	}
	return moves, nil
}

// stateAfter is the position that a ply led to.
func (r review) stateAfter(ply int) games.State { return r.m.StateAt(r.m.Given + ply + 1) }
