package rows

import (
	"fmt"
	"strings"

	"github.com/sente-bot/sente/games"
)

// A grid is lines that hold only numbers.
type grid struct {
	numbers    []int64
	startsLine []bool // for each number
	lines      int
}

// readBare is a short cut for the largest files, which hold only digits, minus signs and
// white space. It returns nothing if the text needs any rule but those of counts and sums.
func readBare(text string, as games.As) []Reading {
	g, ok := scanBare(text)
	switch {
	case !ok || as.Column() > 0:
		return nil
	case g.lines == 1 || g.lines == len(g.numbers):
		return series{numbers: g.numbers, mayCount: true, isColumn: g.lines > 1}.readings("", as)
	case as == "" || as.Has(games.AsCounted):
		return layouts(g.numbers, g.startsLine)
	default:
		return nil
	}
}

func scanBare(text string) (g grid, ok bool) {
	size := min(strings.Count(text, "\n")+strings.Count(text, " ")+1, maxItems)
	g = grid{numbers: make([]int64, 0, size), startsLine: make([]bool, 0, size)}
	atStart := true
	for i := 0; i < len(text); i++ {
		if c := text[i]; c == ' ' || c == '\n' || c == '\r' {
			atStart = atStart || c != ' '
			continue
		}
		value, length := leadingInteger(text[i:])
		isPadded := length > 1 && text[i] == '0' // so it may be a group of thousands
		if length == 0 || isPadded || strings.HasPrefix(text[i+length:], "-") || len(g.numbers) == maxItems {
			return grid{}, false
		}
		g.numbers = append(g.numbers, value)
		g.startsLine = append(g.startsLine, atStart)
		if atStart {
			g.lines++
		}
		atStart = false
		i += length - 1
	}
	return g, g.lines > 0
}

// layouts returns the readings in which rows are led by their counts, perhaps with the number of
// cases first or a 0 last. If startsLine is given, each count must start a line.
func layouts(numbers []int64, startsLine []bool) (readings []Reading) {
	for _, skipped := range []int{0, 1} {
		rows := countedRows(numbers, startsLine, skipped)
		if rows != nil && (skipped == 0 || numbers[0] == int64(len(rows))) {
			readings = append(readings, Reading{as: games.AsCounted, Rows: rows, Counted: true})
		}
	}
	if len(readings) == 2 {
		readings[0].as = games.AsCounted.And(games.AsNoCases)
		readings[1].as = games.AsCounted.And(games.AsCases)
	}
	return readings
}

func countedRows(numbers []int64, startsLine []bool, at int) (rows [][]int64) {
	for at < len(numbers) {
		count, rest := numbers[at], numbers[at+1:]
		switch {
		case startsLine != nil && !startsLine[at]:
			return nil
		case count == 0 && len(rest) == 0:
			return rows
		case count < 1 || count > int64(len(rest)):
			return nil
		}
		rows = append(rows, rest[:count:count])
		at += 1 + int(count)
	}
	return rows
}

func (g grid) rows() (rows [][]int64) {
	start := 0
	for i := 1; i <= len(g.numbers); i++ {
		if i == len(g.numbers) || g.startsLine[i] {
			rows = append(rows, g.numbers[start:i:i])
			start = i
		}
	}
	return rows
}

// readings returns those of lines that bear out no layout. Each line may be a case, or all of them one row.
func (g grid) readings(lines []Record, as games.As) ([]Reading, error) {
	rows := g.rows()
	if as.Has(games.AsCounted) {
		if len(rows[0]) == 1 && g.numbers[0] == int64(len(rows)-1) { // it counts the cases, which have no counts
			return []Reading{{as: games.AsCounted, Rows: rows[1:], Counted: true}}, nil
		}
		if readings := layouts(g.numbers, nil); readings != nil {
			return readings, nil
		}
	}
	if len(rows[0]) == 1 && as == "" || as.Has(games.AsCounted) {
		wrong := 0 // unless a later lone number fails to count the longer line beneath it
		for i := len(rows) - 2; i >= 0; i-- {
			if len(rows[i]) == 1 && len(rows[i+1]) > 1 && rows[i][0] != int64(len(rows[i+1])) {
				wrong = i
			}
		}
		return nil, lines[wrong].with(fmt.Sprint(rows[wrong][0])).refuse(BadCount)
	}
	return []Reading{{as: games.AsLines, Rows: rows}, {as: games.AsPlain, Rows: [][]int64{g.numbers}}}, nil
}
