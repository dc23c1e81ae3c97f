package rows

import (
	"bytes"
	"iter"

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

func isBreak(c byte) bool { return c == '\n' || c == '\r' }

// lineAround returns the line that holds a position.
func lineAround(src []byte, pos int) span {
	line := span{pos, pos}
	for line.start > 0 && !isBreak(src[line.start-1]) {
		line.start--
	}
	for line.end < len(src) && !isBreak(src[line.end]) {
		line.end++
	}
	return line
}

// isFiller recognises what a blank row of a spreadsheet is made of.
func isFiller(c byte) bool { return c <= ' ' || c == ',' || c == ';' || c == '"' }

// filledLines yields the lines of a piece that are neither blank nor a code fence.
func filledLines(src []byte, piece span) iter.Seq[span] {
	return func(yield func(span) bool) {
		for i := piece.start; i < piece.end; i++ {
			if isFiller(src[i]) {
				continue
			}
			line := lineAround(src[:piece.end], i)
			line.start = max(line.start, piece.start)
			if !isFence(src[i:line.end]) && !yield(line) {
				return
			}
			i = line.end
		}
	}
}

func isFence(line []byte) bool {
	return bytes.HasPrefix(line, []byte("```")) && !bytes.ContainsAny(line, "0123456789")
}

// Lines yields each line that holds something, after its number. It leaves out a
// sample's headings and its output.
func Lines(src []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		number, end := 1, 0
		var begun, inOutput bool
		for line := range filledLines(src, span{0, len(src)}) {
			gap := src[end:line.start]
			number, end = number+max(bytes.Count(gap, []byte("\n")), bytes.Count(gap, []byte("\r"))), line.end
			filled := bytes.Trim(src[line.start:line.end], ",; \t")
			if len(src) <= maxStatement {
				if h := heading.FindIndex(filled); h != nil && h[0] == 0 {
					inOutput, filled = begun && !mentionsInput(filled[:h[1]]), bytes.TrimSpace(filled[h[1]:])
				}
			}
			if inOutput || len(filled) == 0 {
				continue
			}
			if begun = true; !yield(number, filled) {
				return
			}
		}
	}
}

func blank(b []byte) {
	for i := range b {
		b[i] = ' '
	}
}

// byteAt returns a byte of a text, which has a line break beyond each end.
func byteAt(src []byte, i int) byte {
	if i < 0 || i >= len(src) {
		return '\n'
	}
	return src[i]
}

func skipSpaces(src []byte, i int) int {
	for i < len(src) && (src[i] == ' ' || src[i] == '\t' || src[i] == text.Gap) {
		i++
	}
	return i
}
