package rows

import "slices"

// isOneALine reports whether lists with no counts can only be a case each. Bare
// lines might instead be a table, one wrapped row, or a judge's file gone wrong.
func isOneALine(lists []list, titled bool) bool {
	countIf := func(is func(list) bool) (n int) {
		for _, l := range lists {
			if is(l) {
				n++
			}
		}
		return n
	}
	first, all := lists[0].numbers, len(lists)
	labelled := countIf(func(l list) bool { return l.labelled })
	switch {
	case labelled > 0 && isShrinking(lists):
		return false
	case countIf(func(l list) bool { return l.bracketed }) == all:
		return true
	case countIf(func(l list) bool { return len(l.numbers) < 2 || l.endsInComma }) > 0:
		return false
	case labelled > 0:
		return labelled == all
	case titled, 2*countIf(func(l list) bool { return startsWithCount(l.numbers) }) > all,
		len(first) == 2 && first[0] > 2 && first[0] == int64(len(lists[1].numbers)): // "n k" above n numbers
		return false
	}
	switch countIf(func(l list) bool { return len(l.numbers) == len(first) }) {
	case all:
		return len(first) > 2 && countIf(func(l list) bool { return l.cellSeparated }) == 0 && !hasIndex(lists)
	case all - 1: // a wrapped row has a shorter last line
		return all == 2 || len(lists[all-1].numbers) >= len(first)
	}
	return true
}

// hasIndex recognises a first column, or the first of two rows, that counts up.
func hasIndex(lists []list) bool {
	length, at := len(lists), func(i int) int64 { return lists[i].numbers[0] }
	if length == 2 {
		length, at = len(lists[0].numbers), func(i int) int64 { return lists[0].numbers[i] }
	}
	for i := range length {
		if at(i) != at(0)+int64(i) {
			return false
		}
	}
	return at(0) == 0 || at(0) == 1
}

// isShrinking recognises one row, shown again after each move.
func isShrinking(lists []list) bool {
	for i, l := range lists[1:] {
		before := lists[i].numbers
		if len(before) == 0 || !slices.Equal(l.numbers, before[1:]) && !slices.Equal(l.numbers, before[:len(before)-1]) {
			return false
		}
	}
	return true
}
