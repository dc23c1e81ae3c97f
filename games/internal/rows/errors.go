package rows

import (
	"errors"
	"fmt"

	"github.com/sente-bot/sente/games"
)

// The causes of a refusal, which package ends documents.
const (
	NotInteger   games.Cause = "not_integer"
	OutOfRange   games.Cause = "out_of_range"
	Grouping     games.Cause = "grouping"
	Ellipsis     games.Cause = "ellipsis"
	EmptyItem    games.Cause = "empty_item"
	SeveralLists games.Cause = "several_lists"
	Columns      games.Cause = "columns"
	Unbalanced   games.Cause = "unbalanced"
	LongToken    games.Cause = "long_token"
	TooMany      games.Cause = "too_many"
	TooLarge     games.Cause = "too_large"
	TooDeep      games.Cause = "too_deep"
	NoNumbers    games.Cause = "no_numbers"
	NotText      games.Cause = "not_text"
	Overflow     games.Cause = "overflow"
	NotUTF8      games.Cause = "not_utf8"
	Prose        games.Cause = "prose"
	MixedUnits   games.Cause = "mixed_units"
	BadCount     games.Cause = "bad_count"
	TooManyCases games.Cause = "too_many_cases"
	TooMuchText  games.Cause = "too_much_text"
	Hyphens      games.Cause = "hyphens"
	NotRow       games.Cause = "not_row"
)

// Refusal quotes a piece of the text, on a line that counts from 1.
func Refusal(cause games.Cause, piece string, line int) *games.InputError {
	piece = Excerpt(piece)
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
		english = fmt.Sprintf("%q is part of a table in which no one column or row is the numbers; give just that one, or put each case in brackets", piece)
	case Unbalanced:
		english = fmt.Sprintf("a bracket at %q has no partner, so the list may be cut off", piece)
	case LongToken:
		english = fmt.Sprintf("%q is too long to be a number", piece)
	case NotText:
		english = "this is not a UTF-8 text file; save it as CSV or plain text, in UTF-8"
	case NotUTF8:
		english = fmt.Sprintf("%q has bytes that are not UTF-8, and may be part of a number; save the file as UTF-8", piece)
	case Prose:
		english = fmt.Sprintf("the words in %q break up the numbers, so it is unclear which are the row; give just the row", piece)
	case MixedUnits:
		english = fmt.Sprintf("the unit of %q is not on every number; use one unit throughout, or none", piece)
	case BadCount:
		english = fmt.Sprintf("%q is not the count of what follows it; correct the count, or give the numbers without it", piece)
	case Hyphens:
		english = fmt.Sprintf("the hyphens in %q may be minus signs; put commas between the numbers", piece)
	case NotRow:
		english = fmt.Sprintf("the numbers in %q are a size or the arguments of a call, not a row; write the row out", piece)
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

// PastLimit refuses a text for its size.
func PastLimit(cause games.Cause, limit int64) *games.InputError {
	format := "the input is past the limit of %d numbers"
	switch cause {
	case TooLarge:
		format = "the input is past the limit of %d MB"
	case TooManyCases:
		format = "the input is past the limit of %d cases"
	case TooMuchText:
		format = "the input has too much besides its numbers, past the limit of %d words or cells; give just the numbers"
	case TooDeep:
		format = "the brackets are nested past the limit of %d levels"
	}
	return &games.InputError{Cause: cause, Limit: limit, English: fmt.Sprintf(format, limit)}
}

// InCase names the case, counting from 1, and the line that a refusal is about.
func InCase(number, line int, err error) error {
	e, ok := errors.AsType[*games.InputError](err)
	if !ok {
		return err
	}
	if e.Line == 0 {
		e.Line = line
		e.English = fmt.Sprintf("line %d: %s", line, e.English)
	}
	return &games.CaseError{Case: number, Err: e}
}

func causeOf(err error) games.Cause {
	if e, ok := errors.AsType[*games.InputError](err); ok {
		return e.Cause
	}
	return ""
}

func isPastLimit(err error) bool {
	e, ok := errors.AsType[*games.InputError](err)
	return ok && e.Limit > 0
}

func isInCase(err error) bool {
	_, ok := errors.AsType[*games.CaseError](err)
	return ok
}
