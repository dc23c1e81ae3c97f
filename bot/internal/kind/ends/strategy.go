package ends

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// A lesson's rows: one that the odd-and-even rule wins, though not by the most,
// and one of odd length that it loses, though it can be won.
func lessonRows() (even, odd []int64) { return []int64{3, 2, 2, 3, 1, 2}, []int64{4, 1, 5, 9, 6} }

// Strategy implements [kind.Strategist].
func (k Kind) Strategy(ctx context.Context, q kind.Question) (a kind.Answer, err error) {
	_, odd := lessonRows()
	answer, _ := ends.Analyze(odd)
	a.From = &match.Position{Kind: k.Name(), Setup: setup(odd), Line: answer.Line}
	a.Text, err = Lesson(ctx, q.Renderer.Printer, func(row []int64) string { return shown(q.Renderer, row) })
	return a, err
}

// Lesson teaches the odd-and-even rule and where it fails, with every figure from the solver.
func Lesson(ctx context.Context, p *locale.Printer, draw func(row []int64) string) (string, error) {
	even, odd := lessonRows()
	odds, evens := ends.Alternating(even)
	best, _ := ends.Analyze(even)
	first := ends.Left
	if evens > odds {
		first = ends.Right
	}
	start, _ := ends.New(odd)
	table, err := start.Table(ctx)
	if err != nil {
		return "", err
	}
	bad := ends.OddEven.Moves(start)[0]
	good, wins, _ := games.Best(start, table)
	loses, err := table.Value(start, bad)
	return markup.Join("\n\n",
		markup.Lines(markup.Bold(p.T("lesson.heading")), p.T("lesson.rule"), draw(even), p.T("lesson.example", locale.Args{
			"Odd": locale.Int(odds), "Even": locale.Int(evens), "Move": endName(p, even, first), "High": locale.Int(max(odds, evens)), "Low": locale.Int(min(odds, evens)),
		})),
		markup.Lines(markup.Bold(p.T("lesson.fails")), "- "+p.T("lesson.not_best", kind.Score(best.Outcome)), "- "+p.T("lesson.odd"), draw(odd),
			p.T("lesson.counter", locale.Args{
				"Bad": endName(p, odd, bad), "Loss": locale.Int(-loses.Margin), "Good": endName(p, odd, good[0]), "Gain": locale.Int(wins.Margin),
			})),
		p.T("lesson.instead"),
	), err
}
