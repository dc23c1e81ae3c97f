package ends

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// maxExplainRow is the longest row whose table can be read.
const maxExplainRow = 16

// tableToExplain solves every stretch of a row, or refuses one that is too long to show.
func tableToExplain(ctx context.Context, row []int64) (*ends.Table, error) {
	if len(row) > maxExplainRow {
		return nil, locale.Refuse("refuse.explain_limit",
			locale.Args{"Got": locale.Int(len(row)), "Limit": locale.Int(maxExplainRow)})
	}
	start, err := ends.New(row)
	if err != nil {
		return nil, err
	}
	return start.Table(ctx)
}

// workedCell shows how the whole row's cell follows from its two neighbours: first in each
// player's totals, and then as a difference, the way that textbooks do it. It ends with
// the ways to find a move without the table.
func workedCell(p *locale.Printer, row []int64, table *ends.Table) string {
	n := len(row)
	if n == 1 {
		return p.T("explain.lone", number(row[0]))
	}

	lines := []string{p.T("explain.cell")}
	var differences []string
	for _, end := range []games.Move{ends.Left, ends.Right} {
		taken, rest := row[0], table.Totals(1, n)
		if end == ends.Right {
			taken, rest = row[n-1], table.Totals(0, n-1)
		}
		theirs, mine := rest[0], rest[1] // the opponent moves first in the rest

		lines = append(lines, "- "+p.T("explain.option", locale.Args{
			"Move":   endName(p, row, end),
			"Top":    locale.Int(theirs),
			"Bottom": locale.Int(mine),
			"Sum":    fmt.Sprintf("%d + %s = %d", taken, operand(mine), taken+mine),
		}))
		differences = append(differences, locale.Int(taken)+" − "+operand(theirs-mine))
	}

	whole := table.Totals(0, n)
	bestDifference := fmt.Sprintf("max(%s) = %d", strings.Join(differences, ", "), whole[0]-whole[1])
	lines = append(lines,
		p.T("explain.best", locale.Args{"Top": locale.Int(whole[0]), "Bottom": locale.Int(whole[1])}),
		p.T("explain.differences", locale.Args{"Sum": bestDifference}),
	)

	if n%2 == 0 {
		odd, even := ends.Alternating(row)
		lines = append(lines, p.T("explain.parity", locale.Args{"Odd": locale.Int(odd), "Even": locale.Int(even)}))
	}
	if n > 2 {
		lines = append(lines, p.Sentences(p.T("explain.by_hand"), fold(row).advice(p)), discord.Small(p.T("ends.fold.how")))
	}
	return discord.Lines(lines...)
}

// operand writes a number that follows a + or a −, in brackets if it is negative.
func operand(n int64) string {
	if n < 0 {
		return "(" + locale.Int(n) + ")"
	}
	return locale.Int(n)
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
	if err := w.Flush(); err != nil {
		return "", err
	}

	return text.String() + "\n" + p.T("explain.how_text") + "\n" + workedCell(p, row, table), nil
}
