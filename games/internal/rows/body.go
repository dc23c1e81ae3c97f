package rows

import (
	"bytes"
	"regexp"
	"strings"
)

// How much of a table is enough to tell what it is.
const (
	sampleColumns = 40 // whether a record is a second header
	sampleRecords = 40 // whether the text is prose
)

// A body is the records of a grid from top up to bottom, which hold its data. Titles
// and a header stand above it, and footers below.
type body struct {
	*grid
	top, bottom int
}

func (b body) height() int { return b.bottom - b.top }

func (g *grid) body() body {
	top := g.firstData()
	bottom := len(g.records)
	for bottom > top && g.isFooter(bottom-1) {
		bottom--
	}
	return body{grid: g, top: top, bottom: bottom}
}

// firstData returns the first record that has a number, or that should have one.
func (g *grid) firstData() int {
	row, header := 0, -1
	for ; row < len(g.records); row++ {
		filled, numbers := g.countCells(row)
		isAsWideAsHeader := header >= 0 && g.records[row].size == g.records[header].size
		if numbers > 0 || isAsWideAsHeader && g.lacksNumber(row) {
			break
		}
		if filled > 1 {
			header = row
		}
	}
	if g.isPandasHeader(row) {
		row++
	}
	return row
}

// isPandasHeader recognises ",0": pandas names a lone column 0, and its index nothing.
func (g *grid) isPandasHeader(row int) bool {
	if row+1 >= len(g.records) || g.records[row].size != 2 {
		return false
	}
	zero := cellOf(0)
	return g.at(row, 0) == emptyCell && g.at(row, 1) == zero && g.at(row+1, 0) == zero
}

// isFooter tells a remark under a table from a record whose number is missing.
func (g *grid) isFooter(row int) bool {
	filled, numbers := g.countCells(row)
	switch {
	case numbers > 0:
		return false
	case g.delimiter == ' ': // a remark has several words, where a record has its label
		return filled != 1
	default:
		return g.records[row].size == 1
	}
}

// lacksNumber reports whether a record has no value where the next has a number.
func (g *grid) lacksNumber(row int) bool {
	if row+1 >= len(g.records) {
		return false
	}
	for column := range min(int(g.records[row].size), sampleColumns) {
		if g.at(row+1, column).kind() == numberCell && !isName(g.text(row, column)) {
			return true
		}
	}
	return false
}

// isOneLabelledRecord recognises a table of just one row, such as "Mass;9;4;27". Only
// a spreadsheet's marks show that the word is a label: in "one, 2, 3" it is an item.
func (b body) isOneLabelledRecord() bool {
	if len(b.records) != 1 || b.delimiter != ';' && b.delimiter != '\t' {
		return false
	}
	label := b.text(0, 0)
	isWord := isName(label) && len(label) > 1 // a lone letter may be a slip of the finger
	return isWord && !isUndecodable([]byte(label))
}

// isName tells a heading, such as a unit, from a value gone wrong.
func isName(cell string) bool {
	return strings.ContainsFunc(cell, isLetter) && !strings.ContainsAny(cell, digitChars) && !noValue.MatchString(cell)
}

// countCells counts a record's cells that hold something, and those that are like numbers.
func (g *grid) countCells(row int) (filled, numbers int) {
	for column := range int(g.records[row].size) {
		switch g.at(row, column).kind() {
		case labelCell:
			filled++
		case numberCell, faultyCell:
			filled++
			numbers++
		}
	}
	return filled, numbers
}

// hasColumns tells a table from one column with a comma after each number, and
// from a line or two of prose.
func (b body) hasColumns() bool {
	if b.height() <= 2 && b.hasProseDelimiter() {
		return false
	}
	wide := 0
	for row := b.top; row < b.bottom; row++ {
		if filled, _ := b.countCells(row); filled > 1 {
			wide++
		}
	}
	return 2*wide >= b.height()
}

var groupedAmount = regexp.MustCompile(`^\s*[-+]?\d{1,3},\d{3}[\s,]*$`)

// isGrouped recognises a column of amounts such as 1,200, unless a header shows
// that they are two cells.
func (b body) isGrouped() bool {
	if b.hasHeading(1) {
		return false
	}
	for _, r := range b.records[b.top:b.bottom] {
		if !groupedAmount.Match(r.span().of(b.src)) {
			return false
		}
	}
	return true
}

func (b body) hasHeading(column int) bool { return b.top > 0 && b.at(b.top-1, column) != emptyCell }

// isProse recognises sentences and code, which have spaces and commas too.
func (b body) isProse() bool {
	if b.narratesTurns() {
		return true
	}
	for row := b.top; row < min(b.bottom, b.top+sampleRecords); row++ {
		line := b.records[row].span().of(b.src)
		filled, numbers := b.countCells(row)
		isAligned := bytes.Contains(line, []byte("  "))
		isSentence := b.delimiter == ' ' && filled-numbers > 1 && !isAligned
		if isSentence || bytes.ContainsAny(line, "[]{}") {
			return true
		}
	}
	return false
}

// narratesTurns recognises two names that alternate, as in "Ann: 5", "Bob: 7", "Ann: 3".
func (b body) narratesTurns() bool {
	if !b.hasProseDelimiter() || b.height() <= 2 || b.at(b.top, 0).kind() != labelCell {
		return false
	}
	first := b.text(b.top, 0)
	return first != b.text(b.top+1, 0) && first == b.text(b.top+2, 0)
}
