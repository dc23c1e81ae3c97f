package rows

import (
	"bytes"
	"slices"
)

// mentionTotal names cell i of a series in the note, with its label.
func (d *document) mentionTotal(l *ledger, s series, i int) error {
	if !s.across {
		l.mention(omission{span: s.records[i].span()})
		return nil
	}
	header, record := s.records[s.index-1], s.records[s.index]
	if header.size != record.size { // the heading may be another cell's
		return d.refuse(Columns, record.span())
	}
	total := omission{span: record.span()}
	if !l.isFull() {
		total.quote = Excerpt(s.text(s.index-1, i) + " " + s.text(s.index, i))
	}
	l.mention(total)
	return nil
}

// claim explains the body and its header, since the answer says which part of them
// it took. Any title or footer of a column may be a record that lacks its number, so
// the note names it.
func (b body) claim(l *ledger, s series, label string) {
	first := b.firstRecordOf(s)
	if first > 0 && b.isExplainedHeader(first-1, s, label) {
		first--
	}
	l.claim(span{int(b.records[first].start), int(b.records[b.bottom-1].end)}, closed)
	if s.across {
		return
	}
	for _, title := range b.records[:max(0, s.from-1)] {
		l.leaveOut(title.span())
	}
	for _, footer := range b.records[b.bottom:] {
		l.leaveOut(footer.span())
	}
}

// firstRecordOf returns where the data of s starts. A rule may set a column's first
// number apart as its header.
func (b body) firstRecordOf(s series) int {
	if s.across {
		return b.top
	}
	return s.from
}

// isExplainedHeader reports whether the numbers in a header need no note: they are
// those of a row's headings, such as "Pile 2", or of the label that the answer quotes.
func (b body) isExplainedHeader(row int, s series, label string) bool {
	line := b.records[row].span().of(b.src)
	if s.across {
		return b.records[row].size == b.records[s.index].size && !bytes.ContainsAny(line, "[{")
	}
	others := bytes.Replace(line, []byte(label), nil, 1)
	return firstNumber(others, span{0, len(others)}).isEmpty()
}

// mentionStrayNumbers names each number that stands among the labels.
func (b body) mentionStrayNumbers(l *ledger, s series, numeric []series) {
	for row := b.firstRecordOf(s); row < b.bottom; row++ {
		for column := range int(b.records[row].size) {
			holdsCell := func(n series) bool { return n.holds(row, column) }
			if b.at(row, column).kind() < faultyCell || slices.ContainsFunc(numeric, holdsCell) {
				continue
			}
			stray := omission{span: b.records[row].span()}
			if !l.isFull() {
				stray.quote = Excerpt(b.text(row, column))
			}
			l.mention(stray)
		}
	}
}
