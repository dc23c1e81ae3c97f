package view

import (
	"cmp"
	"strings"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/games"
)

// A DailyStats is how one player, and their server, stand with a daily puzzle.
type DailyStats struct {
	Number, Today int       // the puzzle's day, and the day that it is now
	Next          time.Time // when the next day begins
	Streak        int
	InServer      bool
	Solvers       int // in that server
}

func (d DailyStats) streak(p *locale.Printer) string {
	return discord.When(d.Streak > 0, p.N("stats.streak", d.Streak))
}

func (d DailyStats) solvers(p *locale.Printer) string {
	if d.Solvers == 0 {
		return discord.When(d.InServer, p.T("daily.no_solvers"))
	}
	return p.N("daily.solvers", d.Solvers)
}

func date(day int) locale.Args { return locale.Args{"Date": puzzle.DateText(day)} }

// DailyResult goes under a finished attempt.
func DailyResult(p *locale.Printer, d DailyStats) string {
	next := p.T("daily.next", Moment(d.Next))
	if d.Number < d.Today {
		next = p.T("daily.newer")
	}
	return discord.Lines(cmp.Or(d.streak(p), p.T("daily.no_streak")), d.solvers(p), next)
}

// Share is the message that shows a daily puzzle's result to others. It has a square
// for each of the player's presses, and gives no move away.
func Share(p *locale.Printer, k kind.Kind, m match.Match, d DailyStats) discord.Message {
	squares := pressSquares(m)

	result := "daily.missed"
	switch {
	case m.PuzzleResult() == match.Solved:
		result = "daily.solved"
		squares += "🏆"
	case m.Ending == match.Resigned:
		squares += "🏳️"
	}

	return discord.Message{
		Text: discord.Lines(
			discord.Bold(p.T("daily.heading", date(m.Day)))+" · "+k.Title(p),
			livesLine(p, m),
			squares,
			p.T(result, named(p, m.Players[m.Host])),
			d.streak(p),
			discord.Small(d.solvers(p)),
		),
		Buttons: dailyButton(p, m.Day),
	}
}

// dailyButton opens one day's puzzle, however late it is pressed.
func dailyButton(p *locale.Printer, day int) [][]discord.Button {
	return [][]discord.Button{{newButton(p, ButtonID{Action: ButtonDaily, Version: day}, discord.Primary)}}
}

// LadderResult goes under a finished puzzle of the ladder.
func LadderResult(p *locale.Printer, m match.Match, best int) string {
	record := locale.Args{"Best": locale.Int(best)}
	run := p.T("run.going", record, locale.Args{"N": locale.Int(m.Round)})
	switch {
	case m.PuzzleResult() == match.Missed:
		run = discord.When(m.Round > 1, p.T("run.over", record, locale.Args{"N": locale.Int(m.Round - 1)}))
	case m.Round == best && best > 1:
		run = p.T("run.best", record)
	}
	return discord.Lines(discord.When(m.Stake > 0, p.T("run.rating", ratingChange(m.Ratings[m.Host]))), run)
}

// hearts shows so many lives left of those that there were.
func hearts(left, all int) string {
	return strings.Repeat("❤️", left) + strings.Repeat("🖤", max(0, all-left))
}

// tierName says which kind of day a puzzle's is.
func tierName(p *locale.Printer, day int) string {
	switch puzzle.TierOn(day) {
	case puzzle.Gentle:
		return p.T("daily.gentle")
	case puzzle.Medium:
		return p.T("daily.medium")
	default:
		return p.T("daily.tough")
	}
}

// livesLine goes under a heading, in a game that has lives.
func livesLine(p *locale.Printer, m match.Match) string {
	if m.Lives <= 1 {
		return ""
	}
	return discord.Join(" · ", hearts(m.LivesLeft(), m.Lives), discord.When(m.Day != 0, tierName(p, m.Day)))
}

// slip says which move has just cost a life, if one has.
func (b board) slip() string {
	move, slipped := b.m.JustSlipped()
	if !slipped || b.m.Lives <= 1 {
		return ""
	}
	return b.p.T("board.slip", locale.Args{"Move": b.k.MoveName(b.p, b.m.State(), move)})
}

// pressSquares has a square for each press of an attempt with lives, and names no move.
func pressSquares(m match.Match) (squares string) {
	for ply := m.Given; ply <= len(m.Moves); ply++ {
		for _, slip := range m.Slips {
			if slip.Ply == ply {
				squares += "🟥"
			}
		}
		if ply < len(m.Moves) && games.Seat(ply%2) == m.Host {
			squares += "🟩"
		}
	}
	return squares
}
