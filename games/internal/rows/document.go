package rows

import (
	"bytes"
	"io"
	"regexp"

	"github.com/sente-bot/sente/games"
)

// A document is a text being read.
type document struct {
	src   []byte // with spaces for what is no part of any row
	plain []byte // as it was given, to quote from

	hasCounts     bool // the caller says that each row starts with its count
	strayMarker   span // blanked as numbering, though no list bears that out
	hasLargeTable bool // one has been cut into cells, which is too slow to do twice
}

func open(r io.Reader) (*document, error) {
	plain, err := Text(r)
	if err != nil {
		return nil, err
	}
	src, stray := blankNumbering(plain)
	return &document{src: src, plain: plain, strayMarker: stray}, nil
}

func (d *document) whole() span { return span{0, len(d.src)} }

// refuse quotes a piece, and names its line if there are several. For a piece that
// is not an integer, it gives a more exact cause if there is one.
func (d *document) refuse(cause games.Cause, at span) error {
	line := 0
	if bytes.ContainsAny(bytes.TrimSpace(d.plain), "\r\n") {
		line = d.lineOf(at.start)
	}
	if cause == NotInteger {
		switch piece := at.of(d.plain); {
		case bytes.Contains(piece, []byte(Lost)):
			cause = NotUTF8
		case isConjunction(piece):
			cause, at = Prose, lineAround(d.plain, at.start)
		case isHyphenatedRow(piece):
			cause = Hyphens
		}
	}
	return Refusal(cause, d.quote(at), line)
}

var (
	hyphenatedNumbers = regexp.MustCompile(`^-?\d+(--?\d+){2,}$`)
	hyphenatedDate    = regexp.MustCompile(`^(\d{4}-\d\d?-\d\d?|\d\d?-\d\d?-\d{4})$`)
)

// isHyphenatedRow recognises 3-5-1, in which the 5 and the 1 may be negative.
func isHyphenatedRow(piece []byte) bool {
	return len(piece) <= maxToken && hyphenatedNumbers.Match(piece) && !hyphenatedDate.Match(piece)
}

// quote returns the start of a piece, as it was given.
func (d *document) quote(at span) string {
	const enoughForExcerpt = 200 // bytes
	at.end = min(at.end, at.start+enoughForExcerpt)
	return Excerpt(string(at.of(d.plain)))
}

// lineOf returns the line that holds a position, counting from 1.
func (d *document) lineOf(pos int) int { return 1 + countBreaks(d.plain[:pos]) }
