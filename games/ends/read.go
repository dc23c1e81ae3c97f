package ends

import (
	"io"

	"github.com/sente-bot/sente/games/internal/rows"
)

// The limits of [Read].
const (
	MaxNumber = rows.MaxNumber // 10^12, in magnitude
	MaxCount  = rows.MaxCount  // a million
	MaxBytes  = rows.MaxBytes  // 20 MB
)

// A Reading is a row, and what a person should be told about how it was read.
type Reading struct {
	Numbers []int64
	// Counted is set if a first line gave the count and was left out.
	Counted bool
	// MaybeCount is set if the first number was kept, but looks like a count.
	MaybeCount bool
	// Ignored quotes what was left out, as in an [Input], and the
	// heading of the column or row that was taken from a table.
	Ignored string
}

// Read finds the row of integers in text as people paste or save it: bare or
// in brackets, in code, prose, a sample or console output, as a row or a column,
// in UTF-8 or in UTF-16 with a byte-order mark. Where the text is ambiguous, has
// several cases, or is past a limit, it fails with a [*games.InputError] rather
// than guess.
func Read(r io.Reader) (Reading, error) {
	in, err := rows.ReadOne(r)
	if err != nil {
		return Reading{}, err
	}
	return Reading{Numbers: in.Rows[0], Counted: in.Counted, MaybeCount: in.MaybeCount, Ignored: in.Ignored}, nil
}

// CheckSize refuses a file of this many bytes if [Read] would, so that it need
// not be fetched first.
func CheckSize(size int64) error { return rows.CheckSize(size) }
