// Package rows finds rows of whole numbers in text, as people paste or save it. It never guesses.
//
// The text is split once, into lines, and those into samples. Each sample is read by its
// brackets if it has any lists, and else as a table, of which a column and a single line are
// special cases. A rule returns every reading that fits, and [Read] then answers, asks or
// refuses. Words that have a meaning are listed in words.go.
package rows

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/sente-bot/sente/games"
)

// The limits of [Read].
const (
	MaxNumber = 1_000_000_000_000 // in magnitude
	MaxCount  = 1_000_000
	MaxCases  = 100_000

	maxItems = MaxCount + MaxCases + 1000 // numbers or lines: the rows, their counts and some titles
	maxCells = 2_500_000
)

// A Part is a column of a table, counting from 1, and its heading.
type Part struct {
	Column int
	Label  string
}

// A Reading is one way to take a text. Package ends documents its exported fields.
type Reading struct {
	Ignored string
	as      games.As
	Rows    [][]int64
	Counted bool
	Table   Part
	left    []Line // what it leaves out
	// inDoubt makes it a question even by itself: it has a rival that could not be read.
	inDoubt bool
}

// Read returns the rows of a text, a [*games.Question] or a refusal. The caller may settle a question with as.
func Read(r io.Reader, as games.As) (Reading, error) {
	text, err := Decode(r)
	if err != nil {
		return Reading{}, err
	}
	each, left, err := readSamples(&text, as)
	if err != nil {
		return Reading{}, text.AsTyped(err)
	}

	// A sample that can only be counted settles the doubt about the others.
	areCounted := slices.ContainsFunc(each, func(readings []Reading) bool { return len(readings) == 1 && readings[0].Counted })
	var in Reading
	for _, readings := range each {
		if i := slices.IndexFunc(readings, func(r Reading) bool { return r.Counted }); i >= 0 && areCounted {
			readings = readings[i : i+1]
		}
		only := readings[0]
		if len(readings) > 1 || only.inDoubt && as == "" {
			return Reading{}, text.question(readings)
		}
		in.Rows = append(in.Rows, only.Rows...)
		in.Counted = in.Counted || only.Counted
		in.Table = only.Table
		left = slices.Concat(only.left[:min(len(only.left), maxSearched)], left[:min(len(left), maxSearched)])
	}
	in.Ignored = text.note(left)
	in.Table.Label = text.quote(in.Table.Label)
	return in, checkLimits(in.Rows)
}

// readSamples returns the readings of each sample, and the numbers that are in none.
func readSamples(text *Text, as games.As) (each [][]Reading, left []Line, err error) {
	if readings := readBare(text.typed, as); readings != nil {
		readings, err = narrow(readings, as)
		return [][]Reading{readings}, nil, err
	}
	lines, err := text.Lines()
	if err != nil {
		return nil, nil, err
	}

	samples, left := Samples(lines)
	for i, sample := range samples {
		readings, err := readBrackets(sample, as)
		if readings == nil && err == nil {
			readings, err = readTable(sample, as)
		}
		if err == nil {
			readings, err = narrow(readings, as)
		}
		if err != nil {
			return nil, nil, inCase(i, len(samples), err)
		}
		each = append(each, readings)
	}
	return each, left, nil
}

// narrow keeps the readings that the caller has named, and that are within the limits. To ask
// for no total where there is none does no harm, but a count or a column must be there.
func narrow(readings []Reading, as games.As) ([]Reading, error) {
	for _, name := range as.Parts() {
		named := slices.DeleteFunc(slices.Clone(readings), func(r Reading) bool { return !r.as.Has(name) })
		switch {
		case len(named) > 0:
			readings = named
		case name == games.AsCounted:
			return nil, Refusal(BadCount, fmt.Sprint(readings[0].Rows[0][0]), 0)
		case name.Column() > 0:
			return nil, Refusal(NoReading, string(name), 0)
		}
	}
	pastLimit := checkLimits(readings[0].Rows)
	readings = slices.DeleteFunc(readings,
		func(r Reading) bool { return checkLimits(r.Rows) != nil || pastLimit != nil && !r.Counted })
	if len(readings) == 0 {
		return nil, pastLimit
	}
	return readings, nil
}

func checkLimits(rows [][]int64) error {
	if len(rows) > MaxCases {
		return PastLimit(TooManyCases, MaxCases)
	}
	count := 0
	for _, row := range rows {
		if count += len(row); count > MaxCount {
			return PastLimit(TooMany, MaxCount)
		}
	}
	return nil
}

func (t *Text) question(readings []Reading) error {
	var question games.Question
	for _, r := range readings {
		question.Add(r.as, t.quote(r.Table.Label), r.Rows)
	}
	return &question
}

// The causes of a refusal, which package ends documents.
const (
	NotInteger   games.Cause = "not_integer"
	OutOfRange   games.Cause = "out_of_range"
	Grouping     games.Cause = "grouping"
	DecimalComma games.Cause = "decimal_comma"
	Ellipsis     games.Cause = "ellipsis"
	EmptyItem    games.Cause = "empty_item"
	SeveralLists games.Cause = "several_lists"
	Unbalanced   games.Cause = "unbalanced"
	TooMany      games.Cause = "too_many"
	TooLarge     games.Cause = "too_large"
	NoNumbers    games.Cause = "no_numbers"
	NotText      games.Cause = "not_text"
	Workbook     games.Cause = "workbook"
	Overflow     games.Cause = "overflow"
	NotUTF8      games.Cause = "not_utf8"
	Prose        games.Cause = "prose"
	MixedUnits   games.Cause = "mixed_units"
	BadCount     games.Cause = "bad_count"
	NoReading    games.Cause = "no_reading"
	TooManyCases games.Cause = "too_many_cases"
	TooMuchText  games.Cause = "too_much_text"
	Hyphens      games.Cause = "hyphens"
	NotRow       games.Cause = "not_row"
)

// Refusal quotes a piece of the text, on a line that counts from 1.
func Refusal(cause games.Cause, piece string, line int) *games.InputError {
	return &games.InputError{Cause: cause, Piece: Excerpt(piece), Line: line}
}

func (l Line) refuse(cause games.Cause) error { return Refusal(cause, l.Text, l.Number) }

// PastLimit refuses a text for its size.
func PastLimit(cause games.Cause, limit int64) *games.InputError {
	return &games.InputError{Cause: cause, Limit: limit}
}

// inCase names the case that a refusal is about, counting from 0, unless it is the only one.
func inCase(i, cases int, err error) error {
	e, ok := errors.AsType[*games.InputError](err)
	if !ok || cases == 1 {
		return err
	}
	return &games.CaseError{Case: i + 1, Err: e}
}

// Excerpt returns s short enough to quote, on one line, and safe to print.
func Excerpt(s string) string {
	const maxExcerpt = 40
	var out []rune
	for _, r := range strings.TrimSpace(s) {
		if len(out) == maxExcerpt {
			return string(out) + "…"
		}
		if !unicode.IsPrint(r) {
			r = ' '
		}
		out = append(out, r)
	}
	return string(out)
}
