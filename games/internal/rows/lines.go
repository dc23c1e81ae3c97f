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

func isFence(line []byte) bool {
	return bytes.HasPrefix(line, []byte("```")) && !bytes.ContainsAny(line, "0123456789")
}

// Lines yields each line that holds something, after its number. It leaves out a
// sample's headings and its output.
func Lines(src []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		number, end := 1, 0
		var begun, inOutput bool
		for line := range filledLines(src, span{0, len(src)}) {
			gap := src[end:line.start]
			number, end = number+max(bytes.Count(gap, []byte("\n")), bytes.Count(gap, []byte("\r"))), line.end
			filled := bytes.Trim(src[line.start:line.end], ",; \t")
			if len(src) <= maxStatement {
				if h := heading.FindIndex(filled); h != nil && h[0] == 0 {
					inOutput, filled = begun && !mentionsInput(filled[:h[1]]), bytes.TrimSpace(filled[h[1]:])
				}
			}
			if inOutput || len(filled) == 0 {
				continue
			}
			if begun = true; !yield(number, filled) {
				return
			}
		}
	}
}
