package rows

import (
	"cmp"
	"slices"
)

// choose picks the run that is the row, and checks that it has one reading and
// that every other run belongs to the words or the code around it.
func (s *splitter) choose() (reading, error) {
	if len(s.runs) == 0 {
		return reading{}, s.refuseNoNumbers()
	}
	row := slices.MaxFunc(s.runs, func(a, b *run) int {
		return cmp.Or(cmp.Compare(s.rank(a), s.rank(b)), cmp.Compare(len(a.numbers), len(b.numbers)))
	})
	in := reading{rows: [][]int64{row.numbers}, start: row.start, bracketed: row.bracketed()}
	for _, other := range s.runs {
		switch {
		case other == row:
			s.ledger.claim(row.claim())
		case s.isSize(other, row):
			// A size that is not the row's stays unclaimed, so that the note names it.
			if statesCount(other, row) || s.isPrompt(other) {
				s.ledger.claim(other.span, closed)
			}
		case other.bracketed() && isRepeat(other, row):
			in.repeated = true
			s.ledger.claim(other.span, closed)
		case other == s.runs[0] && isCountAbove(other, row):
			in.counted = true
			s.ledger.claim(other.span, closed)
		case s.isProse(other, row):
			s.ledger.leaveOut(other.withWordBefore())
		default:
			return reading{}, s.refuseConflict(other, row)
		}
	}
	if err := s.checkRow(row); err != nil {
		return reading{}, err
	}

	// A heading may be a first cell that has no number, so the note names it.
	if s.hasWordsAbove(row) {
		heading := s.lineAround(row.before.start)
		if !s.ledger.mentionsWithin(heading) {
			s.ledger.leaveOut(heading)
		}
	}
	settleFirstLine(&in, row)
	in.ledger = s.ledger
	return in, nil
}

// A rank says how likely a run is to be the row. A longer run wins a tie.
type rank int

const (
	loneNumber rank = iota
	loneNumberInBrackets
	bareList
	bracketedList
)

func (s *splitter) rank(r *run) rank {
	switch {
	case !r.isLone() && r.bracketed():
		return bracketedList
	case !r.isLone():
		return bareList
	case r.bracketed() && !s.isSubscript(r):
		return loneNumberInBrackets
	default:
		return loneNumber
	}
}

// checkRow refuses the chosen run if it is faulty, or has two readings.
func (s *splitter) checkRow(row *run) error {
	if len(s.runs) > maxRuns {
		return s.doc.refuse(SeveralLists, s.runs[maxRuns].span)
	}
	if row.fault != "" {
		return s.doc.refuse(row.fault, row.faultAt)
	}
	if s.isCode(row) {
		return s.doc.refuse(NotRow, s.codeAround(row))
	}
	if row.bracketed() && s.hasEmptyEnd(row) {
		return s.doc.refuse(EmptyItem, row.withBrackets())
	}
	if !row.bracketed() {
		if err := s.checkBareRow(row); err != nil {
			return err
		}
	}
	return s.checkSeparators(row)
}

// checkBareRow makes the checks that brackets would have made needless.
func (s *splitter) checkBareRow(row *run) error {
	if err := s.checkEdges(row); err != nil {
		return err
	}
	if err := s.checkEmptyCells(row); err != nil {
		return err
	}
	if s.hasTotalHeading(row) {
		return s.doc.refuse(Columns, row.span)
	}
	if s.isOneAmount(row) {
		return s.doc.refuse(Grouping, row.span)
	}
	return nil
}

// hasWordsAbove reports whether a bare row stands under a heading. The name of
// the language after a code fence is none.
func (s *splitter) hasWordsAbove(row *run) bool {
	above := row.before
	return above.isWord() && above.line < row.firstLine && s.at(above.start-1) != '`'
}

// settleFirstLine drops a number that stands alone above a line, if it counts that line.
func settleFirstLine(in *reading, row *run) {
	if !row.startsWithLoneLine() || len(row.numbers) < 3 {
		return
	}
	first, rest := row.numbers[0], row.numbers[1:]
	switch {
	case startsWithCount(row.numbers):
		in.rows[0], in.counted = rest, true
	case first == 1 && startsWithCount(rest): // a judge's only case
		in.rows[0], in.counted = rest[1:], true
	default:
		in.maybeCount = first >= 1 // even a 1 may count the cases
	}
}

// refuseNoNumbers quotes the first word of a text that has only a few, since
// that was probably meant as a number.
func (s *splitter) refuseNoNumbers() error {
	const fewWords = 3
	l := lexer{src: s.src, pos: s.begin}
	for t := l.next(); t.kind != endOfText; t = l.next() {
		if t.isWord() && s.words <= fewWords {
			return s.doc.refuse(NotInteger, t.span)
		}
	}
	return Refusal(NoNumbers, "", 0)
}

// refuseConflict says why another run and the row cannot both be there.
func (s *splitter) refuseConflict(other, row *run) error {
	for _, r := range s.runs {
		isAccountantsNegative := r.isLone() && r.bracketed() && r.leadWords == 0 // (4) for -4
		if isAccountantsNegative && !row.bracketed() {
			return s.doc.refuse(NotInteger, r.withBrackets())
		}
	}

	first, second := other, row
	if second.start < first.start {
		first, second = second, first
	}
	between := first.after
	bothLists := !first.isLone() && !second.isLone()
	inSentence := first.lastLine == second.firstLine || first.leadWords > 1 && !first.commaBefore
	isLabelled := func(r *run) bool { return r.leadWords > 0 || r.hasWordAfter() }
	switch {
	case first.bracketed() || second.bracketed():
		return s.doc.refuse(SeveralLists, other.span)
	case bothLists && between.isWord() && isConjunction(between.of(s.src)):
		return s.doc.refuse(SeveralLists, second.span)
	case inSentence && wordsBetween(first, second) > 1:
		return s.doc.refuse(Prose, span{first.start, second.end})
	case first.lastLine < second.firstLine && isLabelled(first) && isLabelled(second):
		return s.doc.refuse(Columns, s.lineAround(first.end))
	case between.isTextual():
		return s.doc.refuse(NotInteger, between.span)
	default:
		return s.doc.refuse(SeveralLists, other.span)
	}
}
