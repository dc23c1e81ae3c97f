package rows

import (
	"strconv"
)

func startsWithCount(row []int64) bool { return len(row) > 1 && row[0] == int64(len(row)-1) }

// settleCounts drops the counts that the caller has vouched for, or else notes a
// first number that could be one.
func (d *document) settleCounts(in Input, piece span) (Input, error) {
	switch {
	case in.Counted:
		return in, nil
	case !d.counted:
		in.MaybeCount = in.MaybeCount || len(in.Rows) == 1 && startsWithCount(in.Rows[0])
		return in, nil
	}
	for i, row := range in.Rows {
		if startsWithCount(row) {
			in.Rows[i] = row[1:]
			continue
		}
		err := Refusal(BadCount, strconv.FormatInt(row[0], 10), 0)
		if len(in.Rows) > 1 {
			return Input{}, InCase(i+1, d.lineOf(in.starts[i]), err)
		}
		// Counts can make cases of what would otherwise be one column.
		if cases, casesErr := d.readCases(piece); casesErr == nil && cases.Counted {
			return cases, nil
		}
		if cases := cutFlatLayout(row); cases != nil && in.Table == (Part{}) {
			return Input{Rows: cases, Counted: true, Ignored: in.Ignored}, nil
		}
		return Input{}, err
	}
	in.Counted, in.MaybeCount = true, false
	return in, nil
}

// cutFlatLayout returns the cases of a judge's layout that has lost its line breaks,
// if it adds up in just one way.
func cutFlatLayout(numbers []int64) [][]int64 {
	plain, under := cutAtCounts(numbers), cutAtCounts(numbers[1:])
	switch {
	case int64(len(under)) != numbers[0]:
		return plain
	case plain == nil:
		return under
	}
	return nil
}

// cutAtCounts returns nil unless every count adds up. A 0 may come last.
func cutAtCounts(numbers []int64) (rows [][]int64) {
	for len(numbers) > 1 || len(numbers) == 1 && numbers[0] != 0 {
		end := numbers[0] + 1
		if end < 2 || end > int64(len(numbers)) {
			return nil
		}
		rows, numbers = append(rows, numbers[1:end:end]), numbers[end:]
	}
	return rows
}
