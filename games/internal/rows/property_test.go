package rows

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// A format writes rows of cells as a text that is read rightly.
type format struct {
	name       string
	head, tail string // of the whole text
	// Each row stands between open and end, and each cell after its label. In those,
	// {n} is the row's length and {i} counts from 1.
	open, end, label string
	between          string // two cells

	several    bool   // it holds two cases
	empty      string // how it writes an empty cell, if that can be seen
	hidesEmpty bool   // nothing shows an empty last cell

	delimiter   string // of a table with labels
	valueColumn int    // in that, counting from 0
}

// emptyField stands for a cell that is written as nothing at all.
const emptyField = "\x00"

func formats() []format {
	return []format{
		{name: "spaces", between: " "},
		{name: "commas", between: ", ", empty: emptyField, hidesEmpty: true},
		{name: "semicolons", between: ";", empty: emptyField, hidesEmpty: true},
		{name: "tabs", between: "\t"},
		{name: "a question", open: "Who wins on ", between: ", ", end: "?"},
		{name: "a list", open: "nums = [", between: ", ", end: "]", empty: `""`},
		{name: "a declaration", open: "int a[{n}] = {", between: ", ", end: "};", empty: `""`},
		{name: "a list of lines", open: "[\n", between: ",\n", end: ",\n]", empty: `""`},
		{name: "a list in prose", open: "Does player 1 win [", between: ",", end: "] or not?", empty: `""`},
		{name: "a column", between: "\n", empty: `""`},
		{name: "a column with a header", head: "stones\r\n", between: "\r\n", empty: `""`},
		{name: "a column with a title", head: "Report 2024\n\nstones\n", between: "\n", empty: `""`},
		{name: "a numbered list", label: "{i}. ", between: "\n"},
		{name: "dollars", label: "$", between: ", "},
		{name: "a count above", open: "{n}\n", between: " "},
		{name: "a table", head: "name,value\n", label: "pile {i},", between: "\n", delimiter: ",", valueColumn: 1, empty: emptyField},
		{name: "a table with an index", head: "id;value\n", label: "{i};", between: "\n", empty: emptyField},
		{name: "a table with a total", label: "p{i},", between: "\n", delimiter: ",", valueColumn: 1, tail: "\nTotal score,99", empty: emptyField},
		{name: "Markdown", head: "| k | v |\n|---|---|\n", label: "| p{i} | ", between: " |\n", end: " |", delimiter: "|", valueColumn: 2, empty: emptyField},
		{name: "a sample", head: "Sample Input\n", open: "{n}\n", between: " ", tail: "\nSample Output: 5"},
		{name: "lists", open: "[", between: ",", end: "]\n", several: true, empty: `""`},
		{name: "nested lists", head: "[", open: "[", between: ", ", end: "],\n", tail: "]", several: true, empty: `""`},
		{name: "labelled lines", open: "nums: ", between: " ", end: "\n", several: true},
		{name: "a judge's layout", head: "2\n", open: "{n}\n", between: " ", end: "\n", several: true},
		{name: "counts that lead their lines", open: "{n} ", between: " ", end: "\n", tail: "0", several: true},
		{name: "samples", open: "Input: nums = [", between: ",", end: "]\nOutput: true\n", several: true, empty: `""`},
		{name: "case headings", open: "**Case {i}:**\n`[", between: ", ", end: "]`\n\n", several: true, empty: `""`},
	}
}

func (f format) write(rows [][]string) string {
	fill := func(pattern string, n, i int) string {
		return strings.NewReplacer("{n}", strconv.Itoa(n), "{i}", strconv.Itoa(i+1)).Replace(pattern)
	}
	text := f.head
	for i, row := range rows {
		cells := make([]string, len(row))
		for j, cell := range row {
			cells[j] = fill(f.label, len(row), j) + cell
		}
		text += fill(f.open, len(row), i) + strings.Join(cells, f.between) + f.end
	}
	return strings.ReplaceAll(text+f.tail, emptyField, "")
}

// drawRows returns the cells of a text in this format, and checks that it is read rightly.
func (f format) drawRows(t *rapid.T) [][]string {
	rows := make([][]string, 1)
	if f.several {
		rows = make([][]string, 2)
	}
	for i := range rows {
		// Small numbers often happen to count those after them, which is where misreads hide.
		for _, n := range rapid.SliceOfN(rapid.IntRange(3, 9), 4, 6).Draw(t, "row") {
			rows[i] = append(rows[i], strconv.Itoa(n+10*i))
		}
	}
	text := f.write(rows)
	if in, err := read(text); err != nil || fmt.Sprint(in.Rows) != fmt.Sprint(rows) {
		t.Fatalf("%q is read as %v, %v", text, in.Rows, err)
	}
	return rows
}

// checkNotLost fails unless the text is refused, or its answer has the piece in a
// row or names it.
func checkNotLost(t *rapid.T, text, piece string) {
	in, err := read(text)
	if err != nil {
		if causeOf(err) == "" {
			t.Fatalf("%q is refused with %#v", text, err)
		}
		return
	}
	answer := fmt.Sprint(in.Rows, in.Ignored, in.Table.Label)
	isCountedInNote := strings.Contains(in.Ignored, "… (+")
	if !strings.Contains(answer, piece) && !isCountedInNote {
		t.Fatalf("%q is read as %+v, with no word of %q", text, in, piece)
	}
}

func forEachFormat(t *testing.T, check func(*rapid.T, format)) {
	for _, f := range formats() {
		t.Run(f.name, rapid.MakeCheck(func(t *rapid.T) { check(t, f) }))
	}
}

func TestASpoiledCellIsNeverLost(t *testing.T) {
	spoilers := []string{"n/a", "NaN", "#REF!", "null", "7.5", "7k", "7x7", "about 77"}
	forEachFormat(t, func(t *rapid.T, f format) {
		rows := f.drawRows(t)
		row := rapid.SampledFrom(rows).Draw(t, "case")
		spoiler := rapid.SampledFrom(spoilers).Draw(t, "spoiler")
		row[rapid.IntRange(0, len(row)-1).Draw(t, "cell")] = spoiler
		checkNotLost(t, f.write(rows), strings.TrimPrefix(spoiler, "about "))
	})
}

func TestAnEmptiedCellIsRefused(t *testing.T) {
	forEachFormat(t, func(t *rapid.T, f format) {
		rows := f.drawRows(t)
		row := rapid.SampledFrom(rows).Draw(t, "case")
		last := len(row) - 1
		if f.hidesEmpty {
			last--
		}
		// Where an empty cell cannot be seen, people write a question mark. After the
		// last number, it would only ask who wins.
		empty := f.empty
		if empty == "" {
			empty, last = "?", last-1
		}
		first := 0
		if strings.HasPrefix(f.open, "Who") { // there it may end a sentence, too
			first = 1
		}
		row[rapid.IntRange(first, last).Draw(t, "cell")] = empty
		text := f.write(rows)
		if in, err := read(text); err == nil {
			t.Fatalf("%q is read as %+v", text, in)
		}
	})
}

// placesIn returns where something can be added to a text: at each position that
// fits, unless it is under an output heading.
func placesIn(text string, fits func(pos int) bool) []int {
	var places []int
	for pos := range len(text) + 1 {
		inOutput := strings.LastIndex(text[:min(len(text), pos+len("Output")-1)], "Output") > strings.LastIndex(text[:pos], "Input:")
		if fits(pos) && !inOutput {
			places = append(places, pos)
		}
	}
	return places
}

// isInLabel reports whether the added number has become part of a table's label, as
// the 2 in "pile 2" is: it shares a cell with something else, but not with a value.
func (f format) isInLabel(text string) bool {
	for line := range strings.Lines(text) {
		for column, cell := range strings.Split(line, f.delimiter) {
			if strings.Contains(cell, "7777") {
				return column != f.valueColumn && strings.TrimSpace(cell) != "7777"
			}
		}
	}
	return false
}

func TestAnAddedNumberIsNeverLost(t *testing.T) {
	forEachFormat(t, func(t *rapid.T, f format) {
		text := f.write(f.drawRows(t))
		isBetweenWords := func(pos int) bool {
			return !isAlphanumeric(byteAt([]byte(text), pos-1)) || !isAlphanumeric(byteAt([]byte(text), pos))
		}
		pos := rapid.SampledFrom(placesIn(text, isBetweenWords)).Draw(t, "place")
		added := rapid.SampledFrom([]string{" 7777 ", ",7777,", ";7777;", "\t7777\t", " (7777) "}).Draw(t, "number")
		text = text[:pos] + added + text[pos:]
		// The answer says which column it took, which accounts for the labels beside it.
		if f.delimiter != "" && strings.HasPrefix(text, f.head) && f.isInLabel(text) {
			return
		}
		checkNotLost(t, text, "7777")
	})
}

func TestAnAddedLineIsNeverLost(t *testing.T) {
	lines := []string{"7777", "7777 8888", "[7777, 8888]", "extra,7777", "extra: 7777", "see page 7777", "# was 7777", "Input: int[] a = {7777, 1}"}
	forEachFormat(t, func(t *rapid.T, f format) {
		text := f.write(f.drawRows(t)) + "\n"
		startsLine := func(pos int) bool { return byteAt([]byte(text), pos-1) == '\n' }
		pos := rapid.SampledFrom(placesIn(text, startsLine)).Draw(t, "place")
		checkNotLost(t, text[:pos]+rapid.SampledFrom(lines).Draw(t, "line")+"\n"+text[pos:], "7777")
	})
}
