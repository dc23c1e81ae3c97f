package rows

import (
	"bytes"
	"strings"
)

// cellMarks are what spreadsheets and Markdown put between cells.
const cellMarks = ",;\t|"

// checkEmptyCells refuses a bare row or column whose separators show an empty cell.
func (s *splitter) checkEmptyCells(row *run) error {
	var missing span
	switch {
	case row.isOneALine():
		missing = s.emptyCellInColumn(row)
	case row.lines == 1:
		missing = s.emptyCellInRow(row)
	}
	if !missing.isEmpty() {
		return s.doc.refuse(EmptyItem, missing)
	}
	return nil
}

// hasEmptyEnd reports whether a list in brackets lacks its first or its last item.
// One comma after the last is only a habit of code.
func (s *splitter) hasEmptyEnd(list *run) bool {
	tail := bytes.TrimLeft(s.src[list.end:list.after.start], "\"' \t\r\n")
	tail, hasComma := bytes.CutPrefix(tail, []byte(","))
	startsAnotherItem := isOneOf(byteAt(bytes.TrimSpace(tail), 0), `,"'`)
	return list.commaBefore || hasComma && startsAnotherItem
}

// headings returns the filled cells of the header above a row.
func (s *splitter) headings(row *run) []string {
	if !row.before.isTextual() || row.before.line == row.firstLine {
		return nil
	}
	above := s.lineAround(row.before.start)
	isRule := len(bytes.Trim(above.of(s.src), "|-+: ")) == 0
	if isRule {
		above = s.lineAround(len(bytes.TrimRight(s.src[:above.start], "\r\n")))
	}
	above.end = min(above.end, above.start+maxRecord)
	header := strings.TrimSpace(string(above.of(s.src)))
	return strings.FieldsFunc(header, func(r rune) bool { return strings.ContainsRune(cellMarks, r) })
}

// emptyCellInColumn finds a cell whose number stands in another column, or an index
// beside a column that has only its header.
func (s *splitter) emptyCellInColumn(row *run) span {
	if !row.misaligned.isEmpty() {
		return row.misaligned
	}
	line := s.lineAround(row.start)
	hasCellAfter := bytes.ContainsAny(s.src[row.start:line.end], cellMarks)
	if hasCellAfter && countsUp(row.numbers) && len(s.headings(row)) > 1 {
		return line
	}
	return span{}
}

// emptyCellInRow returns the row's line if that has an empty cell at its start,
// between tabs, or under the last heading.
func (s *splitter) emptyCellInRow(row *run) span {
	gap := bytes.Trim(row.firstPair.of(s.src), `+-." `+digitChars)
	if !isOneOf(byteAt(gap, 0), ",;\t") {
		return span{}
	}
	mark := gap[:1]
	line := span{s.lineAround(row.start).start, s.lineAround(row.end).end}
	lead, body := s.src[line.start:row.start], row.of(s.src)

	startsEmpty := bytes.Contains(lead, mark) && len(bytes.Trim(lead, ",;\t\" ")) == 0
	// As many tabs in every gap only line the numbers up.
	hasUnevenTabs := bytes.Contains(body, []byte("\t\t")) && bytes.Count(body, mark)%(len(row.numbers)-1) != 0
	if startsEmpty || hasUnevenTabs || s.disagreesWithHeader(row, line, mark) {
		return line
	}
	return span{}
}

// disagreesWithHeader reports whether the line above has as many cells as the
// row's, but its headings do not match the numbers.
func (s *splitter) disagreesWithHeader(row *run, line span, mark []byte) bool {
	lastHeading := row.before
	if !lastHeading.isWord() || lastHeading.line != row.firstLine-1 {
		return false
	}
	above := s.lineAround(lastHeading.start)
	header := above.of(s.src)
	if bytes.Count(header, mark) != bytes.Count(line.of(s.src), mark) {
		return false
	}
	hasSpareHeading := bytes.Count(s.src[above.start:lastHeading.end], mark) >= len(row.numbers)
	// With no heading, a leading 0 is an index, which only a table can set aside.
	startsWithIndex := bytes.HasPrefix(header, mark) && row.numbers[0] == 0
	return hasSpareHeading || startsWithIndex
}
