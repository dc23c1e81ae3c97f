package rows

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// hasTotalHeading reports whether the header above a row of one line names one of
// its numbers as a total. Only a table can set that number aside.
func (s *splitter) hasTotalHeading(row *run) bool {
	if row.lines > 1 || row.isLone() {
		return false
	}
	headings := s.headings(row)
	if len(headings) == 1 {
		return isSpacedHeaderWithTotal(strings.Fields(headings[0]), row.numbers)
	}
	return len(headings) == len(row.numbers) && slices.ContainsFunc(headings, mayNameTotal)
}

// isSpacedHeaderWithTotal tells a header such as "A B C Total" from a sentence such
// as "Find the best total". Spaces alone do not show which it is, so it takes two more
// signs, of these three: the word is capitalised, it comes last, and its number adds up.
func isSpacedHeaderWithTotal(words []string, numbers []int64) bool {
	i := slices.IndexFunc(words, mayNameTotal)
	if i < 0 || len(numbers) < 3 || len(words) < len(numbers) {
		return false
	}
	initial, _ := utf8.DecodeRuneInString(words[i])
	isCapitalised := !unicode.IsLower(initial)
	last := len(numbers) - 1
	if len(words) > len(numbers) { // some heading has two words, as "Total score" does
		return isCapitalised && i >= last && isSumOfOthers(numbers, last)
	}
	if i == last {
		return isCapitalised || isSumOfOthers(numbers, i)
	}
	return isCapitalised && isSumOfOthers(numbers, i)
}

func isSumOfOthers(numbers []int64, i int) bool {
	var sum int64
	for _, n := range numbers {
		sum += n
	}
	return sum-numbers[i] == numbers[i]
}

// label returns what names a cell: its heading in a row, and in a column the first
// label on its line.
func (s series) label(i int) cell {
	if s.across {
		if s.index == 0 {
			return emptyCell
		}
		return s.at(s.index-1, i)
	}
	for column := range int(s.records[i].size) {
		if c := s.at(i, column); c.kind() == labelCell && column != s.index {
			return c
		}
	}
	return emptyCell
}

// A totalFinder goes through the cells of a series in order, and tells its totals
// from its data. A plain cell is one whose label has no word for a total.
type totalFinder struct {
	series
	allTotals bool  // every label is the name of a total, so the totals are the data
	lastPlain int   // the last plain cell, or -1
	plainSum  int64 // of all plain cells

	taken      int   // cells of data so far
	sum        int64 // of those
	sinceTotal int64 // the sum of those since the last total
}

func newTotalFinder(s series) *totalFinder {
	f := &totalFinder{series: s, allTotals: true, lastPlain: -1}
	for i := s.from; i < s.to; i++ {
		label := s.label(i)
		f.allTotals = f.allTotals && label == totalCell
		if label != totalCell && label != longTotalCell {
			f.lastPlain = i
			f.plainSum += s.cell(i).value()
		}
	}
	return f
}

// next reports whether cell i, which is the next one, is a total.
func (f *totalFinder) next(i int) (isTotal bool) {
	if f.isTotal(i) {
		f.sinceTotal = 0
		return true
	}
	value := f.cell(i).value()
	f.taken++
	f.sum += value
	f.sinceTotal += value
	return false
}

func (f *totalFinder) isTotal(i int) bool {
	c := f.cell(i)
	switch f.label(i) {
	case totalCell:
		return !f.allTotals
	case longTotalCell: // "Total score" is one, but "Total Recall" among other films is not
		addsUp := c == cellOf(f.plainSum) || f.taken > 1 && c == cellOf(f.sinceTotal)
		return f.lastPlain >= 0 && (addsUp || i > f.lastPlain)
	case emptyCell: // a total may have no label, where the line before it has one
		return f.taken > 1 && c == cellOf(f.sum) && f.label(i-1).kind() == labelCell
	default:
		return false
	}
}
