package rows

import (
	"bytes"
	"strconv"
)

// Unnumbered returns src with spaces for a list's numbering: "1." or "1)" at the
// start of a line, and the numbers that go on from it. It leaves src as it is.
func Unnumbered(src []byte) []byte {
	var out []byte
	var last, found, tried, depth int
	if !bytes.ContainsRune(src, '.') && !bytes.ContainsRune(src, ')') {
		return src
	}
	for end := 0; end < len(src)-1 && tried <= 2*MaxCount; end++ {
		c := src[end]
		switch {
		case isOpener(c):
			depth++
			continue
		case depth > 0 && isCloser(c):
			depth--
			continue
		case depth > 0 || c != '.' && c != ')' || !isDigit(byteAt(src, end-1)) || src[end+1] != ' ' && src[end+1] != '\t':
			continue
		}
		tried++
		n, start, first := listMarker(src, end)
		starts := found == 0 && first && !underNumbers(src, start)
		goesOn := found > 0 && (n == last+1 || first && n == 1) // Markdown lets every item be "1."
		if start < 0 || !starts && !goesOn {
			continue
		}
		if out == nil {
			out = bytes.Clone(src)
		}
		blank(out[start : end+1])
		last, found = n, found+1
	}
	if out == nil {
		return src
	}
	return out
}

// underNumbers reports whether the line above starts with a number, so that this
// one may be the last of them, with a full stop.
func underNumbers(src []byte, pos int) bool {
	above := bytes.TrimSpace(src[max(0, pos-2*maxLabel):pos])
	above = bytes.TrimLeft(above[lineAround(above, len(above)).start:], " -")
	return isDigit(byteAt(above, 0))
}

// listMarker returns the number that a dot or a bracket ends, where it starts, and
// whether it is the first thing on its line. The start is -1 if it numbers nothing.
func listMarker(src []byte, end int) (n, start int, first bool) {
	for start = end; end-start < 7 && isDigit(byteAt(src, start-1)); {
		start--
	}
	item := skipSpaces(src, end+1)
	if c := byteAt(src, item); isBreak(c) || c == '|' || c == ',' || c == ';' || byteAt(src, start-1) > ' ' {
		return 0, -1, false
	}
	if rest := src[item:min(len(src), item+2*maxLabel)]; !isDigit(rest[0]) && !bytes.ContainsAny(rest[:lineAround(rest, 0).end], "0123456789") {
		return 0, -1, false // it ends a sentence
	}
	if src[item] == '-' {
		item++
	}
	if digits := digitsAt(src, item); digits > 0 && byteAt(src, item+digits) == '.' && !isDigit(byteAt(src, item+digits+1)) {
		return 0, -1, false // NumPy writes whole floats as 1. 2. 3.
	}
	indent := start
	for start-indent < 8 && (byteAt(src, indent-1) == ' ' || byteAt(src, indent-1) == '\t') {
		indent--
	}
	n, _ = strconv.Atoi(string(src[start:end])) // at most seven digits
	return n, start, isBreak(byteAt(src, indent-1))
}
