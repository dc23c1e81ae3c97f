package rows

import (
	"bytes"
	"strings"

	"github.com/sente-bot/sente/games/internal/text"
)

// readTable reads the one column or row of numbers among labels and an index.
// Cutting a large one into cells is slow, so its top must read well first, and it
// is never cut twice.
func (d *document) readTable(piece span) (Input, error) {
	if piece.end-piece.start > 2*maxRecord {
		top := span{piece.start, lineAround(d.src[:piece.end], piece.start+maxRecord).end}
		if _, err := d.readWholeTable(top); err != nil {
			return Input{}, err
		}
		d.largeTable = true
	}
	return d.readWholeTable(piece)
}

func (d *document) readWholeTable(piece span) (Input, error) {
	g, err := readGrid(d.src, piece)
	if err != nil {
		return Input{}, err
	}
	b := g.body()
	if len(g.records) < 2 || b.height() == 0 || b.isProse() {
		return Input{}, errOtherShape
	}
	if b.isGrouped() {
		return Input{}, d.refuse(Grouping, g.records[b.top].span())
	}

	column, isColumn := soleSeries(b.numericColumns())
	isColumn = isColumn && b.hasColumns()
	row, isRow := soleSeries(b.numericRows())
	isRow = isRow && row.length() > 1
	switch {
	case isColumn && (!isRow || column.length() > row.length()):
		return d.readSeries(column)
	case isRow:
		return d.readSeries(row)
	}
	return Input{}, errOtherShape
}

// readSeries returns the numbers of a series, which must all be there.
func (d *document) readSeries(s series) (Input, error) {
	refuse := func(i int) (Input, error) {
		row, column := s.place(i)
		r, piece := s.records[row], s.text(row, column)
		_, cause := readCell(piece)
		switch {
		case cause == EmptyItem:
			return Input{}, d.refuse(cause, r.span())
		case strings.Contains(piece, text.Lost):
			cause = NotUTF8
		}
		return Input{}, Refusal(cause, piece, d.lineOf(int(r.start)))
	}
	var in Input
	if last := len(s.records) - 1; !s.across && s.to <= last {
		in.Ignored = d.quote(s.records[s.to].span())
	} else if !s.across && s.from > 1 {
		in.Ignored = d.quote(s.records[0].span())
	}
	if s.hasHeader {
		label := s.text(s.place(s.from - 1))
		// With no header, the first record looks like one if its number is missing.
		if isGarbledNumber([]byte(label)) || noValue.MatchString(label) || label == "-" || label == "" && !s.across && s.isFirstOfItsKind() {
			return refuse(s.from - 1)
		}
		in.Table.Label = text.Excerpt(label)
	}
	numbers, allTotals := make([]int64, 0, s.to-s.from), s.isAllTotals()
	var sum int64
	for i := s.from; i < s.to; i++ {
		c, label := s.cell(i), s.label(i)
		// A total may have no label, where the line before it has one.
		unnamed := label == emptyCell && len(numbers) > 1 && c == cell(sum<<2)|numberCell && s.label(i-1).kind() == labelCell
		switch {
		case !unnamed && (label != totalCell || allTotals):
			if c.kind() != numberCell {
				return refuse(i)
			}
			numbers, sum = append(numbers, c.value()), sum+c.value()
		case len(numbers) < i-s.from: // only the first is quoted
		case !s.across:
			in.Ignored = d.quote(s.records[i].span())
		case s.records[s.index-1].size == s.records[s.index].size:
			in.Ignored = text.Excerpt(s.text(s.index-1, i) + " " + s.text(s.index, i))
		default: // the heading may be another cell's
			return Input{}, d.refuse(Columns, s.records[s.index].span())
		}
	}
	if countsUp(numbers) && s.hasEmptyNeighbour() {
		return Input{}, d.refuse(EmptyItem, s.records[s.from].span())
	}
	in.Rows = [][]int64{numbers}
	switch {
	case s.across:
		in.Table.Row = d.lineOf(int(s.records[s.index].start))
	case s.delimiter == '|' && bytes.HasPrefix(bytes.TrimSpace(s.src[s.records[s.from].start:]), []byte("|")):
		in.Table.Column = s.index // Markdown has a bar before the first
	default:
		in.Table.Column = s.index + 1
	}
	return in, nil
}

// isFirstOfItsKind reports whether the record above a column is as wide as its data.
func (s series) isFirstOfItsKind() bool {
	return s.delimiter != ' ' && s.records[s.from-1].size == s.records[s.from].size
}
