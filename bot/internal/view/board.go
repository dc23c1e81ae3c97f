package view

import (
	"cmp"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// Board shows a match at any stage, from the challenge to the result. Whatever
// can change its length comes last, so that nothing above it moves.
func Board(p kind.Renderer, k kind.Kind, m match.Match) discord.Message {
	if !m.Begun() {
		return challenge(p, k, m)
	}
	b := board{p: p.Printer, k: k, m: m, drawing: k.Draw(p.Printer, m.StateAt(0), m.Moves)}
	top := discord.Lines(heading(b.p, k, m), livesLine(b.p, m), b.lesson(), b.firstGame(), p.Position(b.drawing),
		score(p, b.drawing, Player(b.p, m.Players[games.First]), Player(b.p, m.Players[games.Second])))
	if m.Over() {
		return discord.Message{
			Text: discord.Lines(top, b.slip(), b.result(), b.pairResult(), b.rematchOffer(),
				b.afterLesson(), discord.Small(b.drawing.Digits)),
			Buttons: [][]discord.Button{b.buttonsAfter()},
		}
	}
	return discord.Message{
		Text: discord.Lines(top, b.turn(), b.slip(),
			discord.Small(discord.Lines(b.guide(), discord.When(m.Day != 0, b.drawing.Deck), b.drawing.Digits))),
		Buttons: b.buttonsDuring(),
	}
}

// A board is a match that has begun, as it is being drawn.
type board struct {
	p       *locale.Printer
	k       kind.Kind
	m       match.Match
	drawing kind.Drawing
}

func (b board) player(seat games.Seat) locale.Args { return named(b.p, b.m.Players[seat]) }

func heading(p *locale.Printer, k kind.Kind, m match.Match) string {
	return discord.Join(" · ", discord.Bold(k.Title(p)), modeName(p, m),
		discord.When(m.Assisted && !m.Rules().Coached, p.T("board.assisted")))
}

// modeName says what kind of contest a match is.
func modeName(p *locale.Printer, m match.Match) string {
	gameOfPair := "1"
	if m.Previous != 0 {
		gameOfPair = "2"
	}
	switch m.Mode {
	case match.Solo:
		return p.T("board.solo", locale.Args{"Level": kind.LevelName(p, m.Level)})
	case match.Practice:
		return practiceName(p, m)
	case match.Exercise:
		return p.T("board.exercise")
	case match.Daily:
		return cmp.Or(discord.When(m.Late(), practiceName(p, m)), p.T("board.daily", date(m.Day)))
	case match.Puzzle:
		return p.T("board.puzzle", locale.Args{"N": locale.Int(cmp.Or(m.Ratings[m.Host].Before, match.FirstLadderRating))})
	case match.Lesson:
		return p.T("board.lesson", locale.Args{"Round": locale.Int(m.Round)})
	case match.Slow:
		return p.T("board.slow")
	case match.Rated:
		return p.T("board.rated", locale.Args{"Game": gameOfPair})
	case match.Tournament:
		return p.T("board.tournament", locale.Args{"Round": locale.Int(m.Round), "Game": gameOfPair})
	default:
		return p.T("board.casual", seconds(m.Clock))
	}
}

// practiceName says which puzzle a game is practice at, if it is at one.
func practiceName(p *locale.Printer, m match.Match) string {
	switch {
	case m.Day != 0:
		return p.T("board.daily_practice", date(m.Day))
	case m.Exercise != 0:
		return p.T("board.exercise_practice")
	default:
		return p.T("board.practice", locale.Args{"Level": kind.LevelName(p, m.Level)})
	}
}

// hasPoints reports whether a match is of a game that keeps a score.
func hasPoints(p *locale.Printer, k kind.Kind, m match.Match) bool {
	return k.Draw(p, m.StateAt(0), nil).Scored
}

func seconds(d time.Duration) locale.Args { return locale.Args{"N": locale.Int(int(d / time.Second))} }

func score(renderer kind.Renderer, d kind.Drawing, first, second string) string {
	middle := renderer.T("board.versus")
	if d.Scored {
		middle = discord.Bold(locale.Int(d.Totals[games.First]) + " : " + locale.Int(d.Totals[games.Second]))
	}
	return discord.Join(" ", renderer.Mark(d, games.First), first, middle, second, renderer.Mark(d, games.Second))
}

func (b board) turn() string {
	toMove := "▶ " + discord.Bold(b.p.T("board.to_move", named(b.p, b.m.ToMove())))
	if !b.m.Timed() {
		return toMove
	}
	return toMove + "\n" + b.p.T("board.deadline", Moment(b.m.Deadline))
}

// guide is the rules until everyone has moved, unless its player knows them, and then the last two moves.
func (b board) guide() string {
	m := b.m
	if len(m.Moves)-m.Given >= 2 {
		return discord.Lines(b.took(len(m.Moves)-2), b.took(len(m.Moves)-1))
	}
	var botsOpening string
	if m.Exercise != 0 && len(m.Moves) > m.Given { // or the board would not look like its post
		botsOpening = b.took(m.Given)
	}
	return discord.Lines(botsOpening, b.task(), discord.When(!m.Familiar, b.drawing.Goal), b.tip())
}

// took says who made the move of a ply, and what it was.
func (b board) took(ply int) string {
	before := b.m.StateAt(ply)
	return b.p.T("board.took", b.player(before.ToMove()), locale.Args{"Move": b.k.MoveName(b.p, before, b.m.Moves[ply])})
}

// task says what a puzzle asks, until a slip has shown it. Any other game has none.
func (b board) task() string {
	if b.m.Lives == 1 {
		return b.p.T("board.task_on_ladder")
	}
	if b.m.Lives > 0 {
		return discord.When(len(b.m.Slips) == 0, b.p.T("board.task_with_lives"))
	}
	return discord.When(b.m.Counts(match.ForStreak|match.ForRun), b.p.T("board.task"))
}

// tip gives a daily's player the idea that its grade takes them to know.
func (b board) tip() string {
	if b.m.Day == 0 || b.m.Lives == 0 {
		return ""
	}
	return b.k.Tip(b.p, b.m.State())
}
