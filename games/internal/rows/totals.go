package rows

import (
	"strings"
	"unicode/utf8"
)

// isTotal allows for emphasis, and for a unit in brackets.
func isTotal(label string) bool {
	label, _, _ = strings.Cut(label, "(")
	label = strings.Trim(label, "*_:\" \t")
	if label != "" && label[0] < utf8.RuneSelf && len(label) <= len("grand total") { // it runs on every cell
		label = strings.ToLower(label)
	}
	switch label {
	case "total", "totals", "subtotal", "grand total", "sum", "mean", "average",
		"合計", "総計", "小計", "計", "平均", "合计", "总计", "小计":
		return true
	}
	return false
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

// isAllTotals reports whether the totals are themselves the data.
func (s series) isAllTotals() bool {
	for i := s.from; i < s.to; i++ {
		if s.label(i) != totalCell {
			return false
		}
	}
	return true
}
