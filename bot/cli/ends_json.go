package cli

import (
	"context"
	"encoding/json"
	"io"
	"strings"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// maxJSONTableRow is the longest row whose table --json --explain prints.
const maxJSONTableRow = 100

// endsJSON is one line of what --json prints.
type endsJSON struct {
	Winner string     `json:"winner"`
	First  int64      `json:"first"`
	Second int64      `json:"second"`
	Margin int64      `json:"margin"`
	Count  int        `json:"count"`
	Line   string     `json:"line"`
	Greedy totalsJSON `json:"greedy"`
	Table  tableJSON  `json:"table,omitempty"`
}

type totalsJSON struct {
	First  int64 `json:"first"`
	Second int64 `json:"second"`
}

// A tableJSON has at [i][j] the totals of the stretch from the number at i to the one at j,
// as textbooks index it: that of whoever moves first there, and then the other's. It has
// null where j is less than i.
type tableJSON [][]*[2]int64

func printEndsJSON(ctx context.Context, out io.Writer, row []int64, withTable bool) error {
	answer, err := ends.Analyze(row)
	if err != nil {
		return err
	}
	greedy := ends.Greedy(row)
	line := endsJSON{
		Winner: answer.Winner.String(),
		First:  answer.Totals[games.First],
		Second: answer.Totals[games.Second],
		Margin: answer.Margin(),
		Count:  len(answer.Line),
		Line:   letters(answer.Line),
		Greedy: totalsJSON{First: greedy[games.First], Second: greedy[games.Second]},
	}
	if withTable {
		line.Table, err = stretchTotals(ctx, row)
		if err != nil {
			return err
		}
	}
	return json.NewEncoder(out).Encode(line)
}

func stretchTotals(ctx context.Context, row []int64) (tableJSON, error) {
	start, err := ends.New(row)
	if err != nil {
		return nil, err
	}
	table, err := start.Table(ctx)
	if err != nil {
		return nil, err
	}

	cells := make(tableJSON, len(row))
	for i := range row {
		cells[i] = make([]*[2]int64, len(row))
		for j := i; j < len(row); j++ {
			cells[i][j] = new(table.Totals(i, j+1))
		}
	}
	return cells, nil
}

// letters writes a line of play with L for the left end and R for the right.
func letters(line []games.Move) string {
	var text strings.Builder
	text.Grow(len(line))
	for _, move := range line {
		text.WriteString(ends.Name(move))
	}
	return text.String()
}
