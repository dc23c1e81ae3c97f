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
		if cases, casesErr := d.cases(piece); casesErr == nil && cases.Counted {
			return cases, nil
		}
		return Input{}, err
	}
	in.Counted, in.MaybeCount = true, false
	return in, nil
}
