package rows

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strings"
)

const (
	maxCells   = 3*MaxCount + maxRuns // an index, a label and a number for each
	maxRecord  = 1 << 19              // bytes
	maxColumns = 1 << 14              // as in a spreadsheet
)

// A grid is the cells of a table, without its blank rows and rules.
type grid struct {
	src       []byte
	delimiter rune
	cells     []cell
	records   []record
	width     int

	rules     int // after its first record of several cells
	underRule int // the record after that one, if a rule parts them
}

type record struct {
	start, end  int32 // in src
	first, size int32 // in cells
}

func (r record) span() span { return span{int(r.start), int(r.end)} }

func (g *grid) at(row, column int) cell {
	if r := g.records[row]; column < int(r.size) {
		return g.cells[int(r.first)+column]
	}
	return emptyCell
}

// text reads a cell again, since only a heading or a fault is ever quoted.
func (g *grid) text(row, column int) string {
	r := g.records[row]
	fields, err := g.reader(g.src[r.start:r.end]).Read()
	if err != nil || column >= len(fields) {
		return ""
	}
	return strings.TrimSpace(fields[column])
}

func (g *grid) reader(src []byte) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(src))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.ReuseRecord, r.TrimLeadingSpace = g.delimiter, -1, true, true, g.delimiter != '\t'
	return r
}

// findDelimiter returns the mark that is on the most of the first lines with a digit,
// or 0. A comma comes late, since it is also found inside cells.
func findDelimiter(src []byte, piece span) rune {
	const marks = "\t;|,: "
	var lines [len(marks)]int
	seen := 0
	for line := range filledLines(src, span{piece.start, min(piece.end, piece.start+maxStatement)}) {
		text := bytes.Trim(src[line.start:line.end], " ")
		if !bytes.ContainsAny(text, "0123456789") {
			continue
		}
		for i := range marks {
			if bytes.IndexByte(text, marks[i]) >= 0 {
				lines[i]++
			}
		}
		if seen++; seen == 50 {
			break
		}
	}
	for _, least := range []int{seen, seen/2 + 1} {
		for i, mark := range marks {
			if lines[i] >= max(1, least) && (mark != ' ' && mark != ':' || least < seen || seen <= 2) {
				return mark
			}
		}
	}
	return 0
}

func readGrid(src []byte, piece span) (*grid, error) {
	g := &grid{src: src, delimiter: findDelimiter(src, piece)}
	if g.delimiter == 0 {
		return nil, errOtherShape
	}
	if !bytes.ContainsRune(src[piece.start:piece.end], '\n') { // package csv knows no other line break
		g.src = bytes.ReplaceAll(src[:piece.end], []byte("\r"), []byte("\n"))
	}
	body := g.src[piece.start:piece.end]
	lines, marks := 0, 0
	for line := range bytes.Lines(body) {
		n := bytes.Count(line, []byte{byte(g.delimiter)})
		if lines, marks = lines+1, marks+n; n >= maxColumns || lines > 2*MaxCount {
			return nil, errOtherShape
		}
	}
	if lines+marks > maxCells {
		return nil, PastLimit(TooMuchText, maxCells-maxRuns)
	}
	g.cells, g.records = make([]cell, 0, lines+marks), make([]record, 0, lines)
	for r, start := g.reader(body), piece.start; ; {
		fields, err := r.Read()
		if errors.Is(err, io.EOF) {
			return g, nil
		} else if err != nil {
			return nil, errOtherShape
		}
		end := piece.start + int(r.InputOffset())
		if end-start > maxRecord {
			return nil, errOtherShape
		}
		for isBreak(g.src[start]) && start < end-1 {
			start++
		}
		g.add(fields, span{start, end})
		start = end
	}
}

func (g *grid) add(fields []string, at span) {
	first, filled := len(g.cells), false
	for _, field := range fields {
		c, _ := readCell(field)
		if c == labelCell {
			c = readLabel(field)
		}
		g.cells = append(g.cells, c)
		filled = filled || c != emptyCell && c != labelCell || c == labelCell && strings.Trim(field, "-=+:─ ") != "" && !strings.HasPrefix(field, "```")
	}
	if !filled {
		g.cells = g.cells[:first]
		if dashes := bytes.Count(g.src[at.start:at.end], []byte("-")); g.width > 1 && (dashes > len(fields) || dashes > 0 && g.delimiter == '|') {
			if g.rules++; g.rules == 1 && first == len(g.records)-1+g.width { // only titles are above
				g.underRule = len(g.records)
			}
		}
		return
	}
	g.records = append(g.records, record{int32(at.start), int32(at.end), int32(first), int32(len(fields))})
	g.width = max(g.width, len(fields))
}
