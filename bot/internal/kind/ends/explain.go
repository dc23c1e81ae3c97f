package ends

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// maxExplainRow is the longest row whose table can be read.
const maxExplainRow = 16

func tableToExplain(ctx context.Context, row []int64) (*ends.Table, error) {
	if len(row) > maxExplainRow {
		return nil, locale.Refuse("refuse.explain_limit", locale.Args{"Got": locale.Int(len(row)), "Limit": locale.Int(maxExplainRow)})
	}
	start, err := ends.New(row)
	if err != nil {
		return nil, err
	}
	return start.Table(ctx)
}

// worked derives the whole row's cell from its two neighbours, and then again in
// the terms of the textbooks.
func worked(p *locale.Printer, row []int64, table *ends.Table) string {
	n := len(row)
	if n == 1 {
		return p.T("explain.lone", number(row[0]))
	}
	term := func(x int64) string {
		if x < 0 {
			return "(" + locale.Int(x) + ")"
		}
		return locale.Int(x)
	}
	var options, differences []string
	for _, end := range []games.Move{ends.Left, ends.Right} {
		taken, rest := row[0], table.Totals(1, n)
		if end == ends.Right {
			taken, rest = row[n-1], table.Totals(0, n-1)
		}
		options = append(options, "- "+p.T("explain.option", locale.Args{
			"Move": endName(p, row, end), "Top": locale.Int(rest[0]), "Bottom": locale.Int(rest[1]),
			"Sum": fmt.Sprintf("%d + %s = %d", taken, term(rest[1]), taken+rest[1]),
		}))
		differences = append(differences, locale.Int(taken)+" − "+term(rest[0]-rest[1]))
	}
	whole := table.Totals(0, n)
	text := markup.Lines(p.T("explain.cell"), markup.Lines(options...),
		p.T("explain.best", locale.Args{"Top": locale.Int(whole[0]), "Bottom": locale.Int(whole[1])}),
		p.T("explain.differences", locale.Args{"Sum": fmt.Sprintf("max(%s) = %d", strings.Join(differences, ", "), whole[0]-whole[1])}))
	if odd, even := ends.Alternating(row); n%2 == 0 {
		text += "\n" + p.T("explain.parity", locale.Args{"Odd": locale.Int(odd), "Even": locale.Int(even)})
	}
	return text
}

// Explanation is the interval table as text for a terminal, with one cell worked out.
func Explanation(ctx context.Context, p *locale.Printer, row []int64) (string, error) {
	table, err := tableToExplain(ctx, row)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(w, "\t%s\t\n", strings.Join(digits(row), "\t"))
	for i, x := range row {
		fmt.Fprint(w, x, strings.Repeat("\t", i+1))
		for j := i; j < len(row); j++ {
			totals := table.Totals(i, j+1)
			fmt.Fprintf(w, "%d/%d\t", totals[0], totals[1])
		}
		fmt.Fprintln(w)
	}
	err = w.Flush()
	return text.String() + "\n" + p.T("explain.how_text") + "\n" + worked(p, row, table), err
}
