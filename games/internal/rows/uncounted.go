package rows

import "slices"

// isCasePerList reports whether lists with no counts can only be a case each. Bare
// lines might instead be a table, one wrapped row, or a judge's file gone wrong.
func isCasePerList(lists []list, titled bool) bool {
	labelled := countLists(lists, func(l list) bool { return l.labelled })
	bracketed := countLists(lists, func(l list) bool { return l.bracketed })
	partial := countLists(lists, func(l list) bool { return len(l.numbers) < 2 || l.endsInComma })
	switch {
	case labelled > 0 && isShrinking(lists):
		return false
	case bracketed == len(lists):
		return true
	case partial > 0:
		return false
	case labelled > 0:
		return labelled == len(lists)
	default:
		return !titled && !mayHaveCounts(lists) && !mayBeTable(lists) && !mayBeWrapped(lists)
	}
}

func countLists(lists []list, matches func(list) bool) int {
	n := 0
	for _, l := range lists {
		if matches(l) {
			n++
		}
	}
	return n
}

// countAsLongAsFirst returns how many lists have the length of the first.
func countAsLongAsFirst(lists []list) int {
	return countLists(lists, func(l list) bool { return len(l.numbers) == len(lists[0].numbers) })
}

// mayHaveCounts recognises a judge's file in which most lines start with their
// count, or which starts with "n k" above n numbers.
func mayHaveCounts(lists []list) bool {
	counted := countLists(lists, func(l list) bool { return startsWithCount(l.numbers) })
	first := lists[0].numbers
	countsNextLine := len(first) == 2 && first[0] > 2 && first[0] == int64(len(lists[1].numbers))
	return 2*counted > len(lists) || countsNextLine
}

// mayBeTable recognises lines of equal length that are narrow, that a spreadsheet
// saved, or that have an index.
func mayBeTable(lists []list) bool {
	if countAsLongAsFirst(lists) < len(lists) {
		return false
	}
	saved := slices.ContainsFunc(lists, func(l list) bool { return l.cellSeparated })
	return len(lists[0].numbers) <= 2 || saved || hasIndex(lists)
}

// mayBeWrapped recognises several lines of equal length above a shorter one.
func mayBeWrapped(lists []list) bool {
	last := len(lists) - 1
	endsShort := len(lists[last].numbers) < len(lists[0].numbers)
	return len(lists) > 2 && endsShort && countAsLongAsFirst(lists) == last
}

// hasIndex recognises a first column, or the first of two rows, that counts up from 0 or 1.
func hasIndex(lists []list) bool {
	index := lists[0].numbers
	if len(lists) > 2 {
		index = make([]int64, len(lists))
		for i, l := range lists {
			index[i] = l.numbers[0]
		}
	}
	return countsUp(index) && (index[0] == 0 || index[0] == 1)
}

// isShrinking recognises one row, shown again after each move.
func isShrinking(lists []list) bool {
	for i := 1; i < len(lists); i++ {
		before, after := lists[i-1].numbers, lists[i].numbers
		if len(before) == 0 {
			return false
		}
		tookLeft := slices.Equal(after, before[1:])
		tookRight := slices.Equal(after, before[:len(before)-1])
		if !tookLeft && !tookRight {
			return false
		}
	}
	return true
}
