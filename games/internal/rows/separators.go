package rows

import (
	"bytes"

	"github.com/sente-bot/sente/games/internal/text"
)

// noteGap records what separates t from the item before it.
func (s *splitter) noteGap(r *run, t token) {
	pair := span{s.last.start, t.end}
	if s.commas > 1 && (s.depth > 0 || t.line == r.lastLine) || s.emptyCell && t.line == r.lastLine {
		r.fail(EmptyItem, pair)
	}
	gap := s.src[s.last.end:t.start]
	if len(gap) > 1 {
		r.quotes += bytes.Count(gap, []byte{'"'})
	} else if len(gap) == 1 && gap[0] == ',' && r.quotedComma.end == 0 && (r.quotes%2 == 0) == (s.at(r.start-1) == '"') {
		r.quotedComma = pair
	}
	if t.line != r.lastLine {
		if !s.continued {
			if r.firstPair.end == 0 && r.leadWords == 0 && s.commas+s.bars != r.indent {
				r.misaligned = pair
			}
			if r.lines++; r.lines == 2 {
				r.firstLineCount = r.count
			}
		}
		return
	}
	if r.firstPair.end == 0 {
		r.firstPair = pair
	}
	var kind int
	switch {
	case s.commas > 0 && len(gap) == 1:
		kind = tightComma
	case s.commas > 0:
		kind = looseComma
	case s.bars == 0 && len(gap) == 1 && gap[0] != '\t':
		kind = oneSpace
	case s.bars > 0 || bytes.IndexByte(gap, '\t') >= 0:
		kind = column
	default:
		kind = spaces
	}
	use := &r.gaps[kind]
	if !use.used {
		use.used, use.first = true, pair
	}
	if t.end-t.start != 3 || !isDigit(s.src[t.start]) {
		use.plain = true
	} else if kind == tightComma || kind == oneSpace {
		// Nobody writes 050 as a number, unless the whole row is padded.
		padded := s.src[r.start] == '0' && isDigit(s.at(r.start+1))
		if s.src[t.start] == '0' && !padded || gap[0] == text.Gap {
			r.fail(Grouping, pair)
		}
	}
}

// checkSeparators refuses a row whose lines or separators can be read in two ways.
func (s *splitter) checkSeparators(row *run) error {
	if row.bullets > 0 && (row.bullets < len(row.numbers) || row.bullets == 1) {
		return s.doc.refuse(NotInteger, s.lineAround(row.start+max(0, bytes.Index(s.src[row.start:row.end], []byte("- ")))))
	}
	tight, loose, space := row.gaps[tightComma], row.gaps[looseComma], row.gaps[oneSpace]
	blank, columns := space.used || row.gaps[spaces].used, row.gaps[column].used
	underLoneNumber := row.lines == 2 && row.firstLineCount == 1
	uncounted := underLoneNumber && row.numbers[0] != int64(len(row.numbers)-1)
	switch {
	case row.quotes > 0 && row.quotedComma.end > 0: // one cell of a CSV file: "1,250"
		return s.doc.refuse(Grouping, row.quotedComma)
	case row.lines > 1 && row.firstPair.end > 0 && !underLoneNumber:
		return s.doc.refuse(Columns, s.lineAround(row.firstPair.start))
	case tight.used && (blank || columns || !tight.plain && (loose.used || uncounted)):
		return s.doc.refuse(Grouping, tight.first)
	case space.used && !space.plain && (loose.used || columns || uncounted):
		return s.doc.refuse(Grouping, space.first)
	case (blank || loose.used) && columns && bytes.IndexByte(s.src[row.start:row.end], ';') >= 0: // [1 2; 3 4]
		return s.doc.refuse(Columns, row.span)
	}
	return nil
}
