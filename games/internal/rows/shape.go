package rows

import "errors"

// errOtherShape is how a step says that the text is not of its kind.
var errOtherShape = errors.New("the text has another shape")

// readSection reads a piece of the text as it stands, or else without its dressing.
func (d *document) readSection(piece span) (Input, error) {
	in, err := d.readAnyShape(piece)
	if err != nil && !isPastLimit(err) && !d.largeTable {
		in, err = d.readUndressed(piece, err)
	}
	if err != nil {
		return Input{}, err
	}
	return d.settleCounts(in, piece)
}

// readAnyShape reads a piece as a row, as cases or as a table. The refusal comes from
// the most particular of those that it looks like.
func (d *document) readAnyShape(piece span) (Input, error) {
	in, rowErr := d.readRow(piece)
	if rowErr == nil && in.repeated { // a list quoted twice, or equal cases
		if cases, err := d.readCases(piece); err == nil || isPastLimit(err) {
			return cases, err
		}
	}
	switch causeOf(rowErr) {
	case "", NoNumbers, TooDeep, LongToken, TooMuchText:
		return in, rowErr
	}
	in, casesErr := d.readCases(piece)
	if casesErr == nil || isPastLimit(casesErr) {
		return in, casesErr
	}
	in, tableErr := d.readTable(piece)
	switch {
	case !errors.Is(tableErr, errOtherShape):
		return in, tableErr
	case !errors.Is(casesErr, errOtherShape):
		return Input{}, casesErr
	default:
		return Input{}, rowErr
	}
}

func (d *document) readRow(piece span) (Input, error) {
	s := splitter{doc: d}
	return s.readRow(piece)
}
