package rows

import (
	"bytes"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/internal/text"
)

// A document is a text being read.
type document struct {
	src     []byte // with spaces for what is no part of any row
	plain   []byte // as it was given, to quote from
	counted bool   // the caller says that each row starts with its count

	largeTable bool // one has been cut into cells
}

func (d *document) whole() span { return span{0, len(d.src)} }

// refuse quotes a piece, and names its line if there are several.
func (d *document) refuse(cause games.Cause, at span) error {
	line := 0
	if bytes.ContainsAny(bytes.TrimSpace(d.plain), "\r\n") {
		line = d.lineOf(at.start)
	}
	switch piece := d.plain[at.start:at.end]; {
	case cause == NotInteger && bytes.Contains(piece, []byte(text.Lost)):
		cause = NotUTF8
	case cause == NotInteger && isConjunction(piece):
		cause, at = Prose, lineAround(d.plain, at.start)
	}
	return Refusal(cause, d.quote(at), line)
}

func (d *document) quote(at span) string {
	return text.Excerpt(string(d.plain[at.start:min(at.end, at.start+200)]))
}

func (d *document) lineOf(pos int) int {
	head := d.plain[:pos]
	return 1 + max(bytes.Count(head, []byte("\n")), bytes.Count(head, []byte("\r")))
}
