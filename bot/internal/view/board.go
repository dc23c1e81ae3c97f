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
	"github.com/sente-bot/sente/games"
)

// Board shows a match at any stage, from the challenge to the result. Whatever
// can change its length comes last, so that nothing above it moves.
func Board(p kind.Renderer, k kind.Kind, m match.Match) discord.Message {
	if !m.Begun() {
		return challenge(p, k, m)
	}
	b := board{p.Printer, k, m, k.Draw(p.Printer, m.StateAt(0), m.Moves)}
	top := markup.Lines(heading(b.p, k, m), b.firstGame(), p.Position(b.drawing),
		score(p, b.drawing, Player(b.p, m.Players[games.First]), Player(b.p, m.Players[games.Second])))
	if m.Over() {
		return discord.Message{
			Text:    markup.Lines(top, b.result(), b.aftermath(), markup.Small(b.drawing.Digits)),
			Buttons: [][]discord.Button{b.buttonsAfter()},
		}
	}
	return discord.Message{Text: markup.Lines(top, b.turn(), markup.Small(markup.Lines(b.guide(), b.drawing.Digits))), Buttons: b.buttonsDuring()}
}

type board struct {
	p       *locale.Printer
	k       kind.Kind
	m       match.Match
	drawing kind.Drawing
}

func (b board) player(seat games.Seat) locale.Args { return named(b.p, b.m.Players[seat]) }

func heading(p *locale.Printer, k kind.Kind, m match.Match) string {
	id := map[match.Mode]string{
		match.Solo: "board.solo", match.Practice: "board.practice", match.Daily: "board.daily", match.Puzzle: "board.puzzle",
		match.Casual: "board.casual", match.Rated: "board.rated", match.Tournament: "board.tournament",
	}[m.Mode]
	mode := p.T(id, date(m.Day), seconds(m.Clock), locale.Args{
		"Level": levelName(p, m.Level), "Round": locale.Int(m.Round), "Game": cmp.Or(markup.When(m.Previous != 0, "2"), "1"),
	})
	return markup.Join(" · ", markup.Bold(k.Title(p)), mode, markup.When(m.Assisted, p.T("board.assisted")))
}

func levelName(p *locale.Printer, level games.Level) string {
	return markup.When(level != "", p.T("level."+string(level)))
}

func seconds(d time.Duration) locale.Args { return locale.Args{"N": locale.Int(int(d / time.Second))} }

// firstGame says, in the second game of a pair, how the first ended.
func (b board) firstGame() string {
	p, m := b.p, b.m
	if m.Previous == 0 {
		return ""
	}
	first := b.k.Draw(p, m.StateAt(0), m.PreviousMoves)
	text := p.T("board.first_game", b.player(m.PreviousWinner))
	if first.Scored && len(m.PreviousMoves) > 0 {
		text = p.T("board.first_score", b.player(m.PreviousWinner), kind.Score(games.Outcome{Winner: m.PreviousWinner.Other(), Totals: first.Totals}))
	}
	if m.PreviousEnding == match.Resigned || m.PreviousEnding == match.TimedOut {
		text += "\n" + p.T("ending."+string(m.PreviousEnding), b.player(m.PreviousWinner.Other()))
	}
	return markup.Small(markup.Lines(text, markup.When(first.Scored && m.PreviousEnding == match.PlayedOut && !m.Over(), p.T("board.tiebreak"))))
}

func score(pen kind.Renderer, d kind.Drawing, first, second string) string {
	middle := pen.T("board.versus")
	if d.Scored {
		middle = markup.Bold(locale.Int(d.Totals[games.First]) + " : " + locale.Int(d.Totals[games.Second]))
	}
	return markup.Join(" ", pen.Mark(d, games.First), first, middle, second, pen.Mark(d, games.Second))
}

func (b board) turn() string {
	return markup.Lines("▶ "+markup.Bold(b.p.T("board.to_move", b.player(b.m.State().ToMove()))),
		markup.When(b.m.Timed(), b.p.T("board.deadline", moment(b.m.Deadline))))
}

// guide is the rules until everyone has moved, and then the last two moves.
func (b board) guide() string {
	p, m := b.p, b.m
	if len(m.Moves)-m.Given < 2 {
		return markup.Lines(markup.When(m.Counts(match.ForStreak|match.ForRun), p.T("board.task")), b.drawing.Goal)
	}
	var lines []string
	for ply := len(m.Moves) - 2; ply < len(m.Moves); ply++ {
		before := m.StateAt(ply)
		lines = append(lines, p.T("board.took", b.player(before.ToMove()), locale.Args{"Move": b.k.MoveName(p, before, m.Moves[ply])}))
	}
	return markup.Lines(lines...)
}

func (b board) result() string {
	p, m := b.p, b.m
	if m.Status == match.Closed {
		return markup.Lines(p.T("ending."+string(m.Ending)), markup.When(m.Rules().Directed && m.Ending == match.Stopped, p.T("tournament.stopped")))
	}
	sign, winner := "🏆 ", b.player(m.Winner)
	if m.Players[m.Winner] == match.Bot {
		sign = "🏁 "
	}
	switch outcome, _ := m.State().Outcome(); {
	case m.Ending != match.PlayedOut || !outcome.Scored:
		return markup.Lines(sign+markup.Bold(p.T("result.wins", winner)), p.T("ending."+string(m.Ending), b.player(m.Winner.Other())))
	case outcome.Totals[0] == outcome.Totals[1]:
		return sign + markup.Bold(p.T("result.wins_tie", winner, kind.Score(outcome)))
	default:
		return sign + markup.Bold(p.T("result.wins_score", winner, kind.Score(outcome)))
	}
}

// aftermath gives the result of a pair of games, and any offer of a rematch.
func (b board) aftermath() string {
	p, m := b.p, b.m
	var text []string
	if m.Previous != 0 && m.Status == match.Decided {
		id, pair := "result.match_drawn", m.Pair()
		switch {
		case pair.Won && m.Winner == m.PreviousWinner:
			id = "result.match_won"
		case pair.Won:
			id = "result.match_points"
		case pair.Scored:
			id = "result.match_level"
		}
		text = append(text, markup.Bold(p.T(id, b.player(pair.Winner), kind.Score(pair.Outcome))))
		for seat, r := range m.Ratings {
			if m.Counts(match.ForRating) && m.Players[seat] != match.Erased {
				text = append(text, p.T("result.rating", b.player(games.Seat(seat)),
					locale.Args{"Before": locale.Int(r.Before), "After": locale.Int(r.After), "Change": signed(int64(r.After - r.Before))}))
			}
		}
	}
	if m.Offered != match.Nobody {
		text = append(text, p.T("board.offer", named(p, m.Offered), moment(m.Updated.Add(match.OfferLife))))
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
	var controls []discord.Button
	if b.m.Rules().Help {
		controls = append(controls, b.button(button.Hint, discord.Plain, true), b.button(button.Undo, discord.Plain, b.m.CanUndo()))
	}
	return append(moveRows(moves), append(controls, b.button(button.Resign, discord.Danger, true)))
}

// moveRows makes rows of even length, and of at most four, which is what a phone fits.
func moveRows(moves []discord.Button) [][]discord.Button {
	count := min(4, (len(moves)+3)/4)
	return slices.Collect(slices.Chunk(moves, (len(moves)+count-1)/count))
}

// buttonsAfter leaves Rematch on against the bot even once it is used: it then
// leads to that game.
func (b board) buttonsAfter() []discord.Button {
	m := b.m
	rematch := b.button(button.Rematch, discord.Primary, m.CanRematch() || m.AgainstBot())
	review := b.button(button.Review, discord.Plain, len(m.Moves) > m.Given || m.Previous != 0)
	switch _, harder := m.Harder(); {
	case m.Rules().Directed:
		return []discord.Button{review}
	case m.Counts(match.ForRun) && m.PuzzleResult() == match.Solved:
		return []discord.Button{b.button(button.Next, discord.Success, true), review}
	case m.Counts(match.ForRun):
		return []discord.Button{b.button(button.NewRun, discord.Primary, true), review}
	case m.Counts(match.ForStreak) && m.Status == match.Decided:
		rematch.Style = discord.Plain
		return []discord.Button{rematch, review, b.button(button.Share, discord.Success, !m.Shared)}
	case harder:
		return []discord.Button{rematch, review, b.button(button.Harder, discord.Success, true)}
	default:
		return []discord.Button{rematch, review}
	}
}
