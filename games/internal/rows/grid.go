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

// A grid is the cells of a table, without its blank rows and rules. A rule is a
// line such as |---|---|.
type grid struct {
	src       []byte
	delimiter rune
	cells     []cell
	records   []record
	width     int // of the widest record

	rules     int // how many follow the first record of several cells
	underRule int // the record after that one, if a rule parts them
}

// A record is a row of a grid. Its fields are small, since there may be a million.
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
	r.Comma = g.delimiter
	r.FieldsPerRecord = -1 // titles and footers are narrower than the data
	r.LazyQuotes = true
	r.ReuseRecord = true
	r.TrimLeadingSpace = g.delimiter != '\t' // it would swallow an empty cell between tabs
	return r
}

// hasProseDelimiter reports whether the delimiter is also common in sentences.
func (g *grid) hasProseDelimiter() bool { return isProseMark(g.delimiter) }

func isProseMark(mark rune) bool { return mark == ' ' || mark == ':' }

// findDelimiter returns a mark that is on all of the first lines with a digit, or
// else on most of them, or else 0. A comma comes late among the marks, since it
// is also found inside cells.
func findDelimiter(src []byte, piece span) rune {
	const (
		marks       = "\t;|,: "
		sampleBytes = 256 << 10
		sampleLines = 50
	)
	var linesWith [len(marks)]int
	lines := 0
	for line := range filledLines(src, span{piece.start, min(piece.end, piece.start+sampleBytes)}) {
		text := bytes.Trim(line.of(src), " ")
		if !hasDigit(text) {
			continue
		}
		for i := range marks {
			if bytes.IndexByte(text, marks[i]) >= 0 {
				linesWith[i]++
			}
		}
		lines++
		if lines == sampleLines {
			break
		}
	}

	for i, mark := range marks {
		// A title has spaces too, so a spreadsheet's mark on most lines is likelier.
		mayBeInTitle := isProseMark(mark) && lines > 2
		if lines > 0 && linesWith[i] == lines && !mayBeInTitle {
			return mark
		}
	}
	for i, mark := range marks {
		if 2*linesWith[i] > lines {
			return mark
		}
	}
	return 0
}

// readGrid cuts a piece into cells.
func readGrid(src []byte, piece span) (*grid, error) {
	g := &grid{src: src, delimiter: findDelimiter(src, piece)}
	if g.delimiter == 0 {
		return nil, errOtherShape
	}
	if !bytes.ContainsRune(piece.of(src), '\n') { // package csv knows no other line break
		g.src = bytes.ReplaceAll(src[:piece.end], []byte("\r"), []byte("\n"))
	}
	body := piece.of(g.src)
	if err := g.allocate(body); err != nil {
		return nil, err
	}

	r := g.reader(body)
	for start := piece.start; ; {
		fields, err := r.Read()
		if errors.Is(err, io.EOF) {
			return g, nil
		}
		end := piece.start + int(r.InputOffset())
		if err != nil || end-start > maxRecord {
			return nil, errOtherShape
		}
		for isBreak(g.src[start]) && start < end-1 {
			start++
		}
		g.add(fields, span{start, end})
		start = end
	}
}

// allocate makes room for the cells of body, unless there are too many.
func (g *grid) allocate(body []byte) error {
	lines, cells := 0, 0
	for line := range bytes.Lines(body) {
		width := 1 + bytes.Count(line, []byte{byte(g.delimiter)})
		lines++
		cells += width
		if width > maxColumns || lines > 2*MaxCount {
			return errOtherShape
		}
	}
	if cells > maxCells {
		return PastLimit(TooMuchText, maxCells-maxRuns)
	}
	g.cells = make([]cell, 0, cells)
	g.records = make([]record, 0, lines)
	return nil
}

// add appends a record, unless it is blank, a rule or a code fence.
func (g *grid) add(fields []string, at span) {
	first, filled := len(g.cells), false
	for _, field := range fields {
		c, _ := readCell(field)
		if c == labelCell {
			c = readLabel(field)
		}
		g.cells = append(g.cells, c)
		filled = filled || holdsContent(c, field)
	}
	if !filled {
		g.cells = g.cells[:first]
		g.noteRule(len(fields), at)
		return
	}
	g.records = append(g.records, record{start: int32(at.start), end: int32(at.end),
		first: int32(first), size: int32(len(fields))})
	g.width = max(g.width, len(fields))
}

// holdsContent is false for a cell that is empty, or part of a rule or a code fence.
func holdsContent(c cell, field string) bool {
	if c == labelCell {
		return strings.Trim(field, "-=+:─ ") != "" && !strings.HasPrefix(field, "```")
	}
	return c != emptyCell
}

// noteRule counts a line without content if it is a rule.
func (g *grid) noteRule(fields int, at span) {
	dashes := bytes.Count(at.of(g.src), []byte("-"))
	isRule := dashes > fields || dashes > 0 && g.delimiter == '|'
	if !isRule || g.width <= 1 {
		return
	}
	g.rules++
	hasOneWideRecord := len(g.cells) == len(g.records)-1+g.width // the others are titles, of one cell
	if g.rules == 1 && hasOneWideRecord {
		g.underRule = len(g.records)
	}
}
