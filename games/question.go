package games

import (
	"slices"
	"strconv"
	"strings"
)

// An As names a way to read a text that has several. Two may be joined by a comma, as in "column-2,no-total".
type As string

// The readings. [AsColumn] makes one more.
const (
	AsPlain    As = "plain"     // every number is played
	AsCounted  As = "counted"   // counts are left out, and the numbering of card games
	AsCases    As = "cases"     // with AsCounted, where that fits in two ways: the first number counts the cases
	AsNoCases  As = "no-cases"  // likewise: it counts the first row
	AsLines    As = "lines"     // each line is a case
	AsNoTotal  As = "no-total"  // a total or a result is left out
	AsNoHeader As = "no-header" // the first number, such as a year, is part of a header
	AsNoWinner As = "no-winner" // the A that ends each game of cards names its winner, and is no ace
)

// AsColumn names the reading that takes one column of a table, counting from 1.
func AsColumn(n int) As { return As("column-" + strconv.Itoa(n)) }

// And returns the name of both readings together.
func (a As) And(other As) As { return As(strings.Trim(string(a+","+other), ",")) }

// Parts returns the names that are joined in a.
func (a As) Parts() (parts []As) {
	for part := range strings.FieldsFuncSeq(string(a), func(r rune) bool { return r == ',' }) {
		parts = append(parts, As(part))
	}
	return parts
}

// Has reports whether a name is part of a.
func (a As) Has(name As) bool { return slices.Contains(a.Parts(), name) }

// Column returns the column that a names, or 0.
func (a As) Column() int {
	for _, part := range a.Parts() {
		if n, err := strconv.Atoi(strings.TrimPrefix(string(part), "column-")); err == nil && n > 0 && part == AsColumn(n) {
			return n
		}
	}
	return 0
}

// Valid reports whether each part of a names a reading.
func (a As) Valid() bool {
	known := []As{AsPlain, AsCounted, AsCases, AsNoCases, AsLines, AsNoTotal, AsNoHeader, AsNoWinner}
	return !slices.ContainsFunc(a.Parts(), func(part As) bool { return part.Column() == 0 && !slices.Contains(known, part) })
}

// Ambiguous is the cause of a [Question].
const Ambiguous Cause = "ambiguous"

// A Question is the error for a text that has several readings. To answer it, read the text again as one of them.
type Question struct{ Readings []Reading }

// A Reading is enough of one way to read a text for a person to know it by.
type Reading struct {
	As    As
	Label string  // a column's heading
	Cases int     // how many rows or histories it has
	Count int     // how many numbers the first of them has
	First []int64 // the first few of those
	Last  int64
}

// Add offers a reading.
func (q *Question) Add(as As, label string, rows [][]int64) {
	const shown = 8
	row := rows[0]
	q.Readings = append(q.Readings, Reading{
		As: as, Label: label, Cases: len(rows), Count: len(row),
		First: slices.Clone(row[:min(len(row), shown)]), Last: row[len(row)-1],
	})
}

func (q *Question) Error() string {
	text := string(Ambiguous) + ":"
	for _, r := range q.Readings {
		text += " " + string(r.As)
	}
	return text
}

// Unwrap makes a question an [InputError] too, for a caller that cannot ask.
func (q *Question) Unwrap() error { return &InputError{Cause: Ambiguous} }
