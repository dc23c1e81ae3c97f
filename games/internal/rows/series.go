package rows

// maxRowsAcross is the most records that a table has if one of them is the row.
const maxRowsAcross = 40

// A series is a column or a row of a grid, from its first cell of data.
type series struct {
	*grid
	across    bool // it is a row
	index     int  // of that column or row
	from, to  int  // its cells
	hasHeader bool // the cell before from names it
}

func (s series) length() int { return s.to - s.from }

// place returns where cell i of the series is in the grid.
func (s series) place(i int) (row, column int) {
	if s.across {
		return s.index, i
	}
	return i, s.index
}

// holds reports whether a place in the grid is on the series' own row or column.
func (s series) holds(row, column int) bool {
	if s.across {
		return row == s.index
	}
	return column == s.index
}

func (s series) cell(i int) cell { return s.at(s.place(i)) }

// isNumeric reports whether most of what it holds is like a number.
func (s series) isNumeric() bool {
	var numbers, amounts, words int
	for i := s.from; i < s.to; i++ {
		switch c := s.cell(i); {
		case c == amountCell:
			amounts++
		case c.kind() == labelCell:
			words++
		case c != emptyCell:
			numbers++
		}
	}
	isHalfNumbers := numbers > 0 && numbers >= words+amounts
	return isHalfNumbers || numbers+amounts > words
}

// isIndex reports whether it counts up from 0 or 1, for longer than data might.
func (s series) isIndex() bool {
	shortest := 3
	if s.hasHeader {
		shortest = 2
	} else if s.across {
		shortest = 4
	}
	first := s.cell(s.from).value()
	for i := s.from; i < s.to; i++ {
		if s.cell(i) != cellOf(first+int64(i-s.from)) {
			return false
		}
	}
	return s.length() >= shortest && (first == 0 || first == 1)
}

// hasEmptyNeighbour reports whether a later column has a header and nothing else.
func (s series) hasEmptyNeighbour() bool {
	if s.across || !s.hasHeader {
		return false
	}
	for column := s.index + 1; column < s.width; column++ {
		row := s.from
		for row < s.to && s.at(row, column) == emptyCell {
			row++
		}
		if row == s.to && s.at(s.from-1, column) != emptyCell {
			return true
		}
	}
	return false
}

// countsUp recognises an index, ids or years: each number is one more than the last.
func countsUp(numbers []int64) bool {
	for i, n := range numbers {
		if n != numbers[0]+int64(i) {
			return false
		}
	}
	return len(numbers) > 1
}

func (b body) numericColumns() []series {
	if b.width*b.height() > maxCells {
		return nil
	}
	// What is ruled off is a header even if it is a number, unless every line is.
	top := b.top
	if b.rules < len(b.records) && b.underRule < b.bottom {
		top = max(top, b.underRule)
	}
	var numeric []series
	for column := range b.width {
		s := series{grid: b.grid, index: column, from: top, to: b.bottom, hasHeader: top > 0}
		if s.isNumeric() {
			numeric = append(numeric, s)
		}
	}
	return numeric
}

func (b body) numericRows() []series {
	isFirstRecordOnly := b.bottom == 1 && !b.isOneLabelledRecord()
	if b.height() > maxRowsAcross || isFirstRecordOnly {
		return nil
	}
	from, to := b.usedColumns()
	labelled := b.labelsRows(from)
	if labelled {
		from++
	}
	var numeric []series
	for row := b.top; row < b.bottom; row++ {
		s := series{grid: b.grid, across: true, index: row, from: from, to: to, hasHeader: labelled}
		if s.isNumeric() {
			numeric = append(numeric, s)
		}
	}
	return numeric
}

// usedColumns leaves out the empty columns at either side, unless a heading shows
// that a number belongs there.
func (b body) usedColumns() (from, to int) {
	from, to = 0, b.width
	for from < to && b.highestKind(from) == emptyCell {
		if b.hasHeading(from) && b.hasHeading(from+1) {
			break
		}
		from++
	}
	for to > from && b.highestKind(to-1) == emptyCell {
		if b.hasHeading(to-1) && b.delimiter != ' ' {
			break
		}
		to--
	}
	return from, to
}

// highestKind returns the kind of the cell in a column that is most like a number.
func (b body) highestKind(column int) cell {
	highest := emptyCell
	for row := b.top; row < b.bottom; row++ {
		highest = max(highest, b.at(row, column).kind())
	}
	return highest
}

// labelsRows reports whether a column names the rows: it holds words, or the index
// that pandas puts under no heading.
func (b body) labelsRows(column int) bool {
	aloneLacksHeading := !b.hasHeading(column) && b.hasHeading(column+1)
	isPandasIndex := aloneLacksHeading && b.at(b.top, column) == cellOf(0)
	return isPandasIndex || b.highestKind(column) == labelCell
}

// soleSeries returns the one series that is left once an index is set aside.
func soleSeries(all []series) (series, bool) {
	switch {
	case len(all) == 1:
		s := all[0]
		standsWhereIndexWould := !s.across && (s.index == 0 || s.delimiter == ' ')
		return s, !standsWhereIndexWould || !s.isIndex()
	case len(all) == 2 && all[0].isIndex():
		return all[1], true
	case len(all) == 2 && all[1].isIndex() && all[1].hasHeader:
		return all[0], true
	}
	return series{}, false
}
