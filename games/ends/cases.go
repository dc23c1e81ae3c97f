package ends

import (
	"io"

	"github.com/sente-bot/sente/games/internal/rows"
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

// ReadCases is [Read] for a text that may hold several cases. A bad one is named
// by a [*games.CaseError].
func ReadCases(r io.Reader, opts ReadOptions) (Input, error) {
	in, err := rows.Read(r, opts.Counted)
	if err != nil {
		return Input{}, err
	}
	return Input{Rows: in.Rows, Counted: in.Counted, MaybeCount: in.MaybeCount, Ignored: in.Ignored, Table: Part(in.Table)}, nil
}
