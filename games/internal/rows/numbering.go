package rows

import (
	"bytes"
	"iter"
	"strconv"
)

const (
	maxMarkerDigits = 7
	maxMarkerIndent = 8
	markerContext   = 80 // how far before and after a marker to look, so that reading stays linear
)

// A listMarker is the "3." or "3)" that numbers an item of a list.
type listMarker struct {
	span
	number     int
	startsLine bool
}

// blankNumbering returns src with spaces for a list's numbering: "1." or "1)" at the
// start of a line, and the numbers that go on from it. It leaves src as it is.
//
// It also returns a marker that is the only one and is not 1, since that may have
// been meant as a number of the row.
func blankNumbering(src []byte) (out []byte, stray span) {
	if !bytes.ContainsRune(src, '.') && !bytes.ContainsRune(src, ')') {
		return src, span{}
	}
	var last listMarker
	found := 0
	for m := range possibleMarkers(src) {
		starts := found == 0 && m.startsLine && !isUnderNumber(src, m.start)
		goesOn := found > 0 && m.follows(last)
		if starts {
			out = bytes.Clone(src)
		}
		if starts || goesOn {
			blank(m.of(out))
			last = m
			found++
		}
	}
	switch {
	case found == 0:
		return src, span{}
	case found == 1 && last.number != 1:
		return out, last.span
	default:
		return out, span{}
	}
}

func (m listMarker) follows(last listMarker) bool {
	restarts := m.startsLine && m.number == 1 // Markdown lets every item be "1."
	return m.number == last.number+1 || restarts
}

// possibleMarkers yields what looks like a marker, outside all brackets.
func possibleMarkers(src []byte) iter.Seq[listMarker] {
	return func(yield func(listMarker) bool) {
		depth, tried := 0, 0
		for i := 0; i < len(src)-1 && tried <= 2*MaxCount; i++ {
			c := src[i]
			switch {
			case isOpener(c):
				depth++
			case depth > 0 && isCloser(c):
				depth--
			case depth == 0 && (c == '.' || c == ')'):
				if !isDigit(byteAt(src, i-1)) || !isOneOf(src[i+1], " \t") {
					continue
				}
				tried++
				if m, ok := markerEndingAt(src, i); ok && !yield(m) {
					return
				}
			}
		}
	}
}

// isUnderNumber reports whether the line above starts with a number, so that this
// one may be the last of a column, with a full stop.
func isUnderNumber(src []byte, pos int) bool {
	above := bytes.TrimSpace(src[max(0, pos-markerContext):pos])
	above = bytes.TrimLeft(lineAround(above, len(above)).of(above), " -")
	return isDigit(byteAt(above, 0))
}

// markerEndingAt returns the marker whose dot or bracket is at a position, if it is one.
func markerEndingAt(src []byte, dot int) (listMarker, bool) {
	start := dot
	for dot-start < maxMarkerDigits && isDigit(byteAt(src, start-1)) {
		start--
	}
	if byteAt(src, start-1) > ' ' || !startsListItem(src, skipSpaces(src, dot+1)) {
		return listMarker{}, false
	}
	indent := start
	for start-indent < maxMarkerIndent && isOneOf(byteAt(src, indent-1), " \t") {
		indent--
	}
	number, _ := strconv.Atoi(string(src[start:dot])) // so few digits cannot overflow
	return listMarker{span: span{start, dot + 1}, number: number, startsLine: isBreak(byteAt(src, indent-1))}, true
}

// startsListItem reports whether what stands at a position is something to number.
func startsListItem(src []byte, pos int) bool {
	if isOneOf(byteAt(src, pos), "\r\n|,;") {
		return false
	}
	rest := src[pos:min(len(src), pos+markerContext)]
	if !isDigit(rest[0]) && !hasDigit(lineAround(rest, 0).of(rest)) {
		return false // the dot ended a sentence
	}
	if src[pos] == '-' {
		pos++
	}
	end := pos + digitsAt(src, pos)
	isWholeFloat := end > pos && byteAt(src, end) == '.' && !isDigit(byteAt(src, end+1)) // NumPy writes 1. 2. 3.
	return !isWholeFloat
}
