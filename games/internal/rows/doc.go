// Package rows finds rows of integers in text as people paste or save it.
// Reading is a pipeline:
//
//	source.go     bytes become plain text
//	numbering.go  a list's numbering is blanked
//	samples.go    headings cut the text into samples, each read by itself
//	shape.go      a sample, or the whole text, is tried in each shape in turn:
//	  splitter.go   one row, which choose.go picks among the runs of numbers
//	  cases.go      several cases, perhaps in a judge's layout
//	  table.go      a table
//	dressing.go   failing those, marks and units are blanked, and each is tried again
//	counts.go     a first number may be a count
//	account.go    whatever no step has explained is named in the note, or refused
//
// No step moves a byte, so a refusal can always quote the text and name its line.
// Each step records in a ledger what it used, and only the last decides that a
// reading loses nothing. Whatever has two readings is refused.
package rows
