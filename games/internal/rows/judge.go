package rows

import (
	"slices"
	"strconv"
)

// readJudgeLayout reads lines in a judge's layout: perhaps the number of cases, then each
// row after its count, and perhaps a closing 0. Every count must add up.
func (d *document) readJudgeLayout(lists []list) (Input, error) {
	if lists[0].bracketed || slices.ContainsFunc(lists, func(l list) bool { return l.labelled }) {
		return Input{}, errOtherShape
	}
	headed := lists[0].isCount()
	last := lists[len(lists)-1]
	if last.err != nil || last.bracketed || !slices.Equal(last.numbers, []int64{0}) {
		return d.judgeLayouts(lists, headed)
	}
	in, err := d.judgeLayouts(lists[:len(lists)-1], headed)
	if err != nil { // the 0 may instead be the last row, or the end of it
		if whole, wholeErr := d.judgeLayouts(lists, headed); wholeErr == nil {
			return whole, nil
		}
	}
	return in, err
}

func (l list) isCount() bool { return len(l.numbers) == 1 && l.numbers[0] > 0 && !l.bracketed }

// judgeLayouts tries the layouts, those that check the most counts first.
func (d *document) judgeLayouts(lists []list, headed bool) (Input, error) {
	var under countedLayout
	if headed {
		under = countedRows(lists[1:])
		if under.stop == nil && int64(len(under.rows)) == lists[0].numbers[0] {
			return d.accept(under)
		}
	}
	plain := countedRows(lists)
	if plain.stop == nil {
		return d.accept(plain)
	}
	if rest := lists[1:]; headed && lists[0].numbers[0] == int64(len(rest)) && !slices.ContainsFunc(rest, list.isCount) && 2*len(under.rows) <= len(rest) {
		in, err := d.casePerList(rest)
		in.Counted = true
		return in, err
	}
	// The layout that got further is the one that was meant.
	if headed && len(lists) > 2 && (len(under.rows) > len(plain.rows) || lists[1].isCount() && len(lists[2].numbers) > 1 && lists[2].err == nil) {
		if under.stop == nil {
			return Input{}, d.badCount(lists[0])
		}
		plain = under
	} else if len(plain.rows) < 2 && (!headed || len(lists) > 1 && len(lists[1].numbers) < 2) {
		return Input{}, errOtherShape
	}
	return Input{}, InCase(len(plain.rows)+1, d.lineOf(plain.stop.start), d.badCount(*plain.stop))
}

func (d *document) badCount(l list) error {
	if l.err != nil {
		return l.err
	}
	return Refusal(BadCount, strconv.FormatInt(l.numbers[0], 10), d.lineOf(l.start))
}

func (d *document) accept(t countedLayout) (Input, error) {
	if t.bad != nil {
		return Input{}, InCase(t.badCase, d.lineOf(t.bad.start), t.bad.err)
	}
	if len(t.rows) == 0 {
		return Input{}, errOtherShape
	}
	return Input{Rows: t.rows, Counted: true}, nil
}

// A countedLayout is how far lines can be read as rows that follow their counts.
type countedLayout struct {
	rows    [][]int64
	stop    *list // whose count does not add up
	bad     *list // the first that has the right length, but not only numbers
	badCase int
}

func countedRows(lists []list) (t countedLayout) {
	t.rows = make([][]int64, 0, min(len(lists), MaxCases))
	inline := len(lists) > 0 && len(lists[0].numbers) > 1
	for i := 0; i < len(lists); {
		row, used := countedRow(lists[i:], inline)
		if used == 0 {
			t.stop = &lists[i]
			break
		}
		t.rows = append(t.rows, row)
		for ; used > 0; i, used = i+1, used-1 {
			if lists[i].err != nil && t.bad == nil {
				t.bad, t.badCase = &lists[i], len(t.rows)
			}
		}
	}
	return t
}

// countedRow returns the first row and how many lines it takes, or 0 if its count
// is wrong. The count is either on the row's own line, or alone above it.
func countedRow(lists []list, inline bool) (row []int64, used int) {
	head := lists[0]
	if inline {
		if head.bracketed || len(head.numbers) < 2 || head.err == nil && !startsWithCount(head.numbers) {
			return nil, 0
		}
		return head.numbers[1:], 1
	}
	if !head.isCount() || len(lists) < 2 {
		return nil, 0
	}
	row, used = lists[1].numbers, 2
	// A wrapped row has a number on each line, or else a lone one only on its last.
	for width := len(row); int64(len(row)) < head.numbers[0] && used < len(lists); used++ {
		next := lists[used]
		if next.bracketed || width == 1 && len(next.numbers) > 1 || used > 2 && width > 1 && len(lists[used-1].numbers) == 1 {
			return nil, 0
		}
		row = append(row, next.numbers...)
	}
	swallowedCount := used > 2 && used < len(lists) && len(lists[used].numbers) > 1
	if int64(len(row)) != head.numbers[0] || swallowedCount {
		return nil, 0
	}
	return row, used
}
