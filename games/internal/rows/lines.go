package rows

import (
	"bytes"
	"iter"
)

// lineAround returns the line that holds a position.
func lineAround(src []byte, pos int) span {
	line := span{pos, pos}
	for line.start > 0 && !isBreak(src[line.start-1]) {
		line.start--
	}
	for line.end < len(src) && !isBreak(src[line.end]) {
		line.end++
	}
	return line
}

// filledLines yields the lines of a piece that are neither blank nor a code fence.
func filledLines(src []byte, piece span) iter.Seq[span] {
	return func(yield func(span) bool) {
		for i := piece.start; i < piece.end; i++ {
			if isFiller(src[i]) {
				continue
			}
			line := lineAround(src[:piece.end], i)
			line.start = max(line.start, piece.start)
			if !isFence(src[i:line.end]) && !yield(line) {
				return
			}
			i = line.end
		}
	}
}

func isFence(line []byte) bool { return bytes.HasPrefix(line, []byte("```")) && !hasDigit(line) }

// A Line is a line of text that holds something.
type Line struct {
	Number int    // counting from 1
	Text   []byte // without the spaces and empty cells at its ends
	Indent int    // how many empty cells stand before Text
}

// Lines yields each line that holds something. It leaves out a list's numbering, a
// sample's headings and its output.
func Lines(plain []byte) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		src, _ := blankNumbering(plain)
		number, lastEnd := 1, 0
		var begun, inOutput bool
		for at := range filledLines(src, span{0, len(src)}) {
			number += countBreaks(src[lastEnd:at.start])
			lastEnd = at.end
			line := Line{Number: number, Text: bytes.Trim(at.of(src), ",; \t"), Indent: leadingEmptyCells(at.of(src))}

			var heading []byte
			if len(src) <= maxStatement {
				heading, line.Text = cutHeading(line.Text)
			}
			if heading != nil && kindOfHeading(heading) != caseHeading {
				inOutput = begun && kindOfHeading(heading) == outputHeading
			}
			if inOutput || len(line.Text) == 0 {
				continue
			}
			begun = true
			if !yield(line) {
				return
			}
		}
	}
}

// leadingEmptyCells counts the commas and semicolons that start a line. A tab there
// may be only an indent.
func leadingEmptyCells(line []byte) int {
	lead := line[:len(line)-len(bytes.TrimLeft(line, ",; \t\""))]
	return bytes.Count(lead, []byte(",")) + bytes.Count(lead, []byte(";"))
}

// countBreaks returns how many lines end in b, whether with LF, CR or both.
func countBreaks(b []byte) int {
	return max(bytes.Count(b, []byte("\n")), bytes.Count(b, []byte("\r")))
}
