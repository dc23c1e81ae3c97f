package rows

// A series is a column or a row of a grid, from its first cell of data.
type series struct {
	*grid
	across    bool // it is a row
	index     int
	from, to  int
	hasHeader bool // the cell before from names it
}

func (s series) place(i int) (row, column int) {
	if s.across {
		return s.index, i
	}
	return i, s.index
}

func (s series) cell(i int) cell { return s.at(s.place(i)) }

// isNumeric reports whether most of what it holds is like a number.
func (s series) isNumeric() bool {
	var kinds [4]int
	amounts := 0
	for i := s.from; i < s.to; i++ {
		if kinds[s.cell(i).kind()]++; s.cell(i) == amountCell {
			amounts++
		}
	}
	numbers := kinds[numberCell] + kinds[faultyCell]
	return numbers > 0 && numbers >= kinds[labelCell] || numbers+amounts > kinds[labelCell]-amounts
}

// isIndex reports whether it counts up from 0 or 1, for longer than data might.
func (s series) isIndex() bool {
	least := 3
	if s.hasHeader {
		least = 2
	} else if s.across {
		least = 4
	}
	first := s.cell(s.from).value()
	for i := s.from; i < s.to; i++ {
		if c := s.cell(i); c.kind() != numberCell || c.value() != first+int64(i-s.from) {
			return false
		}
	}
	return s.to-s.from >= least && (first == 0 || first == 1)
}

// hasEmptyNeighbour reports whether a later column has a header and nothing else.
func (s series) hasEmptyNeighbour() bool {
	for column := s.index + 1; !s.across && s.hasHeader && column < s.width; column++ {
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

// countsUp recognises ids and years, which are no data beside an empty column.
func countsUp(numbers []int64) bool {
	for i, n := range numbers {
		if n != numbers[0]+int64(i) {
			return false
		}
	}
	return len(numbers) > 1
}

func (g *grid) columns(top, bottom int) (all []series) {
	if g.width*(bottom-top) > maxCells {
		return nil
	}
	// What is ruled off is a header even if it is a number, unless every line is.
	if g.rules < len(g.records) && g.underRule < bottom {
		top = max(top, g.underRule)
	}
	for column := range g.width {
		if s := (series{g, false, column, top, bottom, top > 0}); s.isNumeric() {
			all = append(all, s)
		}
	}
	return all
}

// rows leaves out the columns at either side that have no number in any row, unless
// a heading shows that one belongs there.
func (g *grid) rows(top, bottom int) (all []series) {
	if bottom-top > maxLabel || bottom == 1 {
		return nil
	}
	headed := func(column int) bool { return top > 0 && g.at(top-1, column) != emptyCell }
	has := func(column int, least cell) bool {
		for row := top; row < bottom; row++ {
			if g.at(row, column).kind() >= least {
				return true
			}
		}
		return false
	}
	from, to := 0, g.width
	for from < to && !has(from, labelCell) && (!headed(from) || !headed(from+1)) {
		from++
	}
	for to > from && !has(to-1, labelCell) && (!headed(to-1) || g.delimiter == ' ') {
		to--
	}
	// Pandas puts an index under no heading.
	labelled := has(from, labelCell) && !has(from, faultyCell) || top > 0 && !headed(from) && headed(from+1) && g.at(top, from) == numberCell
	if labelled {
		from++
	}
	for row := top; row < bottom; row++ {
		if s := (series{g, true, row, from, to, labelled}); s.isNumeric() {
			all = append(all, s)
		}
	}
	return all
}

// soleSeries returns the one series that is left once an index is set aside.
func soleSeries(all []series) (series, bool) {
	switch {
	case len(all) == 1:
		return all[0], all[0].across || all[0].index > 0 && all[0].delimiter != ' ' || !all[0].isIndex()
	case len(all) == 2 && all[0].isIndex():
		return all[1], true
	case len(all) == 2 && all[1].isIndex() && all[1].hasHeader:
		return all[0], true
	}
	return series{}, false
}
