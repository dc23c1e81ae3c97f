package rows

import (
	"slices"
	"strconv"
)

func startsWithCount(row []int64) bool { return len(row) > 1 && row[0] == int64(len(row)-1) }

// settleCounts drops the counts that the caller has vouched for, or else notes a
// first number that could be one. Nobody puts a count inside a list's brackets.
func (d *document) settleCounts(in reading, piece span) (reading, error) {
	switch {
	case in.counted:
		return in, nil
	case d.hasCounts:
		return d.dropCounts(in, piece)
	case len(in.rows) == 1 && !in.bracketed && startsWithCount(in.rows[0]):
		in.maybeCount = true
	}
	return in, nil
}

func (d *document) dropCounts(in reading, piece span) (reading, error) {
	in.counted, in.maybeCount = true, false
	for i, row := range in.rows {
		switch {
		case startsWithCount(row):
			in.rows[i] = row[1:]
		case len(in.rows) > 1:
			return reading{}, InCase(i+1, d.lineOf(in.starts[i]), badCount(row))
		default:
			return d.cutIntoCases(in, piece)
		}
	}
	return in, nil
}

// cutIntoCases reads an only row, whose first number does not count all the others,
// as a judge's layout in one column or on one line.
func (d *document) cutIntoCases(in reading, piece span) (reading, error) {
	cases, err := d.readCases(piece)
	hasCases := err == nil && cases.counted
	row := in.rows[0]
	switch {
	case hasCases && in.isTable():
		return cases, nil
	case hasCases: // the row's ledger stays, since it knows a column's empty cells
		in.rows = cases.rows
	case in.isTable():
		in.rows = nil
	default:
		in.rows = cutFlatLayout(row)
	}
	if in.rows == nil {
		return reading{}, badCount(row)
	}
	return in, nil
}

func badCount(row []int64) error { return Refusal(BadCount, strconv.FormatInt(row[0], 10), 0) }

// cutFlatLayout returns the cases of a judge's layout that has lost its line breaks,
// if it adds up in just one way: with the number of cases first, or without.
func cutFlatLayout(numbers []int64) [][]int64 {
	fromStart, afterFirst := cutAtCounts(numbers), cutAtCounts(numbers[1:])
	firstCountsCases := int64(len(afterFirst)) == numbers[0]
	switch {
	case !firstCountsCases:
		return fromStart
	case fromStart == nil:
		return afterFirst
	default:
		return nil
	}
}

// cutAtCounts returns nil unless every count adds up. A 0 may come last.
func cutAtCounts(numbers []int64) [][]int64 {
	var rows [][]int64
	for len(numbers) > 0 && !slices.Equal(numbers, []int64{0}) {
		count, rest := numbers[0], numbers[1:]
		if count < 1 || count > int64(len(rest)) {
			return nil
		}
		rows = append(rows, rest[:count:count])
		numbers = rest[count:]
	}
	return rows
}
