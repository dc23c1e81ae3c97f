package view

import (
	"cmp"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/games"
)

// Board shows a match at any stage, from the challenge to the result.
func Board(p *locale.Printer, k kind.Kind, m match.Match) discord.Message {
	if !m.Begun() {
		return challenge(p, k, m)
	}
	b := board{p, k, m, k.Draw(p, m.State())}
	if m.Over() {
		return discord.Message{
			Text:    markup.Lines(b.heading(), b.drawing.Position, b.seat(games.First), b.seat(games.Second), b.result(), b.aftermath()),
			Buttons: b.buttonsAfter(),
		}
	}
	return discord.Message{
		Text:    markup.Lines(b.heading(), b.drawing.Goal, b.drawing.Position, b.seat(games.First), b.seat(games.Second), b.turn()),
		Buttons: b.buttonsDuring(),
	}
}

type board struct {
	p       *locale.Printer
	k       kind.Kind
	m       match.Match
	drawing kind.Drawing
}

func (b board) player(seat games.Seat) locale.Args { return named(b.p, b.m.Players[seat]) }

func modeNames() map[match.Mode]string {
	return map[match.Mode]string{match.Daily: "board.daily", match.Practice: "board.practice", match.Rated: "board.rated"}
}

func (b board) heading() string {
	p, m := b.p, b.m
	var mode string
	if id, named := modeNames()[m.Mode]; named {
		mode = p.T(id, date(m.Day), locale.Args{"N": cmp.Or(markup.When(m.Previous != 0, "2"), "1")})
	}
	terms := clock(p, m.Clock)
	if m.AgainstBot() {
		terms = p.T("board.level", locale.Args{"Level": p.T("level." + string(m.Level))})
	}
	if m.Assisted {
		terms += " · " + p.T("board.assisted")
	}
	heading := markup.Lines(markup.Join(" · ", markup.Bold(b.k.Title(p)), mode), markup.Small(terms))
	switch {
	case m.Previous != 0:
		return markup.Lines(heading, p.T("board.first_game", b.player(m.PreviousWinner)))
	case m.Counts(match.ForStreak) && !m.Over():
		return markup.Lines(heading, p.T("board.daily_task"))
	default:
		return heading
	}
}

func clock(p *locale.Printer, d time.Duration) string {
	return p.T("board.clock", locale.Args{"N": locale.Int(int(d / time.Second))})
}

func date(day int) locale.Args { return locale.Args{"Date": puzzle.Date(day).Format(time.DateOnly)} }

// seat is a player's line: their total, and their last move.
func (b board) seat(seat games.Seat) string {
	p, m := b.p, b.m
	line := p.T("board."+seat.String(), b.player(seat))
	if b.drawing.Scored {
		line += ": " + markup.Bold(locale.Int(b.drawing.Totals[seat]))
	}
	last := len(m.Moves) - 1
	if m.State().ToMove() == seat {
		last--
	}
	if last >= m.Given {
		line += p.T("board.took", locale.Args{"Move": b.k.MoveName(p, m.StateAt(last), m.Moves[last])})
	}
	return line
}

func (b board) turn() string {
	line := "▶ " + markup.Bold(b.p.T("board.to_move", b.player(b.m.State().ToMove())))
	if b.m.Clock > 0 {
		line += "\n" + b.p.T("board.deadline", countdown(b.m.Deadline))
	}
	return line
}

func (b board) result() string {
	p, m := b.p, b.m
	if m.Status == match.Closed {
		return p.T("ending." + string(m.Ending))
	}
	winner := b.player(m.Winner)
	text := p.T("result.wins", winner)
	outcome, _ := m.State().Outcome()
	switch {
	case m.Ending != match.PlayedOut || !outcome.Scored:
		return markup.Lines("🏆 "+markup.Bold(text), p.T("ending."+string(m.Ending), b.player(m.Winner.Other())))
	case outcome.Totals[0] == outcome.Totals[1]:
		text = p.T("result.wins_tie", winner, kind.Score(outcome))
	default:
		text = p.T("result.wins_score", winner, kind.Score(outcome))
	}
	return "🏆 " + markup.Bold(text)
}

// aftermath gives the result of a rated match, and any offer of a rematch.
func (b board) aftermath() string {
	p, m := b.p, b.m
	var text []string
	if m.Previous != 0 && m.Status == match.Decided {
		if m.Winner == m.PreviousWinner {
			text = append(text, markup.Bold(p.T("result.match_won", b.player(m.Winner))))
		} else {
			text = append(text, markup.Bold(p.T("result.match_drawn")))
		}
		for seat, r := range m.Ratings {
			if m.Players[seat] != match.Erased {
				text = append(text, p.T("result.rating", b.player(games.Seat(seat)),
					locale.Args{"Before": locale.Int(r.Before), "After": locale.Int(r.After), "Change": signed(int64(r.After - r.Before))}))
			}
		}
	}
	if m.Offered != match.Nobody {
		text = append(text, p.T("board.offer", named(p, m.Offered), countdown(m.Updated.Add(match.OfferLife))))
	}
	return markup.Lines(text...)
}

func signed(n int64) string { return markup.When(n >= 0, "+") + locale.Int(n) }

func (b board) button(action button.Action, style discord.Style, enabled bool) discord.Button {
	made := newButton(b.p, button.On(b.m, action, 0), style)
	made.Disabled = !enabled
	return made
}

func (b board) buttonsDuring() [][]discord.Button {
	legal := b.m.State().Moves()
	var moves []discord.Button
	for _, c := range b.drawing.Choices {
		moves = append(moves, discord.Button{
			ID: button.On(b.m, button.Move, uint8(c.Move)).String(), Label: c.Label,
			Style: discord.Primary, Disabled: !slices.Contains(legal, c.Move),
		})
	}
	// Rows of even length, and of at most four, which is what a phone fits.
	count := min(4, (len(moves)+3)/4)
	rows := slices.Collect(slices.Chunk(moves, (len(moves)+count-1)/count))

	var controls []discord.Button
	if b.m.Rules().Help {
		controls = append(controls, b.button(button.Hint, discord.Plain, true), b.button(button.Undo, discord.Plain, b.m.CanUndo()))
	}
	return append(rows, append(controls, b.button(button.Resign, discord.Danger, true)))
}

func (b board) buttonsAfter() [][]discord.Button {
	row := []discord.Button{
		b.button(button.Rematch, discord.Primary, b.m.CanRematch() || b.m.AgainstBot()), // it then leads to the rematch
		b.button(button.Review, discord.Plain, len(b.m.Moves) > b.m.Given || b.m.Previous != 0),
	}
	if b.m.Counts(match.ForStreak) && b.m.Status == match.Decided {
		row = append(row, b.button(button.Share, discord.Success, true))
	}
	return [][]discord.Button{row}
}
