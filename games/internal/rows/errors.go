package rows

import (
	"errors"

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
	return &games.InputError{Cause: cause, Piece: Excerpt(piece), Line: line}
}

// PastLimit refuses a text for its size.
func PastLimit(cause games.Cause, limit int64) *games.InputError {
	return &games.InputError{Cause: cause, Limit: limit}
}

// InCase names the case, counting from 1, and the line that a refusal is about.
func InCase(number, line int, err error) error {
	e, ok := errors.AsType[*games.InputError](err)
	if !ok {
		return err
	}
	if e.Line == 0 {
		e.Line = line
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
