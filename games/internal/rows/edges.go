package rows

import (
	"bytes"
	"regexp"
)

// noValue matches what programs write where they have no number. It is no header.
var noValue = regexp.MustCompile(`(?i)^[\s"]*(nan|[-+]?inf(inity)?|n/?a|null|none|nil|#n/a|#[a-z/0]+[!?])$`)

// checkEdges refuses a bare row if what stands next to it looks more like one
// of its items than like a sentence, a label or a heading.
func (s *splitter) checkEdges(row *run) error {
	before, after := row.before, row.after
	if before.kind == opener && after.kind == endOfText || after.kind == closer && row.depth == 0 {
		return s.doc.refuse(Unbalanced, s.lineAround(row.end))
	}
	for _, t := range []token{before, after} {
		if (t.line == row.firstLine || t.line == row.lastLine) && isUndecodable(s.src[t.start:t.end]) {
			return s.doc.refuse(NotUTF8, span{t.start, t.end})
		}
	}
	if before.isWord() && (row.leadWords == 1 || row.depth > 0 && row.lines < row.lastLine-row.firstLine+1) {
		return s.doc.refuse(NotInteger, span{before.start, before.end})
	}
	if before.kind != endOfText {
		cell := span{s.lineAround(before.start).start, before.end}
		cell.start += bytes.LastIndexAny(s.src[cell.start:before.start], ",;[({") + 1
		if row.commaBefore && row.hasCommas() && before.line == row.firstLine || noValue.Match(s.src[max(cell.start, cell.end-maxLabel):cell.end]) {
			return s.doc.refuse(NotInteger, cell)
		}
	}
	rest := s.src[after.start:s.lineAround(after.start).end]
	sentence := after.kind == phrase || len(bytes.Fields(rest[:min(len(rest), maxToken)])) > 1
	var stray bool
	switch {
	case before.kind == opener:
		stray = true
	case after.kind == symbol || after.isWord() && after.line == row.lastLine:
		listed := row.commaAfter && row.hasCommas() && (!sentence || !bytes.Contains(rest, []byte("?")))
		stray = listed || after.isWord() && (row.lines > 1 || !sentence && row.leadWords < 2)
	case after.isWord():
		stray = !sentence && s.at(after.end) != ':'
	}
	if stray {
		return s.doc.refuse(NotInteger, span{after.start, after.end})
	}
	return nil
}
