package rows

import (
	"bytes"
)

// noteGap records what separates the item t from the one before it in a run.
func (s *splitter) noteGap(r *run, t token) {
	pair := span{s.last.start, t.end}
	gap := s.src[s.last.end:t.start]
	sameLine := t.line == r.lastLine

	doubledComma := s.sinceLast.commas > 1 && (sameLine || s.depth > 0)
	if doubledComma || s.sinceLast.emptyCell && sameLine {
		r.fail(EmptyItem, pair)
	}
	if len(gap) > 1 {
		r.quotes += bytes.Count(gap, []byte{'"'})
	}

	switch {
	case sameLine:
		s.noteGapInLine(r, t, gap)
	case !s.sinceLast.wrapped:
		s.noteNewLine(r, pair)
	}
}

func (s *splitter) noteNewLine(r *run, pair span) {
	indent := s.sinceLast.commas + s.sinceLast.bars
	if r.isOneALine() && r.leadWords == 0 && indent != r.indent {
		r.misaligned = pair
	}
	r.lines++
	if r.lines == 2 {
		r.firstLineCount = r.count
	}
}

func (s *splitter) noteGapInLine(r *run, t token, gap []byte) {
	pair := span{s.last.start, t.end}
	if r.firstPair.isEmpty() {
		r.firstPair = pair
	}
	kind := s.sinceLast.kindOf(gap)
	if kind == tightComma && r.quotedComma.isEmpty() && s.isInQuotes(r) {
		r.quotedComma = pair
	}
	use := &r.gaps[kind]
	if !use.used {
		use.used, use.first = true, pair
	}

	threeDigitsFollow := t.size() == 3 && isDigit(s.src[t.start])
	if !threeDigitsFollow {
		use.onlySeparates = true
		return
	}
	if kind == tightComma || kind == oneSpace {
		// Nobody writes 050 as a number, unless the whole row is padded.
		padded := s.src[r.start] == '0' && isDigit(s.at(r.start+1))
		leadingZero := s.src[t.start] == '0' && !padded
		if leadingZero || gap[0] == Gap {
			r.fail(Grouping, pair)
		}
	}
}

// isInQuotes reports whether a double quotation mark is open at the end of a run so far.
func (s *splitter) isInQuotes(r *run) bool {
	startsQuoted := s.at(r.start-1) == '"'
	return startsQuoted == (r.quotes%2 == 0)
}

// kindOf classifies the gap that these separators stand in.
func (seen separators) kindOf(gap []byte) gapKind {
	switch {
	case seen.commas > 0 && len(gap) == 1:
		return tightComma
	case seen.commas > 0:
		return looseComma
	case seen.bars == 0 && len(gap) == 1 && gap[0] != '\t':
		return oneSpace
	case seen.bars > 0 || bytes.IndexByte(gap, '\t') >= 0:
		return cellMark
	default:
		return spaces
	}
}

// checkSeparators refuses a row whose lines or separators can be read in two ways.
func (s *splitter) checkSeparators(row *run) error {
	// Unless each of several items has one, a "- " may be a minus sign.
	if row.bullets > 0 && (row.bullets < len(row.numbers) || row.bullets == 1) {
		firstBullet := row.start + max(0, bytes.Index(row.of(s.src), []byte("- ")))
		return s.doc.refuse(NotInteger, s.lineAround(firstBullet))
	}

	tight, space := row.gaps[tightComma], row.gaps[oneSpace]
	hasSpaces := space.used || row.gaps[spaces].used
	hasLooseCommas := row.gaps[looseComma].used
	hasCellMarks := row.gaps[cellMark].used
	// "9" above "1,234" is a column of two numbers, unless the 9 counts the rest.
	mayBeColumn := row.startsWithLoneLine() && !startsWithCount(row.numbers)
	// What groups thousands needs another kind of separator between the numbers.
	hasOtherSeparator := hasLooseCommas || hasCellMarks || mayBeColumn
	isMatrix := (hasSpaces || hasLooseCommas) && hasCellMarks // [1 2; 3 4]

	switch {
	case row.quotes > 0 && !row.quotedComma.isEmpty(): // one cell of a CSV file: "1,250"
		return s.doc.refuse(Grouping, row.quotedComma)
	case row.lines > 1 && !row.isOneALine() && !row.startsWithLoneLine():
		return s.doc.refuse(Columns, s.lineAround(row.firstPair.start))
	case tight.used && (hasSpaces || hasCellMarks): // 1,5; 2,5
		return s.doc.refuse(Grouping, tight.first)
	case tight.mayGroupThousands() && hasOtherSeparator:
		return s.doc.refuse(Grouping, tight.first)
	case space.mayGroupThousands() && hasOtherSeparator:
		return s.doc.refuse(Grouping, space.first)
	case isMatrix && bytes.IndexByte(row.of(s.src), ';') >= 0:
		return s.doc.refuse(Columns, row.span)
	}
	return nil
}
