package rows

import (
	"bytes"
)

// checkEdges refuses a bare row if what stands next to it looks more like one
// of its items than like a sentence, a label or a heading.
func (s *splitter) checkEdges(row *run) error {
	neverClosed := row.before.kind == opener && row.after.kind == endOfText
	neverOpened := row.after.kind == closer && row.depth == 0
	if neverClosed || neverOpened {
		return s.doc.refuse(Unbalanced, s.lineAround(row.end))
	}
	for _, t := range []token{row.before, row.after} {
		sharesLine := t.line == row.firstLine || t.line == row.lastLine
		if sharesLine && isUndecodable(t.of(s.src)) {
			return s.doc.refuse(NotUTF8, t.span)
		}
	}
	if bad := s.badItemBefore(row); !bad.isEmpty() {
		return s.doc.refuse(NotInteger, bad)
	}
	if s.hasBadItemAfter(row) {
		return s.doc.refuse(NotInteger, row.after.span)
	}
	return nil
}

// badItemBefore returns what stands before a row, if that was meant as its first item.
func (s *splitter) badItemBefore(row *run) span {
	before := row.before
	if before.kind == endOfText {
		return span{}
	}
	wrapsInBrackets := row.depth > 0 && row.lines < row.lastLine-row.firstLine+1
	if before.isWord() && (row.leadWords == 1 || wrapsInBrackets) {
		return before.span
	}

	cell := span{s.lineAround(before.start).start, before.end}
	cell.start += bytes.LastIndexAny(s.src[cell.start:before.start], ",;"+openerChars) + 1
	isListed := row.commaBefore && row.hasCommas() && before.line == row.firstLine
	if isListed || noValue.Match(s.src[max(cell.start, cell.end-maxNoValue):cell.end]) {
		return cell
	}
	return span{}
}

// hasBadItemAfter reports whether what follows a row was meant as its next item.
func (s *splitter) hasBadItemAfter(row *run) bool {
	after := row.after
	rest := s.src[after.start:s.lineAround(after.start).end]
	startsSentence := after.kind == phrase || len(bytes.Fields(rest[:min(len(rest), maxToken)])) > 1
	startsQuestion := startsSentence && bytes.Contains(rest, []byte("?"))
	isListed := row.commaAfter && row.hasCommas() && !startsQuestion

	switch {
	case row.before.kind == opener: // the list goes on, or its bracket would close here
		return true
	case after.kind == symbol:
		return isListed
	case row.hasWordAfter():
		inSentence := startsSentence || row.leadWords >= 2
		return isListed || row.lines > 1 || !inSentence
	case after.isWord(): // on a later line
		return !startsSentence && s.at(after.end) != ':'
	default:
		return false
	}
}
