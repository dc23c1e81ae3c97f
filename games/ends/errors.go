package ends

import (
	"fmt"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/internal/text"
)

// Causes of a [games.InputError] that sets Piece and Line.
const (
	NotInteger   games.Cause = "not_integer"   // a word or a fraction among the numbers
	OutOfRange   games.Cause = "out_of_range"  // a number beyond ±MaxNumber
	Grouping     games.Cause = "grouping"      // a mark that may or may not split two numbers
	Ellipsis     games.Cause = "ellipsis"      // numbers are left out
	EmptyItem    games.Cause = "empty_item"    // two commas with nothing between them
	SeveralLists games.Cause = "several_lists" // numbers apart from the row
	Columns      games.Cause = "columns"       // several columns and several rows
	Unbalanced   games.Cause = "unbalanced"    // a bracket without its partner
	LongToken    games.Cause = "long_token"    // far too long to be a number or a word
)

// Causes that set Limit, or no fact at all.
const (
	TooMany   games.Cause = "too_many"   // more than Limit numbers
	TooLarge  games.Cause = "too_large"  // more than Limit megabytes
	TooDeep   games.Cause = "too_deep"   // more than Limit open brackets
	BadLength games.Cause = "bad_length" // Got is outside MinDeal to MaxDeal
	NoNumbers games.Cause = "no_numbers"
	NotText   games.Cause = "not_text"
	Overflow  games.Cause = "overflow"
)

func refusal(cause games.Cause, piece string, line int) *games.InputError {
	piece = text.Excerpt(piece)
	var english string
	switch cause {
	case NotInteger:
		english = fmt.Sprintf("%q is not a whole number", piece)
	case OutOfRange:
		english = fmt.Sprintf("%q is past the limit: a number must be within ±10^12", piece)
	case Grouping:
		english = fmt.Sprintf("%q is ambiguous: it may hold a thousands separator or a decimal mark; write plain digits, with one kind of separator", piece)
	case Ellipsis:
		english = fmt.Sprintf("%q stands for numbers that are not given; write them all out", piece)
	case EmptyItem:
		english = fmt.Sprintf("a number is missing in %q", piece)
	case SeveralLists:
		english = fmt.Sprintf("there is more than one list: %q stands apart from the rest; give just one", piece)
	case Columns:
		english = fmt.Sprintf("%q is part of a table with several columns and rows, which is ambiguous; give one row or one column", piece)
	case Unbalanced:
		english = fmt.Sprintf("a bracket at %q has no partner, so the list may be cut off", piece)
	case LongToken:
		english = fmt.Sprintf("%q is too long to be a number", piece)
	case NotText:
		english = "this is not a text file; save it as CSV or plain text"
	case Overflow:
		english = "the sums of this row do not fit in 64 bits"
	default:
		english = "there are no numbers; give a row such as [1, 5, 233, 7]"
	}
	if line > 0 {
		english = fmt.Sprintf("line %d: %s", line, english)
	}
	return &games.InputError{Cause: cause, Piece: piece, Line: line, English: english}
}

func pastLimit(cause games.Cause, limit int64) *games.InputError {
	format := "the row is past the limit of %d numbers"
	switch cause {
	case TooLarge:
		format = "the input is past the limit of %d MB"
	case TooDeep:
		format = "the brackets are nested past the limit of %d levels"
	}
	return &games.InputError{Cause: cause, Limit: limit, English: fmt.Sprintf(format, limit)}
}

func badLength(length int) *games.InputError {
	return &games.InputError{
		Cause: BadLength, Got: int64(length), Limit: MaxDeal,
		English: fmt.Sprintf("a dealt row has %d to %d numbers, not %d", MinDeal, MaxDeal, length),
	}
}
