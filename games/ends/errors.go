package ends

import (
	"fmt"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/internal/rows"
)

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
	return &games.InputError{
		Cause: BadLength, Got: int64(length), Limit: MaxDeal,
		English: fmt.Sprintf("a dealt row has %d to %d numbers, not %d", MinDeal, MaxDeal, length),
	}
}
