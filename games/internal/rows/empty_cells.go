package rows

import (
	"bytes"
	"slices"
	"strings"
)

// checkEmptyCells refuses a bare row or column that a spreadsheet saved with an empty cell.
func (s *splitter) checkEmptyCells(row *run) error {
	var missing span
	if row.firstPair.end == 0 {
		missing = s.emptyCellInColumn(row)
	} else if row.lines == 1 {
		missing = s.emptyCellInRow(row)
	}
	if missing.end > 0 {
		return s.doc.refuse(EmptyItem, missing)
	}
	// A row with a total is for the table step.
	if names := s.headings(row); row.lines == 1 && len(names) > 1 && len(names) == len(row.numbers) && slices.ContainsFunc(names, isTotal) {
		return s.doc.refuse(Columns, row.span)
	}
	return nil
}

const cellMarks = ",;\t|"

// headings returns the filled cells of the header above a row.
func (s *splitter) headings(row *run) []string {
	if !row.before.isWord() && row.before.kind != symbol && row.before.kind != label || row.before.line == row.firstLine {
		return nil
	}
	above := s.lineAround(row.before.start)
	if len(bytes.Trim(s.src[above.start:above.end], "|-+: ")) == 0 { // a rule
		above = s.lineAround(len(bytes.TrimRight(s.src[:above.start], "\r\n")))
	}
	header := strings.TrimSpace(string(s.src[above.start:min(above.end, above.start+maxRecord)]))
	return strings.FieldsFunc(header, func(r rune) bool { return strings.ContainsRune(cellMarks, r) })
}

// emptyCellInColumn finds a cell that is written as "", or that has its number beside
// it. A line with nothing on it is only a blank row.
func (s *splitter) emptyCellInColumn(row *run) span {
	if row.misaligned.end > 0 {
		return row.misaligned
	}
	if line := s.lineAround(row.start); countsUp(row.numbers) && bytes.ContainsAny(s.src[row.start:line.end], cellMarks) && len(s.headings(row)) > 1 {
		return line // an index, beside a column that has only its header
	}
	for pos, end := max(s.begin, row.before.end), row.after.start; pos < end; pos += 2 {
		i := bytes.Index(s.src[pos:end], []byte(`""`))
		if i < 0 {
			break
		}
		if pos += i; isBreak(s.at(pos-1)) && isBreak(s.at(pos+2)) {
			return span{pos, pos + 2}
		}
	}
	return span{}
}

// emptyCellInRow finds an empty cell at the start, between tabs, or under the last heading.
func (s *splitter) emptyCellInRow(row *run) span {
	line := span{s.lineAround(row.start).start, s.lineAround(row.end).end}
	lead, body := s.src[line.start:row.start], s.src[row.start:row.end]
	gap := bytes.Trim(s.src[row.firstPair.start:row.firstPair.end], `+-.0123456789" `)
	if len(gap) == 0 || gap[0] != ',' && gap[0] != ';' && gap[0] != '\t' {
		return span{}
	}
	mark := gap[:1]
	if bytes.Contains(lead, mark) && len(bytes.Trim(lead, ",;\t\" ")) == 0 ||
		bytes.Contains(body, []byte("\t\t")) && bytes.Count(body, mark)%(len(row.numbers)-1) != 0 {
		return line
	}
	if b := row.before; b.isWord() && b.line == row.firstLine-1 {
		above := s.lineAround(b.start)
		header := s.src[above.start:above.end]
		aligned := bytes.Count(header, mark) == bytes.Count(s.src[line.start:line.end], mark)
		// With no heading, a leading 0 is an index, which is for the table step.
		if aligned && (bytes.Count(s.src[above.start:b.end], mark) >= len(row.numbers) || bytes.HasPrefix(header, mark) && row.numbers[0] == 0) {
			return line
		}
	}
	return span{}
}
