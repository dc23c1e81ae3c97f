package rows

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sente-bot/sente/games"
)

// A table is the records of a text, of which some in a row are its body.
type table struct {
	records    []Record
	shapes     []shape
	delimiter  rune
	usual      shape   // of the body
	header     *Record // the one above the body, if it names several columns
	start, end int     // of the body
	left       []Line  // all the others
}

// A shape is where a record has its numbers.
type shape struct {
	first, count int32
	hasGaps      bool // it has no number, but something that stands for one
}

func (s shape) isData() bool { return s.count > 0 || s.hasGaps }

func (s shape) differs(other shape) bool {
	return s.count > 0 && other.count > 0 && s.first != other.first
}

func shapeOf(r Record, delimiter rune) (s shape) {
	for i, text := range r.Cells {
		if parseCell(text).numeric {
			if s.count == 0 {
				s.first = int32(i)
			}
			s.count++
		}
	}
	if delimiter == ' ' && s.count == 1 && !isDigit(r.Text[len(r.Text)-1]) &&
		wordCount(r.Text) >= 4 && !strings.Contains(r.Text, ": ") {
		return shape{} // a sentence
	}
	s.hasGaps = s.count == 0 && (r.Text == `""` || (delimiter != ' ' || len(r.Cells) <= 2) &&
		slices.ContainsFunc(r.Cells, IsPlaceholder))
	return s
}

// readTable returns the readings of lines that hold no bracketed list.
func readTable(lines []Line, as games.As) ([]Reading, error) {
	lines = WithoutMarkers(lines)
	if len(lines) == 1 {
		return readSentence(lines[0], as)
	}
	for i, l := range lines[:min(len(lines), maxStatement)] {
		if found := namedCount.FindStringSubmatch(l.Text); found != nil && i+1 < len(lines) && hasRun(lines[i+1].Text) {
			lines[i].Text = found[1]
		}
	}
	t := &table{delimiter: Delimiter(lines)}
	if err := t.find(lines); err != nil {
		return nil, err
	}

	readings, err := t.readings(as)
	for i := range readings {
		readings[i].left = slices.Concat(t.left, readings[i].left)
	}
	return readings, err
}

// find finds the body among titles, footers and whatever else stands apart from it.
func (t *table) find(lines []Line) (err error) {
	t.records, err = Records(lines, t.delimiter)
	if err != nil {
		return err
	}
	for _, r := range t.records {
		t.shapes = append(t.shapes, shapeOf(r, t.delimiter))
	}
	if len(t.records) > 2 && !t.shapes[1].isData() && t.shapes[0].first > 0 && IsCaption(t.records[0].Text) {
		t.shapes[0] = shape{} // a title such as "Year,2024", above the header
	}

	blocks := t.blocks()
	if blocks == nil { // no cell is a number, so any line with digits will say why
		i := slices.IndexFunc(t.records[:min(len(t.records), maxSearched)],
			func(r Record) bool { return hasDigit(r.Text) && !IsCaption(r.Text) })
		if i < 0 {
			return Refusal(NoNumbers, "", 0)
		}
		blocks = []block{{start: i, end: i + 1}}
	}
	t.setBody(slices.MaxFunc(blocks, func(a, b block) int { return a.numbers - b.numbers }))
	return t.leaveOthers()
}

// setBody takes a block, less any title or total at its ends whose number stands in another place than the rest have.
func (t *table) setBody(b block) {
	t.start, t.end = b.start, b.end
	t.usual = t.shapes[(b.start+b.end)/2]
	for _, s := range t.shapes[b.start:b.end] {
		if s.count > t.usual.count {
			t.usual = s
		}
	}
	isNote := func(i int) bool {
		isOdd := t.shapes[i].differs(t.usual) && (t.delimiter == ' ' || t.usual.count == 1) && IsCaption(t.records[i].Text)
		return t.end-t.start > 1 && len(t.records)-t.end+t.start < maxSearched && (isOdd || !t.shapes[i].isData())
	}
	for isNote(t.start) || t.start == b.start && t.end-t.start > 1 && t.numbersColumns(t.start) {
		t.shapes[t.start] = shape{}
		t.start++
	}
	for isNote(t.end - 1) {
		t.end--
	}
	if above := t.start - 1; above >= 0 && !t.shapes[above].isData() && len(WithoutPadding(t.records[above].Cells)) > 1 {
		t.header = &t.records[above]
	}
}

// numbersColumns recognises a header such as "i,1,2,3" or ",0", with no other above it.
func (t *table) numbersColumns(i int) bool {
	r, s := t.records[i], t.shapes[i]
	if i > 0 && !r.AfterGap && len(t.records[i-1].Cells) == len(r.Cells) || s.count == 0 || t.delimiter == ' ' {
		return false
	}
	names := r.Cells[s.first:]
	if !IsIndex(names) || len(r.Cells) != len(t.records[i+1].Cells) {
		return false
	}
	return names[0] == "0" && r.Cells[0] == "" || len(names) > 2 && (names[0] == "0" || s.first > 0)
}

// faultOf says why a cell that should be a number is not taken for one.
func faultOf(text string) games.Cause { return cmp.Or(parseCell(text).fault, NotInteger) }

// A block is records from one with numbers to another. A blank row ends it, unless the next record continues it.
type block struct{ start, end, numbers int }

func (t *table) blocks() (blocks []block) {
	sawGap, previous := false, shape{}
	for i, s := range t.shapes {
		sawGap = sawGap || t.records[i].AfterGap
		if !s.isData() {
			continue
		}
		if last := len(blocks) - 1; last < 0 || sawGap && (blocks[last].end < i || s.differs(previous)) {
			blocks = append(blocks, block{start: i})
		}
		current := &blocks[len(blocks)-1]
		current.end = i + 1
		current.numbers += int(s.count)
		sawGap, previous = false, s
	}
	return blocks
}

// IsIndex reports whether cells count up from 0 or 1.
func IsIndex(cells []string) bool {
	first := parseCell(cells[0]).value
	return (first == 0 || first == 1) && countsUp(cells)
}

// countsUp reports whether each cell is a number that is one more than the last, as years are.
func countsUp(cells []string) bool {
	first := parseCell(cells[0]).value
	for i, text := range cells {
		if c := parseCell(text); c.fault != "" || c.value != first+int64(i) {
			return false
		}
	}
	return true
}

// leaveOthers notes all that is outside the body, and refuses if any of it could be the row, or more of it.
func (t *table) leaveOthers() error {
	for i, r := range t.records {
		if t.start <= i && i < t.end {
			continue
		}
		s := t.shapes[i]
		isHeader := i == t.start-1 && len(r.Cells) > 1
		isSetting := i < t.start-1 && s.count == 1 && (s.first > 0 || len(t.records[t.start].Cells) > 1)
		couldContinue := s.isData() && !s.differs(t.usual) && !isSetting
		if !isHeader && (couldContinue || s.count > 2 || !s.isData() && (hasRun(r.Text) || t.usual.count == 0)) &&
			!IsCaption(r.Text) {
			return r.refuse(SeveralLists)
		}
		if len(t.left) == maxSearched {
			return PastLimit(TooMuchText, maxSearched)
		}
		if !isHeader || len(t.records[t.start].Cells) == 1 || r.Cell(0) == "0" { // 0,1,2 looks like a row, so it is named
			t.left = append(t.left, r.Line)
		}
	}
	return nil
}

// checkEdges refuses a record next to the body that may be one of its own, with its cell in a column spoiled.
func (t *table) checkEdges(column int) error {
	for _, i := range []int{t.start - 1, t.end} {
		if i < 0 || i == len(t.records) || t.records[max(i, t.start)].AfterGap {
			continue
		}
		r := t.records[i]
		text := r.Cell(column)
		isFigure := NamesFigure(r.Cell(0)) && !givenNames.in(r.Cell(0))
		isRemark := isFigure || wordCount(r.Cell(0)) >= 5 || strings.ContainsAny(r.Cell(0), ":*※") && !isDigit(r.Text[0])
		isSecondHeader := i > 0 && i < t.start && !r.AfterGap && r.Cell(0) != "" && !hasDigit(t.records[i-1].Text) &&
			t.records[i-1].Cell(column) != "" && t.records[i-1].Cell(0) != ""
		isHeading := t.header == &t.records[i] && text != "" && !isSecondHeader
		switch {
		case column == 0 && (r.Cell(1) == "" || isHeading) || t.delimiter == ' ' || len(r.Cells) <= column:
			if hasDigit(r.Text) && t.header != &t.records[i] && !IsCaption(r.Text) || numberWords.is(text) {
				return r.refuse(faultOf(r.Text))
			}
		case text == "" && !isRemark:
			return r.refuse(EmptyItem)
		case text != "" && (i == t.end && !isRemark || isSecondHeader || !IsCaption(text) && !parseCell(text).numeric):
			return r.with(text).refuse(faultOf(text))
		}
	}
	return nil
}
