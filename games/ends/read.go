package ends

import (
	"io"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/internal/rows"
)

// The limits of [ReadCases].
const (
	MaxNumber = rows.MaxNumber      // 10^12, in magnitude
	MaxCount  = rows.MaxCount       // a million
	MaxBytes  = games.MaxInputBytes // 20 MB
)

// MaxCases is how many cases [ReadCases] takes, with [MaxCount] numbers in all.
const MaxCases = rows.MaxCases // 100,000

// An Input is the rows of a text, and what a person should be told about how it was read.
type Input struct {
	// Rows has each case's row, in order. There is at least one.
	Rows [][]int64
	// Counted is set if counts were given, and left out.
	Counted bool
	// Ignored quotes the headings and other numbers that were left out, with "; "
	// between them. It quotes up to four, and counts the rest, as in "… (+3)".
	Ignored string
	// Table says which part of a table was taken, if the text is one.
	Table Part
}

// A Part is a column of a table. The zero value is none.
type Part struct {
	Column int    // counting from 1
	Label  string // its heading, if it has one
}

// ReadOptions settle what a text leaves in doubt.
type ReadOptions struct {
	// As names a reading, as a [games.Question] does.
	As games.As
	// Counted is short for [games.AsCounted].
	Counted bool
}

// ReadCases finds the rows of integers in text as people paste or save it: bare or in
// brackets, in code, prose or a sample, as a row or a column. Where the text has several readings,
// it fails with a [*games.Question]. Where it has none, it fails with a [*games.InputError], or a
// [*games.CaseError] that names the case.
func ReadCases(r io.Reader, opts ReadOptions) (Input, error) {
	if opts.Counted {
		opts.As = opts.As.And(games.AsCounted)
	}
	in, err := rows.Read(r, opts.As)
	if err != nil {
		return Input{}, err
	}
	return Input{Rows: in.Rows, Counted: in.Counted, Ignored: in.Ignored, Table: Part(in.Table)}, nil
}

// Causes of a [games.InputError] that sets Piece and Line.
const (
	NotInteger   = rows.NotInteger   // a word or a fraction among the numbers
	OutOfRange   = rows.OutOfRange   // a number beyond ±MaxNumber
	Grouping     = rows.Grouping     // a mark that may or may not split two numbers
	DecimalComma = rows.DecimalComma // a comma that may mark a fraction
	NoReading    = rows.NoReading    // a column that was asked for, and has no numbers
	Ellipsis     = rows.Ellipsis     // numbers are left out
	EmptyItem    = rows.EmptyItem    // an empty cell
	SeveralLists = rows.SeveralLists // numbers apart from the row
	Unbalanced   = rows.Unbalanced   // a bracket without its partner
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
	TooManyCases             = rows.TooManyCases // more than Limit cases
	TooMuchText              = rows.TooMuchText  // more than Limit words or cells
	BadLength    games.Cause = "bad_length"      // Got is outside MinDeal to MaxDeal
	NoNumbers                = rows.NoNumbers
	Workbook                 = rows.Workbook // a spreadsheet's own format
	NotText                  = rows.NotText
	Overflow                 = rows.Overflow
)

func badLength(length int) *games.InputError {
	return &games.InputError{Cause: BadLength, Got: int64(length), Limit: MaxDeal}
}
