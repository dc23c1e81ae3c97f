package rows

import (
	"slices"
	"strconv"
)

// readJudgeLayout reads lines as a programming contest's judge lays them out: perhaps
// the number of cases, then each row after its count, and perhaps a closing 0.
// Every count must add up.
func (d *document) readJudgeLayout(lists []list) (reading, error) {
	if lists[0].bracketed || slices.ContainsFunc(lists, func(l list) bool { return l.labelled }) {
		return reading{}, errOtherShape
	}
	last := len(lists) - 1
	if !lists[last].isZero() {
		return d.tryLayouts(lists)
	}
	in, err := d.tryLayouts(lists[:last])
	if err == nil {
		return in, nil
	}
	// The 0 may instead be the last row, or the end of it.
	if withZero, zeroErr := d.tryLayouts(lists); zeroErr == nil {
		return withZero, nil
	}
	return reading{}, err
}

// isBareNumber reports whether the list is one number, with no brackets.
func (l list) isBareNumber() bool { return len(l.numbers) == 1 && !l.bracketed && l.err == nil }

func (l list) isCount() bool { return l.isBareNumber() && l.numbers[0] > 0 }

func (l list) isZero() bool { return l.isBareNumber() && l.numbers[0] == 0 }

// counts reports whether the list is the count of n things.
func (l list) counts(n int) bool { return l.isCount() && l.numbers[0] == int64(n) }

// tryLayouts tries the layouts, those that check the most counts first.
func (d *document) tryLayouts(lists []list) (reading, error) {
	first, rest := lists[0], lists[1:]
	var underFirst layout // if the first line is the number of cases
	if first.isCount() {
		underFirst = followCounts(rest)
		if underFirst.wrongCount == nil && first.counts(len(underFirst.rows)) {
			return d.accept(underFirst)
		}
	}
	fromTop := followCounts(lists)
	if fromTop.wrongCount == nil {
		return d.accept(fromTop)
	}
	// The number of cases may stand above rows that have no counts of their own.
	mostLackCounts := 2*len(underFirst.rows) <= len(rest)
	if first.counts(len(rest)) && mostLackCounts && !slices.ContainsFunc(rest, list.isCount) {
		in, err := d.casePerList(rest)
		in.counted = true
		return in, err
	}
	return reading{}, d.refuseLayouts(lists, fromTop, underFirst)
}

// refuseLayouts blames a count in the layout that got further, as the one that was meant.
func (d *document) refuseLayouts(lists []list, fromTop, underFirst layout) error {
	first, meant := lists[0], fromTop
	switch {
	case startsWithNumberOfCases(lists, fromTop, underFirst):
		if underFirst.wrongCount == nil {
			return d.refuseCount(first)
		}
		meant = underFirst
	case len(fromTop.rows) < 2:
		startsColumn := len(lists) > 1 && len(lists[1].numbers) < 2
		if !first.isCount() || startsColumn {
			return errOtherShape // too little adds up for these to be counts
		}
	}
	wrong := *meant.wrongCount
	return InCase(len(meant.rows)+1, d.lineOf(wrong.start), d.refuseCount(wrong))
}

func startsWithNumberOfCases(lists []list, fromTop, underFirst layout) bool {
	if len(lists) < 3 || !lists[0].isCount() {
		return false
	}
	countAndRowFollow := lists[1].isCount() && len(lists[2].numbers) > 1 && lists[2].err == nil
	return countAndRowFollow || len(underFirst.rows) > len(fromTop.rows)
}

func (d *document) refuseCount(l list) error {
	if l.err != nil {
		return l.err
	}
	return Refusal(BadCount, strconv.FormatInt(l.numbers[0], 10), d.lineOf(l.start))
}

// accept returns the rows of a layout whose counts all add up.
func (d *document) accept(l layout) (reading, error) {
	if l.faulty != nil {
		return reading{}, InCase(l.faultyCase, d.lineOf(l.faulty.start), l.faulty.err)
	}
	if len(l.rows) == 0 {
		return reading{}, errOtherShape
	}
	return reading{rows: l.rows, counted: true}, nil
}

// A layout is how far lines can be read as rows that follow their counts.
type layout struct {
	rows       [][]int64
	wrongCount *list // the line at which the counts stop adding up
	faulty     *list // the first that has the right length, but not only numbers
	faultyCase int
}

// followCounts reads rows for as long as their counts add up. The first line shows
// whether each count starts its row's own line, or stands alone above it.
func followCounts(lists []list) layout {
	cutRow := cutRowUnderCount
	if len(lists) > 0 && len(lists[0].numbers) > 1 {
		cutRow = cutRowAfterCount
	}
	l := layout{rows: make([][]int64, 0, min(len(lists), MaxCases))}
	for len(lists) > 0 {
		row, lines := cutRow(lists)
		if lines == 0 {
			l.wrongCount = &lists[0]
			break
		}
		l.rows = append(l.rows, row)
		for i := range lines {
			if l.faulty == nil && lists[i].err != nil {
				l.faulty, l.faultyCase = &lists[i], len(l.rows)
			}
		}
		lists = lists[lines:]
	}
	return l
}

// cutRowAfterCount returns the row that shares the first line with its count, and
// that it takes 1 line. It takes 0 if the count is wrong.
func cutRowAfterCount(lists []list) (row []int64, lines int) {
	first := lists[0]
	isWrong := first.err == nil && !startsWithCount(first.numbers)
	if first.bracketed || len(first.numbers) < 2 || isWrong {
		return nil, 0
	}
	return first.numbers[1:], 1
}

// cutRowUnderCount returns the row under the count on the first line, and how many
// lines the two take. They take 0 if the count is wrong.
func cutRowUnderCount(lists []list) (row []int64, lines int) {
	if len(lists) < 2 || !lists[0].isCount() {
		return nil, 0
	}
	count := lists[0].numbers[0]
	row, lines = lists[1].numbers, 2

	// A wrapped row has one number on each line, or else a lone one only on its last.
	width := len(row)
	for int64(len(row)) < count && lines < len(lists) {
		previous, next := lists[lines-1], lists[lines]
		widens := width == 1 && len(next.numbers) > 1
		hasEnded := width > 1 && len(previous.numbers) == 1
		if next.bracketed || widens || hasEnded {
			return nil, 0
		}
		row = append(row, next.numbers...)
		lines++
	}

	// If a row comes next, the last number that was taken was really its count.
	tookNextCount := lines > 2 && lines < len(lists) && len(lists[lines].numbers) > 1
	if int64(len(row)) != count || tookNextCount {
		return nil, 0
	}
	return row, lines
}
