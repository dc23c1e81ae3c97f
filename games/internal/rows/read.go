package rows

import (
	"cmp"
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

// An Input is the rows of a text, and how it was read. Package ends documents the fields.
type Input struct {
	Rows                [][]int64
	Counted, MaybeCount bool
	Ignored             string
	Table               Part
}

// A Part is a column or a row of a table. Package ends documents the fields.
type Part struct {
	Column, Row int
	Label       string
}

// A reading is what the steps have made of a piece of text, before it is accounted for.
type reading struct {
	rows                [][]int64
	counted, maybeCount bool
	table               Part
	ledger              ledger

	start     int   // of an only row, in the text
	bracketed bool  // the only row is in brackets
	repeated  bool  // the only row was given more than once
	starts    []int // of several rows that have no counts
}

// count returns how many numbers the rows have in all.
func (in reading) count() int {
	n := 0
	for _, row := range in.rows {
		n += len(row)
	}
	return n
}

func (in reading) isTable() bool { return in.table != Part{} }

// mentionTableLabel is for an answer that cannot say which part of a table was taken.
// The label may be a first cell that has no number, so the note names it instead.
func (in *reading) mentionTableLabel() {
	if in.table.Label != "" {
		in.ledger.mention(omission{span: span{in.start, in.start}, quote: in.table.Label})
	}
}

// Read returns the rows, or a refusal. If counted, each starts with its count.
func Read(r io.Reader, counted bool) (Input, error) {
	d, err := open(r)
	if err != nil {
		return Input{}, err
	}
	d.hasCounts = counted
	return d.finish(d.read())
}

func (d *document) read() (reading, error) {
	sections := d.sections()
	if samples := d.samplesAmong(sections); len(samples) > 0 {
		return d.readStatement(sections, samples)
	}
	return d.readSection(d.whole())
}

// finish makes the checks that hold for a text of any shape.
func (d *document) finish(in reading, err error) (Input, error) {
	// A table has checked its own cells, and a label's bytes do not matter.
	if !in.isTable() && !isPastLimit(err) && !isInCase(err) {
		err = cmp.Or(d.checkUndecodable(err), err)
	}
	switch {
	case err != nil:
		return Input{}, err
	case len(in.rows) > MaxCases:
		return Input{}, PastLimit(TooManyCases, MaxCases)
	case in.count() > MaxCount:
		return Input{}, PastLimit(TooMany, MaxCount)
	}

	note, err := d.account(in.ledger)
	if err != nil {
		return Input{}, err
	}
	return Input{Rows: in.rows, Counted: in.counted, MaybeCount: in.maybeCount, Ignored: note, Table: in.table}, nil
}
