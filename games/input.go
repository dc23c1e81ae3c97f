package games

import (
	"fmt"
	"strconv"
)

// MaxInputBytes is the size of the largest text that any game's reader takes.
const MaxInputBytes = 20 << 20 // 20 MB

// A Cause says why input was refused. Each game lists its own, and their
// values never change, so they can key a message catalogue.
type Cause string

// An InputError refuses a set-up, or text that was to be read as one. It
// carries its facts so that any language can word it; each Cause says which
// of them it sets.
type InputError struct {
	Cause Cause
	Piece string // the offending text, shortened and on one line
	Line  int    // where Piece stands, counting from 1; 0 in text of one line
	Got   int64  // the amount that broke a limit
	Limit int64  // that limit
}

// Error gives the cause and its facts, as in `line 2: not_integer "1.5"`. The sentences that
// people read are in the bot's catalogues.
func (e *InputError) Error() string {
	text := string(e.Cause)
	if e.Line > 0 {
		text = fmt.Sprintf("line %d: %s", e.Line, text)
	}
	if e.Piece != "" {
		text += " " + strconv.Quote(e.Piece)
	}
	if e.Got != 0 {
		text += fmt.Sprint(", got ", e.Got)
	}
	if e.Limit != 0 {
		text += fmt.Sprint(", limit ", e.Limit)
	}
	return text
}

// A CaseError refuses one of a text's several cases.
type CaseError struct {
	Case int         // counting from 1
	Err  *InputError // with its Line set
}

func (e *CaseError) Error() string { return "case " + strconv.Itoa(e.Case) + ", " + e.Err.Error() }

// Unwrap returns e.Err.
func (e *CaseError) Unwrap() error { return e.Err }
