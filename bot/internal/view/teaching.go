package view

import (
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// Hint nudges the player, and hides what each legal move leads to in a spoiler.
func Hint(p *locale.Printer, k kind.Kind, m match.Match, sol games.Solution) (discord.Message, error) {
	s := m.State()
	scored := hasPoints(p, k, m)

	outlook := "hint.behind"
	var hidden []string
	for _, move := range s.Moves() {
		value, err := sol.Value(s, move)
		if err != nil {
			return discord.Message{}, err
		}
		if value.Win {
			outlook = "hint.ahead"
		}
		args := locale.Args{"Move": k.MoveName(p, s, move), "N": locale.Int(absMargin(value))}
		hidden = append(hidden, p.T(hintVerdict(value, scored), args))
	}

	why, err := k.Why(p, s, sol)
	if err != nil {
		return discord.Message{}, err
	}
	hidden = append(hidden, why)

	return discord.Message{Text: discord.Lines(
		discord.Bold(p.T(outlook)),
		nudge(p, k, s),
		discord.Small(k.Terms(p, s)),
		p.T("hint.heading"),
		"||"+discord.Lines(hidden...)+"||",
	)}, nil
}

// hintVerdict returns the ID of the message that says what a move of this value leads to.
func hintVerdict(v games.Value, scored bool) string {
	var win, lose string
	switch {
	case !scored:
		win, lose = "hint.win", "hint.lose"
	case v.Margin == 0:
		win, lose = "hint.win_tie", "hint.lose_tie"
	default:
		win, lose = "hint.win_by", "hint.lose_by"
	}

	if v.Win {
		return win
	}
	return lose
}

// nudge points at what matters without naming a move.
func nudge(p *locale.Printer, k kind.Kind, s games.State) string {
	if len(s.Moves()) == 1 {
		return p.T("hint.forced")
	}
	return k.Nudge(p, s)
}

// lessonOf returns the lesson that a match is, if it is one.
func lessonOf(p *locale.Printer, k kind.Kind, m match.Match) (kind.Lesson, bool) {
	inCourse := m.Rules().Coached && m.Round >= 1 && m.Round <= kind.CourseLength
	if !inCourse {
		return kind.Lesson{}, false
	}
	return k.Course(p)[m.Round-1], true
}

// lesson is what the board of a lesson teaches, with a gap below.
func (b board) lesson() string {
	lesson, isLesson := lessonOf(b.p, b.k, b.m)
	if !isLesson {
		return ""
	}
	return discord.Lines(discord.Bold(lesson.Title), lesson.Text) + "\n"
}

// afterLesson says where Next leads, once a lesson is over.
func (b board) afterLesson() string {
	switch {
	case !b.m.Rules().Coached:
		return ""
	case b.m.Round < kind.CourseLength:
		return b.p.T("learn.next", locale.Args{"N": locale.Int(b.m.Round + 1), "Count": locale.Int(kind.CourseLength)})
	default:
		return b.p.T("learn.finished")
	}
}

// RefusedMove goes under a lesson's board, to say why a move was not played.
func RefusedMove(p *locale.Printer, k kind.Kind, m match.Match, move games.Move, sol games.Solution) (string, error) {
	lesson, isLesson := lessonOf(p, k, m)
	reason, err := k.Reason(p, m.State(), move, sol)
	if err != nil {
		return "", err
	}
	if lesson.Working != nil {
		reason.Basis = lesson.Working(m.State())
	}
	return discord.Lines(reason.Basis, "❌ "+reason.Text, discord.When(isLesson, p.T("learn.try_again"))), nil
}
