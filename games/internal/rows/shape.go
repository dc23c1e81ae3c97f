package rows

import "errors"

// errOtherShape is how a step says that the text is not of its kind.
var errOtherShape = errors.New("the text has another shape")

// readSection reads a piece of the text as it stands, or else without its dressing.
func (d *document) readSection(piece span) (reading, error) {
	in, err := d.readAnyShape(piece)
	if err != nil && !isPastLimit(err) && !d.hasLargeTable {
		in, err = d.readUndressed(piece, err)
	}
	if err != nil {
		return reading{}, err
	}
	return d.settleCounts(in, piece)
}

// readAnyShape reads a piece as a row, as cases or as a table. The refusal comes from
// the most particular of those that it looks like.
func (d *document) readAnyShape(piece span) (reading, error) {
	row, rowErr := d.readRow(piece)
	if rowErr == nil && row.repeated { // a list quoted twice, or equal cases
		if cases, err := d.readCases(piece); err == nil || isPastLimit(err) {
			return cases, err
		}
	}
	if rowErr == nil || rulesOutEveryShape(rowErr) {
		return row, rowErr
	}

	cases, casesErr := d.readCases(piece)
	if casesErr == nil || isPastLimit(casesErr) {
		return cases, casesErr
	}
	table, tableErr := d.readTable(piece)
	switch {
	case !errors.Is(tableErr, errOtherShape):
		return table, tableErr
	case !errors.Is(casesErr, errOtherShape):
		return reading{}, casesErr
	default:
		return reading{}, rowErr
	}
}

// rulesOutEveryShape reports whether the refusal of a row holds for cases and tables too.
func rulesOutEveryShape(err error) bool {
	switch causeOf(err) {
	case NoNumbers, TooDeep, LongToken, TooMuchText:
		return true
	}
	return false
}

func (d *document) readRow(piece span) (reading, error) {
	s := splitter{doc: d}
	return s.readRow(piece)
}
