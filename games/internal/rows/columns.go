package rows

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sente-bot/sente/games"
)

// maxOffered is how many columns a question offers. Any other can still be asked for.
const maxOffered = 8

func (t *table) body() []Record { return t.records[t.start:t.end] }

func (t *table) readings(as games.As) ([]Reading, error) {
	if len(t.body()) == 1 && as.Column() == 0 {
		return t.readAcross(as)
	}
	if i := slices.IndexFunc(t.shapes[t.start:t.end], t.usual.differs); i >= 0 && t.delimiter == ' ' {
		return nil, t.body()[i].refuse(Prose)
	}
	g, isGrid := t.grid()
	isGrid = isGrid && as.Column() == 0
	hasHeader := t.header != nil && t.delimiter != ' '
	isRectangle := !slices.ContainsFunc(t.shapes[t.start:t.end], func(s shape) bool { return s.count != t.usual.count })
	mayBeTable := hasHeader || isRectangle && (t.delimiter != ' ' || t.header != nil)
	counted := layouts(g.numbers, g.startsLine)
	switch amount := t.checkAmounts(); {
	case isGrid && counted != nil && !mayBeTable && (as == "" || as.Has(games.AsCounted)):
		return counted, nil
	case amount != nil && as == "" && !hasHeader:
		return nil, amount
	case isGrid && (!isRectangle && !hasHeader || as.Has(games.AsCounted)):
		return g.readings(t.body(), as)
	}
	readings, err := t.readColumns(as)
	if isGrid && t.header == nil && (len(readings) > 1 || as.Has(games.AsPlain)) {
		readings = slices.Concat(readings, []Reading{{as: games.AsPlain, Rows: [][]int64{g.numbers}}}, counted)
	}
	return readings, err
}

// grid returns the body's numbers, if it has nothing else.
func (t *table) grid() (g grid, ok bool) {
	var text strings.Builder
	for _, r := range t.body() {
		if cells := WithoutPadding(r.Cells); !slices.ContainsFunc(cells,
			func(cell string) bool { return cell == "" || strings.Contains(cell, " ") }) {
			text.WriteString(strings.Join(cells, " ") + "\n")
		}
	}
	g, ok = scanBare(text.String())
	return g, ok && g.lines == len(t.body()) && len(g.numbers) > g.lines
}

// WithoutPadding drops the empty cells that fill a short record to the width of its table.
func WithoutPadding(cells []string) []string {
	for len(cells) > 1 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// checkAmounts refuses lines that could each be one amount, such as 1,50 or 1 200.
func (t *table) checkAmounts() (refusal error) {
	for _, r := range t.body() {
		c := parseCell(r.Text)
		if !c.numeric {
			return nil
		}
		if refusal == nil && (c.fault == Grouping || c.fault == DecimalComma) {
			refusal = r.with(strings.Trim(r.Text, dressing)).refuse(c.fault)
		}
	}
	return refusal
}

// numericColumns returns those in which most cells are numbers, and apart from them one that numbers the rows, or -1.
func (t *table) numericColumns() (columns []int, index int) {
	numeric, filled := map[int]int{}, map[int]int{}
	for _, r := range t.body() {
		for i, text := range r.Cells {
			isLostUnit := i > 0 && text != "" && isDigit(text[0]) && strings.ContainsRune(text, lost)
			if parseCell(text).numeric || isLostUnit {
				numeric[i]++
			}
			if text != "" && !IsPlaceholder(text) {
				filled[i]++
			}
		}
	}
	for _, i := range slices.Sorted(maps.Keys(numeric)) {
		if numeric[i]*2 >= filled[i] {
			columns = append(columns, i)
		}
	}
	for at, column := range columns[:min(len(columns), maxOffered)] {
		isNamed := t.header != nil && NamesIndex(append(slices.Clone(t.header.Cells), make([]string, column+1)...)[column:])
		if (len(columns) > 1 || isNamed || column == 0 && len(filled) > 1) && t.numbersTheRows(column) {
			return slices.Delete(columns, at, at+1), column
		}
	}
	return columns, -1
}

// numbersTheRows reports whether a column counts up from 0 or 1, down to any totals.
func (t *table) numbersTheRows(column int) bool {
	var cells []string
	for i, r := range t.body() {
		if text := r.Cell(column); hasDigit(text) || i < len(t.body())-3 && !namesTotal(r.Text) {
			cells = append(cells, text)
		}
	}
	return len(cells) > 1 && IsIndex(cells)
}

// column returns the body's cells in one column.
func (t *table) column(i int) (cells []string) {
	for _, r := range t.body() {
		cells = append(cells, r.Cell(i))
	}
	return cells
}

// down returns a column.
func (t *table) down(column int) (series, error) {
	if err := t.checkEdges(column); err != nil {
		return series{}, err
	}
	s := series{isColumn: true, titled: t.start > 0}
	isAlone := !slices.ContainsFunc(t.body(), func(r Record) bool { return len(WithoutPadding(r.Cells)) > 1 })
	var row list
	for i, r := range t.body() {
		text := r.Cell(column)
		switch {
		case !isAlone && i > 0 && isInexactFigure(r, text) &&
			!slices.ContainsFunc(t.body()[i:min(i+2, len(t.body()))], func(r Record) bool { return !NamesFigure(r.Text) }):
			s.left = append(s.left, r.Line)
			continue
		case strings.Trim(text, dressing) == "":
			return series{}, r.refuse(EmptyItem)
		case t.delimiter == ' ' && len(r.Cells) != len(t.body()[0].Cells) && (column == 0 || column < len(r.Cells)-1):
			return series{}, r.refuse(Prose) // its words have moved its numbers
		}
		if err := row.add(r.with(text)); err != nil {
			return series{}, err
		}
		if !isAlone {
			s.labels = append(s.labels, r.Line)
		}
		if r.AfterGap && !isAlone && len(t.body())-i <= 3 && i > 2 && !t.body()[i-1].AfterGap {
			s.doubtFrom = len(row.numbers) - 1 // so little after a blank row may be figures about the table
		}
	}
	s.numbers, s.mayCount = row.numbers, isAlone
	if isAlone {
		return s, nil
	}

	s.table = Part{Column: column + 1}
	if header := t.header; header != nil && (t.delimiter != ' ' || len(header.Cells) == len(t.body()[0].Cells)) {
		s.table.Label = header.Cell(column)
	}
	s.mayHead = t.header == nil && len(s.numbers) > 2 && hasOnlyNames(s.labels[0].Text) && !hasOnlyNames(s.labels[1].Text)
	return s, nil
}

// isInexactFigure reports whether a record's label explains why its cell is no plain whole number.
func isInexactFigure(r Record, text string) bool {
	fault := parseCell(text).fault
	return fault == Grouping && namesTotal(r.Text) || fault != "" && hasDigit(text) && averageWords.in(r.Text)
}

// readAcross reads a body of one record, whose header may label each number.
func (t *table) readAcross(as games.As) ([]Reading, error) {
	r := t.body()[0]
	if err := t.checkEdges(len(r.Cells)); err != nil {
		return nil, err
	}
	if t.header == nil || t.usual.count == 0 || t.delimiter == ' ' &&
		len(t.header.Cells) != len(r.Cells) && !NamesFigure(t.header.Text) {
		return readSentence(r.Line, as)
	}
	isSpaced, namesIndex := t.delimiter == ' ', NamesIndex(t.header.Cells)
	s, err := t.across(r, namesIndex && !isSpaced) // words with only spaces between them may be a title
	if err != nil {
		return nil, err
	}
	s.mayCount = isSpaced
	mayBeIndex := namesIndex && isSpaced || MayNameIndex(t.header.Cell(0))
	s.mayHead = mayBeIndex && len(s.numbers) > 1 && parseCell(r.Cell(0)).numeric
	return s.readings("", as), nil
}

// across returns the numbers of a record, less any index. Words may stand only at its ends.
func (t *table) across(r Record, hasIndex bool) (s series, err error) {
	cells := r.Cells
	if len(t.body()) > 1 || t.header == nil || len(t.header.Cells) < len(cells) || NamesFigure(t.header.Cell(len(cells)-1)) {
		cells = WithoutPadding(cells)
	}
	isLabel := func(text string) bool {
		return text != "" && !parseCell(text).numeric && !IsPlaceholder(text) && IsCaption(text)
	}
	var row list
	for i, text := range cells {
		isAtEnd := row.numbers == nil || !slices.ContainsFunc(cells[i:], func(text string) bool { return !isLabel(text) })
		if isAtEnd && isLabel(text) {
			continue
		}
		if i == 0 && hasIndex {
			s.left = []Line{r.with(t.header.Cell(0) + " " + text)}
			continue
		}
		if text == "" {
			return s, r.refuse(EmptyItem)
		}
		if err := row.add(r.with(text)); err != nil {
			return s, err
		}
		if t.header != nil {
			s.labels = append(s.labels, r.with(t.header.Cell(i)+" "+text))
		}
	}
	if row.numbers == nil {
		return s, r.refuse(NotInteger)
	}
	s.numbers = row.numbers
	return s, nil
}

// lines returns the reading in which each record is a case, less any columns that are headed as its results.
func (t *table) lines(hasIndex bool) ([]Reading, error) {
	each := Reading{as: games.AsLines}
	for _, r := range t.body()[:min(len(t.body()), MaxCases+1)] {
		s, err := t.across(r, hasIndex)
		if err != nil {
			return nil, err
		}
		if figures := slices.IndexFunc(s.labels, func(l Line) bool { return NamesFigure(l.Text) }); figures > 0 {
			s.numbers = s.numbers[:figures]
			each.left = append(each.left, s.labels[figures])
		}
		each.Rows = append(each.Rows, s.numbers)
	}
	return []Reading{each}, nil
}

// readColumns takes the one column of numbers, or offers each of several.
func (t *table) readColumns(as games.As) (readings []Reading, _ error) {
	columns, index := t.numericColumns()
	asked := as.Column() - 1
	switch {
	case asked >= 0 && !slices.Contains(columns, asked) && asked != index:
		return nil, Refusal(NoReading, string(games.AsColumn(asked+1)), 0)
	case asked >= 0:
		s, err := t.down(asked)
		return s.readings(games.AsColumn(asked+1), as), err
	case len(columns) == 0: // the cells beside the index will say why
		_, err := t.down(index + 1)
		return nil, cmp.Or(err, t.body()[0].refuse(NotInteger))
	case len(columns) == 1 && !as.Has(games.AsLines):
		s, err := t.down(columns[0])
		return s.readings("", as), err
	}

	for _, column := range columns[:min(len(columns), maxOffered)] {
		if s, err := t.down(column); err == nil {
			readings = append(readings, s.readings(games.AsColumn(column+1), "")...)
		}
	}
	lines, err := t.lines(t.header != nil && NamesIndex(t.header.Cells) && (index == 0 || countsUp(t.column(0))))
	// A column of fractions is only a rival, but a cell that is spoiled in a column of whole numbers is a fault.
	isFractions := func(column int) bool {
		return parseCell(t.records[t.start].Cell(column)).fault != "" && parseCell(t.records[t.end-1].Cell(column)).fault != ""
	}
	if err != nil && (readings == nil || as.Has(games.AsLines) || !slices.ContainsFunc(columns, isFractions)) {
		return nil, err
	}
	readings = append(readings, lines...)
	for i := range readings {
		readings[i].inDoubt = true
	}
	return readings, nil
}
