package rows

import (
	"bytes"
	"strings"
)

// readTable reads the one column or row of numbers among labels and an index.
// Cutting a large one into cells is slow, so its top must read well first, and it
// is never cut twice.
func (d *document) readTable(piece span) (reading, error) {
	if piece.size() > 2*maxRecord {
		top := span{piece.start, lineAround(d.src[:piece.end], piece.start+maxRecord).end}
		if _, err := d.readWholeTable(top); err != nil {
			return reading{}, err
		}
		d.hasLargeTable = true
	}
	return d.readWholeTable(piece)
}

func (d *document) readWholeTable(piece span) (reading, error) {
	g, err := readGrid(d.src, piece)
	if err != nil {
		return reading{}, err
	}
	b := g.body()
	isTooShort := len(g.records) < 2 && !b.isOneLabelledRecord()
	if b.height() == 0 || isTooShort || b.isProse() {
		return reading{}, errOtherShape
	}
	if b.isGrouped() {
		return reading{}, d.refuse(Grouping, g.records[b.top].span())
	}

	columns, rows := b.numericColumns(), b.numericRows()
	column, isColumn := soleSeries(columns)
	isColumn = isColumn && len(g.records) > 1 && b.hasColumns()
	row, isRow := soleSeries(rows)
	isRow = isRow && row.length() > 1
	switch {
	case isColumn && (!isRow || column.length() > row.length()):
		return d.readSeries(b, column, columns)
	case isRow:
		return d.readSeries(b, row, rows)
	}
	return reading{}, errOtherShape
}

// readSeries returns the numbers of s, which must all be there. The numeric series
// are s itself and any index.
func (d *document) readSeries(b body, s series, numeric []series) (reading, error) {
	label, err := d.readSeriesLabel(s)
	if err != nil {
		return reading{}, err
	}
	in := reading{table: d.partOf(s, label), start: int(b.records[b.top].start)}

	numbers := make([]int64, 0, s.length())
	totals := newTotalFinder(s)
	for i := s.from; i < s.to; i++ {
		switch c := s.cell(i); {
		case totals.next(i):
			if err := d.mentionTotal(&in.ledger, s, i); err != nil {
				return reading{}, err
			}
		case c.kind() == numberCell:
			numbers = append(numbers, c.value())
		default:
			return reading{}, d.refuseCell(s, i)
		}
	}
	if countsUp(numbers) && s.hasEmptyNeighbour() {
		return reading{}, d.refuse(EmptyItem, s.records[s.from].span())
	}

	in.rows = [][]int64{numbers}
	b.claim(&in.ledger, s, label)
	b.mentionStrayNumbers(&in.ledger, s, numeric)
	return in, nil
}

// readSeriesLabel returns the heading of a series. Where a table has no header, a first
// record that lacks its number looks like one, so such a heading is refused.
func (d *document) readSeriesLabel(s series) (string, error) {
	if !s.hasHeader {
		return "", nil
	}
	label := s.text(s.place(s.from - 1))
	isEmptyCell := label == "" && !s.across && s.isAsWideAsHeader()
	if isEmptyCell || label == "-" || StandsForNumber([]byte(label)) {
		return "", d.refuseCell(s, s.from-1)
	}
	return Excerpt(label), nil
}

// isAsWideAsHeader reports whether the record above a column is as wide as its data.
func (s series) isAsWideAsHeader() bool {
	return s.delimiter != ' ' && s.records[s.from-1].size == s.records[s.from].size
}

// partOf says where a series is, as a person would count.
func (d *document) partOf(s series, label string) Part {
	if s.across {
		return Part{Row: d.lineOf(int(s.records[s.index].start)), Label: label}
	}
	firstRecord := bytes.TrimSpace(s.records[s.from].span().of(s.src))
	if s.delimiter == '|' && bytes.HasPrefix(firstRecord, []byte("|")) {
		return Part{Column: s.index, Label: label} // Markdown has a bar before the first
	}
	return Part{Column: s.index + 1, Label: label}
}

// refuseCell says why cell i of a series is no number.
func (d *document) refuseCell(s series, i int) error {
	row, column := s.place(i)
	record, field := s.records[row].span(), s.text(row, column)
	_, cause := readCell(field)
	if cause == EmptyItem {
		return d.refuse(EmptyItem, record)
	}
	if strings.Contains(field, Lost) {
		cause = NotUTF8
	}
	return Refusal(cause, field, d.lineOf(record.start))
}
