package view

import (
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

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
	if !isLesson {
		return "", nil
	}
	reason, err := k.Reason(p, m.State(), move, sol)
	if err != nil {
		return "", err
	}
	if lesson.Working != nil {
		reason.Basis = lesson.Working(m.State())
	}
	return discord.Lines(reason.Basis, "❌ "+reason.Text, p.T("learn.try_again")), nil
}
