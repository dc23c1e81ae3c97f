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

// Review goes through a finished game's moves for one reader. The solution is of
// the position that the players were given.
func Review(renderer kind.Renderer, k kind.Kind, m match.Match, sol games.Solution, reader snowflake.ID) (discord.Message, error) {
	p := renderer.Printer
	m = m.WithLastSlipPlayed()
	plies, err := games.Review(m.StateAt(m.Given), sol, m.Moves[m.Given:])
	if err != nil {
		return discord.Message{}, err
	}
	r := review{
		p:      p,
		k:      k,
		m:      m,
		sol:    sol,
		plies:  plies,
		scored: k.Draw(p, m.StateAt(0), nil).Scored,
		reader: reader,
	}

	chart, err := r.chart()
	if err != nil {
		return discord.Message{}, err
	}
	lesson, err := r.lesson()
	if err != nil {
		return discord.Message{}, err
	}
	moves, err := r.moveList()
	if err != nil {
		return discord.Message{}, err
	}

	layout := func(draw func(kind.Drawing) string, list string) string {
		top := markup.Lines(markup.Bold(r.headline()), r.turningPoint(draw), lesson)
		bottom := markup.Lines(
			r.earlyEnding(),
			markup.When(m.Rules().Paired, heading(p, k, m)),
			r.players(),
			list,
			markup.Small(chart.Caption),
			markup.Small(r.retryNote()),
		)
		return markup.Join("\n\n", top, bottom)
	}
	message := discord.Message{
		Text:    layout(renderer.PositionWithDigits, moves),
		Files:   []discord.File{{Name: "review.png", Description: chart.Alt, Data: chart.PNG}},
		Buttons: [][]discord.Button{r.buttons()},
	}
	if discord.Fits(message.Text) {
		return message, nil
	}

	// It is too long, but the lesson stays whole. First the list of moves goes into a
	// file, then the position is drawn without tiles, and then without its digits.
	message.Files = append(message.Files, discord.File{Name: "review.txt", Data: []byte(moves + "\n")})
	withoutTiles := kind.Renderer{Printer: p}
	for _, draw := range []func(kind.Drawing) string{renderer.PositionWithDigits, withoutTiles.PositionWithDigits, withoutTiles.Position} {
		message.Text = layout(draw, p.T("review.in_file"))
		if discord.Fits(message.Text) {
			break
		}
	}
	return message, nil
}

// A review makes the parts of one [Review]. Its methods take a ply as an index into
// plies, which leaves out the moves that the players were given.
type review struct {
	p      *locale.Printer
	k      kind.Kind
	m      match.Match
	sol    games.Solution
	plies  []games.Ply
	scored bool // the game has points
	reader snowflake.ID
}

// buttons offers to explore the game and, if a win was thrown away, to retry from there.
func (r review) buttons() []discord.Button {
	ply, thrown := r.retryPoint()
	position := uint8(r.m.Given + ply)
	explore := newButton(r.p, button.On(r.m, button.Explore, position), discord.Plain)
	if !thrown {
		return []discord.Button{explore}
	}
	retry := newButton(r.p, button.On(r.m, button.Retry, position), discord.Primary)
	return []discord.Button{retry, explore}
}

// retryNote says which move the Retry button goes back to, if there is one.
func (r review) retryNote() string {
	ply, thrown := r.retryPoint()
	if !thrown {
		return ""
	}
	return r.p.T("review.retry", r.moveNumber(ply))
}

func (r review) chart() (kind.Chart, error) {
	if drawer, ok := r.k.(kind.ChartDrawer); ok {
		return drawer.Chart(r.p, r.plies, r.m.Given)
	}

	seat, _ := r.m.SeatOf(r.reader) // the first, for a reader who did not play
	png, err := leadChart(r.plies, r.m.Given, seat, r.scored)
	if err != nil {
		return kind.Chart{}, err
	}
	return kind.Chart{
		PNG:     png,
		Caption: r.p.T("review.chart", named(r.p, r.m.Players[seat])),
		Alt:     r.p.T("review.alt"),
	}, nil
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

// decidingPly returns the last ply on which either player threw a win away.
func (r review) decidingPly() (int, bool) { return r.lastThrownWin(r.m.Players[:]...) }

// retryPoint returns the ply to try again: the reader's own last thrown win, or else
// the one that decided the game.
func (r review) retryPoint() (int, bool) {
	if ply, ok := r.lastThrownWin(r.reader); ok {
		return ply, true
	}
	return r.decidingPly()
}

// headline says who was winning, and until when.
func (r review) headline() string {
	ply, thrown := r.decidingPly()
	if len(r.m.Slips) > 0 {
		return r.p.T("review.slip", r.moveNumber(ply))
	}
	seat := r.plies[ply].State.ToMove()

	var aboutOther, aboutReader string
	switch {
	case !thrown:
		seat = leader(seat, r.plies[0].Before)
		aboutOther, aboutReader = "review.throughout", "review.throughout_you"
	case ply == 0:
		aboutOther, aboutReader = "review.at_once", "review.at_once_you"
	default:
		aboutOther, aboutReader = "review.until", "review.until_you"
	}

	player := r.m.Players[seat]
	id := aboutOther
	if player == r.reader {
		id = aboutReader
	}
	return r.p.T(id, named(r.p, player), r.moveNumber(ply))
}

// turningPoint draws the position in which the win was thrown away.
func (r review) turningPoint(draw func(kind.Drawing) string) string {
	ply, thrown := r.decidingPly()
	if !thrown {
		return ""
	}
	movesBefore := r.m.Moves[:r.m.Given+ply]
	return draw(r.k.Draw(r.p, r.m.StateAt(0), movesBefore))
}

// earlyEnding explains a result that the moves alone do not.
func (r review) earlyEnding() string {
	loser := named(r.p, r.m.Players[r.m.Winner.Other()])
	switch r.m.Ending {
	case match.Resigned:
		return r.p.T("ending.resigned", loser)
	case match.TimedOut:
		return r.p.T("ending.timed_out", loser)
	default:
		return ""
	}
}

// mark stands for a player in the list, where a name would take too much room.
func (r review) mark(seat games.Seat) string { return kind.SeatMark(r.p, seat) }

// players says whose mark is whose.
func (r review) players() string {
	return r.mark(games.First) + " " + Player(r.p, r.m.Players[games.First]) + "   " +
		r.mark(games.Second) + " " + Player(r.p, r.m.Players[games.Second])
}

// stateAfter is the position that a ply led to.
func (r review) stateAfter(ply int) games.State { return r.m.StateAt(r.m.Given + ply + 1) }
