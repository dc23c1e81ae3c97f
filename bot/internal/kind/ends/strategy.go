package ends

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// lessonRows returns the lesson's examples: a row of even length that the odd-and-even
// rule wins, though not by the most, and one of odd length that it loses, though it can be won.
func lessonRows() (even, odd []int64) {
	return []int64{3, 2, 2, 3, 1, 2}, []int64{4, 1, 5, 9, 6}
}

// foldingExample is a row that takes several folds.
func foldingExample() []int64 { return []int64{10, 9, 10, 1, 3, 16, 1, 3, 20} }

func (k Kind) Strategy(ctx context.Context, q kind.Question) (kind.Answer, error) {
	_, odd := lessonRows()
	analysis, err := ends.Analyze(odd)
	if err != nil {
		return kind.Answer{}, err
	}
	from := match.Position{Kind: k.Name(), Setup: setup(odd), Line: analysis.Line}

	to, err := q.AudienceFor(ctx, from)
	if err != nil {
		return kind.Answer{}, err
	}
	text, err := Lesson(ctx, to.Printer, func(row []int64) string { return shown(to.Renderer, row) })
	return kind.Answer{Message: discord.Message{Text: text}, Audience: to, From: &from}, err
}

// Lesson teaches the odd-and-even rule, where it fails, and then folding. Every figure
// comes from the solver.
func Lesson(ctx context.Context, p *locale.Printer, draw func(row []int64) string) (string, error) {
	even, odd := lessonRows()
	best, err := ends.Analyze(even)
	if err != nil {
		return "", err
	}
	failure, err := counterExample(ctx, p, odd)
	if err != nil {
		return "", err
	}

	rule := discord.Lines(
		discord.Bold(p.T("lesson.heading")),
		p.T("lesson.rule"),
		draw(even),
		ruleExample(p, even),
	)
	limits := discord.Lines(
		discord.Bold(p.T("lesson.fails")),
		"- "+p.T("lesson.not_best", kind.Score(best.Outcome)),
		"- "+p.T("lesson.odd"),
		draw(odd),
		failure,
	)
	always := discord.Lines(
		discord.Bold(p.T("lesson.folding")),
		p.T("lesson.fold"),
		p.Sentences(p.T("lesson.fold_above"), fold(odd).advice(p)),
		p.T("lesson.fold_longer", locale.Args{"Row": "`" + setup(foldingExample()) + "`"}, fold(foldingExample()).args()),
	)
	return discord.Join("\n\n", rule, limits, always, p.T("lesson.instead")), nil
}

// ruleExample applies the rule to a row of even length.
func ruleExample(p *locale.Printer, row []int64) string {
	odds, evens := ends.Alternating(row)
	first := ends.Left
	if evens > odds {
		first = ends.Right
	}
	return p.T("lesson.example", locale.Args{
		"Odd":  locale.Int(odds),
		"Even": locale.Int(evens),
		"Move": endName(p, row, first),
		"High": locale.Int(max(odds, evens)),
		"Low":  locale.Int(min(odds, evens)),
	})
}

// counterExample sets the rule's losing move beside the one that wins the row.
func counterExample(ctx context.Context, p *locale.Printer, row []int64) (string, error) {
	start, err := ends.New(row)
	if err != nil {
		return "", err
	}
	table, err := start.Table(ctx)
	if err != nil {
		return "", err
	}

	bad := ends.OddEven.Moves(start)[0]
	loss, err := table.Value(start, bad)
	if err != nil {
		return "", err
	}
	good, win, err := games.Best(start, table)
	if err != nil {
		return "", err
	}

	return p.T("lesson.counter", locale.Args{
		"Bad":  endName(p, row, bad),
		"Loss": locale.Int(-loss.Margin),
		"Good": endName(p, row, good[0]),
		"Gain": locale.Int(win.Margin),
	}), nil
}
