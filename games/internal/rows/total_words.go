package rows

import "strings"

// totalWords name a total, in any case. One in ASCII must be a whole word, and any
// other may be joined to more, as in 合計点.
var totalWords = []string{
	"total", "totals", "subtotal", "grand total", "sum", "mean", "average", "avg",
	"summe", "gesamt", "итого",
	"合計", "総計", "小計", "平均", loneTotalWord, "合计", "总计", "小计",
	"합계", "총계", "소계", "평균",
}

// loneTotalWord names a total only by itself: 時計 is a clock.
const loneTotalWord = "計"

// totalWordsByInitial lists totalWords under their first byte. Every label of a table
// is searched for them, so most bytes must be ruled out at once.
var totalWordsByInitial = indexByInitial(totalWords)

func indexByInitial(words []string) *[256][]string {
	var index [256][]string
	for _, word := range words {
		lower, upper := word[0], strings.ToUpper(word)[0]
		index[lower] = append(index[lower], word)
		if upper != lower {
			index[upper] = append(index[upper], word)
		}
	}
	return &index
}

// readTotalLabel returns totalCell for a label that is the name of a total,
// longTotalCell for one that has such a name in it, and else labelCell.
// It allows for emphasis, and for a unit in brackets.
func readTotalLabel(label string) cell {
	label, _, _ = strings.Cut(label, "(")
	word := findTotalWord(label)
	switch {
	case word == "":
		return labelCell
	case len(word) == len(strings.Trim(label, "*_:\" \t")):
		return totalCell
	case word == loneTotalWord:
		return labelCell
	default:
		return longTotalCell
	}
}

func mayNameTotal(label string) bool { return readTotalLabel(label) != labelCell }

// findTotalWord returns the first of totalWords that is in a label, or "".
func findTotalWord(label string) string {
	for start := range len(label) {
		for _, word := range totalWordsByInitial[label[start]] {
			if hasWordAt(label, start, word) {
				return word
			}
		}
	}
	return ""
}

func hasWordAt(label string, start int, word string) bool {
	end := start + len(word)
	if end > len(label) {
		return false
	}
	letterBefore := start > 0 && isASCIILetter(label[start-1])
	letterAfter := end < len(label) && isASCIILetter(label[end])
	if isASCIILetter(word[0]) && (letterBefore || letterAfter) {
		return false
	}
	return strings.EqualFold(label[start:end], word)
}
