package rows

import (
	"bytes"
	"cmp"
	"slices"
)

// choose picks the run that is the row, and checks that it has one reading and
// that leaving out all the rest loses nothing.
func (s *splitter) choose() (Input, error) {
	if len(s.runs) == 0 {
		return Input{}, s.noNumbers()
	}
	row := slices.MaxFunc(s.runs, func(a, b *run) int {
		return cmp.Or(cmp.Compare(s.rank(a), s.rank(b)), cmp.Compare(len(a.numbers), len(b.numbers)))
	})
	reading := Input{Rows: [][]int64{row.numbers}, start: row.start}
	for _, other := range s.runs {
		switch {
		case other == row || s.isSize(other, row):
		case other.bracketed() && isRepeat(other, row):
			reading.repeated = true
		case other == s.runs[0] && isCountAbove(other, row):
			reading.Counted = true
		case row.bracketed() && s.isProseBesideList(other, row), !row.bracketed() && isProseBesideBareRow(other, row):
			piece := other.span
			if other.before.isWord() && other.before.line == other.firstLine {
				piece.start = other.before.start // "player 1" is clearer than "1"
			}
			reading.Ignored = cmp.Or(reading.Ignored, s.doc.quote(piece))
		default:
			return Input{}, s.conflict(other, row)
		}
	}
	if len(s.runs) > maxRuns {
		return Input{}, s.doc.refuse(SeveralLists, s.runs[maxRuns].span)
	}
	if row.fault != "" {
		return Input{}, s.doc.refuse(row.fault, row.faultAt)
	}
	if !row.bracketed() {
		if err := s.checkEdges(row); err != nil {
			return Input{}, err
		}
		if err := s.checkEmptyCells(row); err != nil {
			return Input{}, err
		}
		if b := row.before; b.isWord() && b.line < row.firstLine && s.at(b.start-1) != '`' {
			reading.Ignored = cmp.Or(reading.Ignored, s.doc.quote(s.lineAround(b.start)))
		}
	}
	if err := s.checkSeparators(row); err != nil {
		return Input{}, err
	}
	if rest := int64(len(row.numbers) - 1); row.firstLineCount == 1 && rest >= 2 {
		switch {
		case row.lines == 2 && row.numbers[0] == rest:
			reading.Rows[0], reading.Counted = row.numbers[1:], true
		case row.lines == 2 && row.numbers[0] == 1 && startsWithCount(row.numbers[1:]): // a judge's only case
			reading.Rows[0], reading.Counted = row.numbers[2:], true
		default:
			reading.MaybeCount = row.lines == 2 && row.numbers[0] >= 1 // a 1 may count the cases
		}
	}
	return reading, nil
}

// noNumbers quotes the first word, if the text has one.
func (s *splitter) noNumbers() error {
	l := lexer{src: s.src, pos: s.begin}
	for t := l.next(); t.kind != endOfText; t = l.next() {
		if t.isWord() && s.words <= 3 {
			return s.doc.refuse(NotInteger, span{t.start, t.end})
		}
	}
	return Refusal(NoNumbers, "", 0)
}

// rank ranks a run as a candidate for the row.
func (s *splitter) rank(r *run) int {
	switch {
	case len(r.numbers) > 1 && r.bracketed():
		return 4
	case len(r.numbers) > 1:
		return 3
	case r.bracketed() && !s.isSubscript(r):
		return 2
	default:
		return 1
	}
}

// isSubscript recognises the 4 in a[4], in [4]int, and in Jupyter's "In [4]:".
func (s *splitter) isSubscript(r *run) bool {
	return len(r.numbers) == 1 && r.bracketed() && s.src[r.before.start] == '[' &&
		(isAlphanumeric(s.at(r.before.start-1)) || isAlphanumeric(s.at(r.after.end)) ||
			bytes.HasSuffix(s.src[:r.before.start], []byte("In ")) && s.at(r.after.end) == ':')
}

// isSize recognises code that states a list's length: a[4], [i32; 4], (4).
func (s *splitter) isSize(other, row *run) bool {
	return row.bracketed() && other.end < row.start && (s.isSubscript(other) ||
		statesCount(other, row) && other.after.kind == closer && (!other.bracketed() || s.src[other.before.start] == '('))
}

func statesCount(other, row *run) bool {
	return len(other.numbers) == 1 && other.fault == "" && other.numbers[0] == int64(len(row.numbers))
}

func isRepeat(other, row *run) bool {
	return len(row.numbers) > 1 && other.fault == "" && slices.Equal(other.numbers, row.numbers)
}

func isCountAbove(other, row *run) bool {
	return statesCount(other, row) && len(row.numbers) >= 2 && other.leadWords == 0 && other.depth == 0 &&
		other.after == row.before && other.lastLine < row.before.line && row.firstLine == row.lastLine
}

func wordsBetween(a, b *run) int {
	return max(a.wordsBefore-b.wordsBefore, b.wordsBefore-a.wordsBefore)
}

// isProseBesideList reports whether other is a lone number in the prose around a list
// in brackets, such as the 1 in "player 1".
func (s *splitter) isProseBesideList(other, row *run) bool {
	if other.depth == 0 && !bytes.ContainsAny(s.src[other.start:other.end], "0123456789") {
		return true // a dash or an ellipsis
	}
	if len(row.numbers) == 1 && s.src[row.before.start] != '[' && (len(s.runs) > 2 && s.src[row.before.start] == '(' || isAlphanumeric(s.at(row.before.start-1))) {
		return false // (4) or \mathbf{4} is only one of the numbers
	}
	isList := other.bracketed() && s.src[other.before.start] != '(' && !s.isSubscript(other)
	inTitle := other.leadWords > 0 && other.depth == 0 && other.lastLine < row.before.line
	return len(other.numbers) == 1 && !isList && (wordsBetween(other, row) > 0 || inTitle)
}

// isProseBesideBareRow is stricter, since only words show where a bare row ends.
func isProseBesideBareRow(other, row *run) bool {
	words, lone := wordsBetween(other, row), len(other.numbers) == 1
	switch {
	case len(row.numbers) == 1 || !lone && (row.lines == 1 || words == 0):
		return false
	case words == 0 && other.lastLine == row.firstLine-1 && other.wordsBefore > other.leadWords && other.before.kind != label:
		return false // under the header, so a cell such as "about 9"
	case other.lastLine < row.firstLine: // a title
		return other.leadWords > 0 || words >= 2 && other.after.line == other.lastLine || words > 0 && other.fault != ""
	case other.firstLine > row.lastLine: // a footer
		return other.leadWords >= 2 || other.leadWords > 0 && other.fault != "" ||
			other.before.kind == label || statesCount(other, row) && other.after.isWord()
	default: // the start of the same sentence
		return lone && other.end < row.start && other.leadWords > 0 && (words >= 2 || row.before.kind == label)
	}
}

// conflict says why two runs cannot be one row.
func (s *splitter) conflict(other, row *run) error {
	a, b := other, row
	if b.start < a.start {
		a, b = b, a
	}
	for _, r := range s.runs { // accountants write -4 as (4)
		if !row.bracketed() && len(r.numbers) == 1 && r.bracketed() && r.leadWords == 0 {
			return s.doc.refuse(NotInteger, span{r.before.start, r.after.end})
		}
	}
	besideWord := func(r *run) bool { return r.leadWords > 0 || r.after.isWord() && r.after.line == r.lastLine }
	switch {
	case a.bracketed() || b.bracketed():
		return s.doc.refuse(SeveralLists, other.span)
	case a.after.isWord() && isConjunction(s.src[a.after.start:a.after.end]) && len(a.numbers) > 1 && len(b.numbers) > 1:
		return s.doc.refuse(SeveralLists, b.span)
	case wordsBetween(a, b) > 1 && (a.lastLine == b.firstLine || a.leadWords > 1 && !a.commaBefore):
		return s.doc.refuse(Prose, span{a.start, b.end})
	case a.lastLine < b.firstLine && besideWord(a) && besideWord(b):
		return s.doc.refuse(Columns, s.lineAround(a.end))
	case a.after.isWord() || a.after.kind == symbol || a.after.kind == label:
		return s.doc.refuse(NotInteger, span{a.after.start, a.after.end})
	default:
		return s.doc.refuse(SeveralLists, other.span)
	}
}
