package rows

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// body returns the records from the first with a number to the last. Titles and
// footers have a single cell, and a header has no number.
func (g *grid) body() (top, bottom int) {
	header := -1
	for ; top < len(g.records); top++ {
		filled, numbers := g.countCells(top)
		if numbers > 0 {
			break
		}
		// A second line of full width under a header is data with its number missing.
		if header >= 0 && g.records[top].size == g.records[header].size && g.lacksNumber(top) {
			break
		}
		if filled > 1 {
			header = top
		}
	}
	// Pandas names a lone column 0, and its index nothing.
	if top+1 < len(g.records) && g.records[top].size == 2 && g.at(top, 0) == emptyCell && g.at(top, 1) == numberCell && g.at(top+1, 0) == numberCell {
		top++
	}
	for bottom = len(g.records); bottom > top; bottom-- {
		last := g.records[bottom-1]
		if filled, numbers := g.countCells(bottom - 1); numbers > 0 || filled > 1 && g.delimiter != ' ' || last.size > 1 && g.delimiter != ' ' || g.delimiter == ' ' && filled == 1 {
			break
		}
	}
	return top, bottom
}

// lacksNumber reports whether a record has no value where the next has a number.
func (g *grid) lacksNumber(row int) bool {
	for column := 0; row+1 < len(g.records) && column < min(int(g.records[row].size), maxLabel); column++ {
		if g.at(row+1, column).kind() == numberCell && !isName(g.text(row, column)) {
			return true
		}
	}
	return false
}

// hasColumns tells a table from one column with a comma after each number, and
// from a line or two of prose.
func (g *grid) hasColumns(top, bottom int) bool {
	firstPair := 0
	for row := top; row < bottom; row++ {
		if filled, _ := g.countCells(row); filled > 1 {
			firstPair++
		}
	}
	return 2*firstPair >= bottom-top && (bottom-top > 2 || g.delimiter != ':' && g.delimiter != ' ')
}

var grouped = regexp.MustCompile(`^\s*[-+]?\d{1,3},\d{3}[\s,]*$`)

// isGrouped recognises a column of amounts such as 1,200, unless a header shows
// that they are two cells.
func (g *grid) isGrouped(top, bottom int) bool {
	return (top == 0 || g.at(top-1, 1) == emptyCell) &&
		!slices.ContainsFunc(g.records[top:bottom], func(r record) bool { return !grouped.Match(g.src[r.start:r.end]) })
}

// countCells counts a record's cells that hold something, and those that are like numbers.
func (g *grid) countCells(row int) (filled, numbers int) {
	for column := range int(g.records[row].size) {
		if kind := g.at(row, column).kind(); kind != emptyCell {
			if filled++; kind != labelCell {
				numbers++
			}
		}
	}
	return filled, numbers
}

// isName tells a second heading, such as a unit, from a value gone wrong.
func isName(cell string) bool {
	return strings.ContainsFunc(cell, isLetter) && !strings.ContainsAny(cell, "0123456789") && !noValue.MatchString(cell)
}

// isProse recognises sentences and code, which have spaces and commas too.
func (g *grid) isProse(top, bottom int) bool {
	if first := g.text(top, 0); (g.delimiter == ':' || g.delimiter == ' ') && bottom-top > 2 && g.at(top, 0).kind() == labelCell &&
		first == g.text(top+2, 0) && first != g.text(top+1, 0) {
		return true // two players take turns
	}
	for row := top; row < min(bottom, top+maxLabel); row++ {
		r := g.records[row]
		line, words := g.src[r.start:r.end], 0
		for column := range int(r.size) {
			if g.at(row, column).kind() == labelCell {
				words++
			}
		}
		if bytes.ContainsAny(line, "[]{}") || g.delimiter == ' ' && words > 1 && !bytes.Contains(line, []byte("  ")) {
			return true
		}
	}
	return false
}
