// Package rows finds rows of integers in text as people paste or save it.
// Reading is a pipeline, with a file for each step:
//
//	source     bytes become plain text
//	numbering  a list's numbering is blanked
//	sample     only what stands under an input heading is kept
//	runs       the text is tried as one row, which choose picks and checks,
//	cases      then as several cases, perhaps in a judge's layout,
//	table      and then as a table
//	dressing   failing those, marks and units are blanked, and all three tried again
//	counts     a first number may be a count
//
// No step moves a byte, so a refusal can always quote the text and name its line.
// Every number must be in a row, or be explained by what stands around it, and
// whatever has two readings is refused.
package rows

import (
	"cmp"
	"errors"
	"io"

	"github.com/sente-bot/sente/games"
)

// The limits of [Read].
const (
	MaxNumber = 1_000_000_000_000 // in magnitude
	MaxCount  = 1_000_000
	MaxCases  = 100_000
	MaxBytes  = games.MaxInputBytes
)

// An Input is package ends' type of that name.
type Input struct {
	Rows                [][]int64
	Counted, MaybeCount bool
	Ignored             string
	Table               Part

	start    int   // of an only row, in the text
	repeated bool  // the only row was given more than once
	starts   []int // of several rows that have no counts
}

// A Part is package ends' type of that name.
type Part struct {
	Column, Row int
	Label       string
}

func (in Input) count() (n int) {
	for _, row := range in.Rows {
		n += len(row)
	}
	return n
}

// Read returns the rows, or a refusal. If counted, each starts with its count.
func Read(r io.Reader, counted bool) (Input, error) {
	d, err := open(r)
	if err != nil {
		return Input{}, err
	}
	d.counted = counted
	return d.finish(d.read())
}

// ReadOne is [Read] for a text that must hold one row.
func ReadOne(r io.Reader) (Input, error) {
	d, err := open(r)
	if err != nil {
		return Input{}, err
	}
	in, err := d.read()
	if _, inCase := errors.AsType[*games.CaseError](err); inCase || len(in.Rows) > 1 {
		in, err = d.readRow(d.whole())
	}
	return d.finish(in, err)
}

func open(r io.Reader) (*document, error) {
	plain, err := Text(r)
	if err != nil {
		return nil, err
	}
	return &document{src: Unnumbered(plain), plain: plain}, nil
}

func (d *document) read() (Input, error) {
	samples := d.samples()
	if len(samples) == 0 {
		return d.readSection(d.whole())
	}
	if in, err := d.readRow(d.whole()); err == nil && len(samples) == 1 && in.start < samples[0].end {
		return d.settleCounts(in, d.whole())
	}
	return d.readSamples(samples)
}

// finish makes the checks that hold for a text of any shape.
func (d *document) finish(in Input, err error) (Input, error) {
	if in.Table == (Part{}) && !isPastLimit(err) {
		if _, inCase := errors.AsType[*games.CaseError](err); !inCase {
			err = cmp.Or(d.checkUndecodable(err), err)
		}
	}
	switch {
	case err != nil:
		return Input{}, err
	case len(in.Rows) > MaxCases:
		return Input{}, PastLimit(TooManyCases, MaxCases)
	case in.count() > MaxCount:
		return Input{}, PastLimit(TooMany, MaxCount)
	}
	return in, nil
}
