package rows

import (
	"bytes"
	"regexp"
)

// A neighbour is the word next to a row that has no brackets to show where it ends.
// It may be the row's first or last cell, with no number in it.
type neighbour struct {
	word        span
	isCell      bool // it is parted from the row as the row's own cells are
	ofColumn    bool // the row has one number to a line
	standsAlone bool // no sentence goes on from its far side
	leads       bool // it comes before the row
}

// isCellIn reports whether the neighbour is a cell, and lies in this part of a line.
// A column's cell is a whole line.
func (n neighbour) isCellIn(part span, isWholeLine bool) bool {
	return n.isCell && part.contains(n.word.start) && (isWholeLine || !n.ofColumn)
}

// lacksValue reports whether the neighbour stands where a number is missing.
func (n neighbour) lacksValue(src []byte) bool {
	word := n.word.of(src)
	if isQuestionMarks(word) { // after a row, it may only ask who wins
		return n.standsAlone && (n.isCell || n.leads)
	}
	return isPlaceholder(word) && (n.standsAlone || n.leads)
}

// neighbourAfter returns the first word of the content that follows a claim.
func (d *document) neighbourAfter(c claim, content span) neighbour {
	if c.role == closed {
		return neighbour{}
	}
	word := span{content.start, content.start}
	for word.end < content.end && !partsCells(d.src[word.end]) {
		word.end++
	}
	isNear, isCell := c.role.reaches(d.src[c.end:word.start])
	if !isNear {
		return neighbour{}
	}
	beyond := bytes.TrimLeft(d.src[word.end:], ` "`)
	return neighbour{word: word, isCell: isCell, ofColumn: c.role == bareColumn, standsAlone: partsCells(byteAt(beyond, 0))}
}

// neighbourBefore returns the last word of the content that precedes a claim.
func (d *document) neighbourBefore(c claim, content span) neighbour {
	if c.role == closed {
		return neighbour{}
	}
	word := span{content.end, content.end}
	for word.start > content.start && !partsCells(d.src[word.start-1]) {
		word.start--
	}
	isNear, isCell := c.role.reaches(d.src[word.end:c.start])
	if !isNear {
		return neighbour{}
	}
	beyond := bytes.TrimRight(d.src[:word.start], ` "`)
	standsAlone := word.start == content.start || partsCells(byteAt(beyond, len(beyond)-1))
	return neighbour{word: word, isCell: isCell, ofColumn: c.role == bareColumn, standsAlone: standsAlone, leads: true}
}

// reaches reports whether what lies beyond these separators could belong to a row in
// this role, and whether it would then be a cell of its own.
func (r role) reaches(separators []byte) (isNear, isCell bool) {
	breaks := countBreaks(separators)
	if r == bareColumn {
		return breaks <= 1, breaks == 1
	}
	return breaks == 0, r == rowOfCells && bytes.ContainsAny(separators, ";\t|")
}

// noValue matches what programs write where they have no number.
var noValue = regexp.MustCompile(`(?i)^[\s"]*(nan|[-+]?inf(inity)?|n/?a|null|none|nil|#n/a|#[a-z/0]+[!?])$`)

// maxNoValue is longer than any match of noValue, with its indent.
const maxNoValue = 40

// isPlaceholder recognises what programs and people write for a missing number.
func isPlaceholder(b []byte) bool {
	return len(b) <= maxNoValue && (isQuestionMarks(b) || noValue.Match(b))
}

func isQuestionMarks(b []byte) bool { return len(b) > 0 && len(bytes.Trim(b, "?")) == 0 }

// StandsForNumber reports whether a cell is no heading, though it has no digit: it
// marks a missing value, or may be a number that could not be decoded.
func StandsForNumber(cell []byte) bool { return isPlaceholder(cell) || isGarbledNumber(cell) }
