package view

import (
	"errors"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
)

// InputError says what was wrong with a user's input, and what to do instead. For
// any other error it says nothing.
func InputError(p *locale.Printer, err error) string {
	e, ok := errors.AsType[*games.InputError](err)
	if !ok {
		return ""
	}
	// This is the one message ID that is made from parts. A cause is itself a stable name,
	// which any game may add to, and is its key in the catalogues' section [input].
	facts := locale.Args{"Piece": locale.Quote(e.Piece), "Got": locale.Int(e.Got), "Limit": locale.Int(e.Limit)}
	text := p.T("input."+string(e.Cause), facts)
	if e.Line > 0 {
		text = p.T("input.at_line", locale.Args{"N": locale.Int(e.Line), "Error": text})
	}
	if inCase, ok := errors.AsType[*games.CaseError](err); ok {
		text = p.T("answer.case", locale.Args{"N": locale.Int(inCase.Case), "Verdict": text})
	}
	return text
}
