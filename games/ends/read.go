package ends

import (
	"io"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/internal/rows"
)

// The limits of [ReadCases].
const (
	MaxNumber = rows.MaxNumber // 10^12, in magnitude
	MaxCount  = rows.MaxCount  // a million
	MaxBytes  = rows.MaxBytes  // 20 MB
)

// MaxCases is how many cases [ReadCases] takes, with [MaxCount] numbers in all.
const MaxCases = rows.MaxCases // 100,000

// An Input is the rows of a text, and what a person should be told about how it was read.
type Input struct {
	// Rows has each case's row, in order. There is at least one.
	Rows [][]int64
	// Counted is set if counts were given, and left out.
	Counted bool
	// MaybeCount is set if the first number of an only row was kept, but looks like a count.
	// It is never set for a row in brackets.
	MaybeCount bool
	// Ignored quotes the headings and other numbers that were left out, with "; "
	// between them. It quotes up to four, and counts the rest, as in "… (+3)".
	Ignored string
	// Table says which part of a table was taken, if the text is one.
	Table Part
}

// A Part is a column or a row of a table. The zero value is none.
type Part struct {
	Column, Row int    // one of them counts from 1, and the other is 0
	Label       string // its heading, if it has one
}

// ReadOptions settle what a text leaves in doubt.
type ReadOptions struct {
	// Counted says that a row's first number is its count.
	Counted bool
}

// ReadCases finds the rows of integers in text as people paste or save it: bare or in
// brackets, in code, prose or a sample, as a row or a column. Where the text is ambiguous or
// past a limit, it fails with a [*games.InputError], or a [*games.CaseError] that names the case.
func ReadCases(r io.Reader, opts ReadOptions) (Input, error) {
	in, err := rows.Read(r, opts.Counted)
	if err != nil {
		return Input{}, err
	}
	return Input{Rows: in.Rows, Counted: in.Counted, MaybeCount: in.MaybeCount, Ignored: in.Ignored, Table: Part(in.Table)}, nil
}

// Causes of a [games.InputError] that sets Piece and Line.
const (
	NotInteger   = rows.NotInteger   // a word or a fraction among the numbers
	OutOfRange   = rows.OutOfRange   // a number beyond ±MaxNumber
	Grouping     = rows.Grouping     // a mark that may or may not split two numbers
	Ellipsis     = rows.Ellipsis     // numbers are left out
	EmptyItem    = rows.EmptyItem    // an empty cell
	SeveralLists = rows.SeveralLists // numbers apart from the row
	Columns      = rows.Columns      // a table with no one column or row of numbers
	Unbalanced   = rows.Unbalanced   // a bracket without its partner
	LongToken    = rows.LongToken    // far too long to be a number or a word
	NotUTF8      = rows.NotUTF8      // undecodable bytes that may be part of a number
	Prose        = rows.Prose        // words between the numbers
	MixedUnits   = rows.MixedUnits   // a unit that only some numbers have
	BadCount     = rows.BadCount     // a count that does not match what follows it
	Hyphens      = rows.Hyphens      // numbers joined by what may be minus signs
	NotRow       = rows.NotRow       // code whose numbers are a size or a call's arguments
)

// Causes that set Limit, or no fact at all.
const (
	TooMany                  = rows.TooMany      // more than Limit numbers
	TooLarge                 = rows.TooLarge     // more than Limit megabytes
	TooDeep                  = rows.TooDeep      // more than Limit open brackets
	TooManyCases             = rows.TooManyCases // more than Limit cases
	TooMuchText              = rows.TooMuchText  // more than Limit words or cells
	BadLength    games.Cause = "bad_length"      // Got is outside MinDeal to MaxDeal
	NoNumbers                = rows.NoNumbers
	NotText                  = rows.NotText
	Overflow                 = rows.Overflow
)

func badLength(length int) *games.InputError {
	return &games.InputError{Cause: BadLength, Got: int64(length), Limit: MaxDeal}
}
