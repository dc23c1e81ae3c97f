package rows

import "errors"

// errOtherShape is how a step says that the text is not of its kind.
var errOtherShape = errors.New("the text has another shape")

// section reads a piece of the text as it stands, or else without its dressing.
func (d *document) section(piece span) (Input, error) {
	in, err := d.shape(piece)
	if err != nil && !pastLimit(err) && !d.largeTable {
		in, err = d.undressed(piece, err)
	}
	if err != nil {
		return Input{}, err
	}
	return d.settleCounts(in, piece)
}

// shape reads a piece as a row, as cases or as a table. The refusal comes from
// the most particular of those that it looks like.
func (d *document) shape(piece span) (Input, error) {
	in, rowErr := d.row(piece)
	if rowErr == nil && in.repeated { // a list quoted twice, or equal cases
		if cases, err := d.cases(piece); err == nil || pastLimit(err) {
			return cases, err
		}
	}
	switch causeOf(rowErr) {
	case "", NoNumbers, TooDeep, LongToken, TooMuchText:
		return in, rowErr
	}
	in, casesErr := d.cases(piece)
	if casesErr == nil || pastLimit(casesErr) {
		return in, casesErr
	}
	in, tableErr := d.table(piece)
	switch {
	case !errors.Is(tableErr, errOtherShape):
		return in, tableErr
	case !errors.Is(casesErr, errOtherShape):
		return Input{}, casesErr
	default:
		return Input{}, rowErr
	}
}

func (d *document) row(piece span) (Input, error) {
	s := splitter{doc: d}
	return s.row(piece)
}
