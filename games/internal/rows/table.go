package rows

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"github.com/sente-bot/sente/games/internal/text"
)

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
	for i := s.from; i < s.to; i++ {
		kinds[s.cell(i).kind()]++
	}
	numbers := kinds[numberCell] + kinds[faultyCell]
	return numbers > 0 && numbers >= kinds[labelCell]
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

// table reads the one column or row of numbers among labels and an index.
func (d *document) table(piece span) (Input, error) {
	g, err := readGrid(d.src, piece)
	if err != nil {
		return Input{}, err
	}
	top, bottom := g.body()
	if len(g.records) < 2 || top == bottom || g.isProse(top, bottom) {
		return Input{}, errOtherShape
	}
	column, isColumn := only(g.columns(top, bottom))
	row, isRow := only(g.rows(top, bottom))
	switch {
	case isColumn && (!isRow || column.to-column.from > row.to-row.from):
		return d.take(column)
	case isRow && row.to-row.from > 1:
		return d.take(row)
	case isColumn:
		return d.take(column)
	}
	return Input{}, errOtherShape
}

// body returns the records from the first with a number to the last. Titles and
// footers have a single cell, and a header has no number.
func (g *grid) body() (top, bottom int) {
	tally := func(row int) (filled, numbers int) {
		for column := range int(g.records[row].size) {
			if kind := g.at(row, column).kind(); kind != emptyCell {
				if filled++; kind != labelCell {
					numbers++
				}
			}
		}
		return filled, numbers
	}
	header := -1
	for ; top < len(g.records); top++ {
		filled, numbers := tally(top)
		if numbers > 0 {
			break
		}
		// A second line of full width under a header is data with its number missing.
		if header >= 0 && g.records[top].size == g.records[header].size && g.lacksNumber(top) {
			break
		}
		if filled > 1 {
			header = top
		}
	}
	// Pandas names a lone column 0, and its index nothing.
	if top+1 < len(g.records) && g.records[top].size == 2 && g.at(top, 0) == emptyCell && g.at(top, 1) == numberCell && g.at(top+1, 0) == numberCell {
		top++
	}
	for bottom = len(g.records); bottom > top; bottom-- {
		last := g.records[bottom-1]
		if filled, numbers := tally(bottom - 1); numbers > 0 || filled > 1 && g.comma != ' ' || last.size > 1 && g.comma != ' ' || g.comma == ' ' && filled == 1 {
			break
		}
	}
	return top, bottom
}

// lacksNumber reports whether a record has no value where the next has a number.
func (g *grid) lacksNumber(row int) bool {
	for column := 0; row+1 < len(g.records) && column < min(int(g.records[row].size), maxLabel); column++ {
		if g.at(row+1, column).kind() == numberCell && (g.at(row, column) == emptyCell || noValue.MatchString(g.text(row, column))) {
			return true
		}
	}
	return false
}

// isProse recognises sentences and code, which have spaces and commas too.
func (g *grid) isProse(top, bottom int) bool {
	for row := top; row < min(bottom, top+maxLabel); row++ {
		r := g.records[row]
		line, words := g.src[r.start:r.end], 0
		for column := range int(r.size) {
			if g.at(row, column) == labelCell {
				words++
			}
		}
		if bytes.ContainsAny(line, "[]{}") || g.comma == ' ' && words > 1 && !bytes.Contains(line, []byte("  ")) {
			return true
		}
	}
	return false
}

func (g *grid) columns(top, bottom int) (all []series) {
	if g.width*(bottom-top) > maxCells {
		return nil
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
	if bottom-top > maxLabel {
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
	for to > from && !has(to-1, labelCell) && (!headed(to-1) || g.comma == ' ') {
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

// only returns the one series that is left once an index is set aside.
func only(all []series) (series, bool) {
	switch {
	case len(all) == 1:
		return all[0], all[0].across || all[0].index > 0 && all[0].comma != ' ' || !all[0].isIndex()
	case len(all) == 2 && all[0].isIndex():
		return all[1], true
	case len(all) == 2 && all[1].isIndex() && all[1].hasHeader:
		return all[0], true
	}
	return series{}, false
}

// summary matches the label of a line that adds up the others.
var summary = regexp.MustCompile(`(?i)^(grand |sub)?(totals?|sum|mean|average|合計|平均):?$`)

// take returns the numbers of a series, which must all be there.
func (d *document) take(s series) (Input, error) {
	refuse := func(i int) (Input, error) {
		row, column := s.place(i)
		r, piece := s.records[row], s.text(row, column)
		_, cause := readCell(piece)
		switch {
		case cause == EmptyItem:
			return Input{}, d.refuse(cause, span{int(r.start), int(r.end)})
		case strings.Contains(piece, text.Lost):
			cause = NotUTF8
		}
		return Input{}, Refusal(cause, piece, d.lineOf(int(r.start)))
	}
	var in Input
	if s.hasHeader {
		label := s.text(s.place(s.from - 1))
		// With no header, the first record looks like one if its number is missing.
		if maybeNumber([]byte(label)) || noValue.MatchString(label) || label == "" && !s.across && s.isFirstOfItsKind() {
			return refuse(s.from - 1)
		}
		in.Table.Label = text.Excerpt(label)
	}
	if last := s.to - 1; !s.across && last > s.from && summary.MatchString(cmp.Or(s.text(last, 0), s.text(last, 1))) {
		s.to, in.Ignored = last, d.quote(span{int(s.records[last].start), int(s.records[last].end)})
	}
	numbers := make([]int64, 0, s.to-s.from)
	for i := s.from; i < s.to; i++ {
		if s.cell(i).kind() != numberCell {
			return refuse(i)
		}
		numbers = append(numbers, s.cell(i).value())
	}
	in.Rows = [][]int64{numbers}
	switch {
	case s.across:
		in.Table.Row = d.lineOf(int(s.records[s.index].start))
	case s.comma == '|' && bytes.HasPrefix(bytes.TrimSpace(s.src[s.records[s.from].start:]), []byte("|")):
		in.Table.Column = s.index // Markdown has a bar before the first
	default:
		in.Table.Column = s.index + 1
	}
	return in, nil
}

// isFirstOfItsKind reports whether the record above a column is as wide as its data.
func (s series) isFirstOfItsKind() bool {
	return s.comma != ' ' && s.records[s.from-1].size == s.records[s.from].size
}
