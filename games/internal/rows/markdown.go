package rows

import "bytes"

// blankMarkdown blanks bullets, quotation and emphasis. A star between two
// numbers stays, since it multiplies them.
func blankMarkdown(b []byte) {
	var open span
	atStart := true
	for i := 0; i < len(b); i++ {
		switch c := b[i]; {
		case c <= ' ':
			if isBreak(c) {
				open, atStart = span{}, true
			}
			continue
		case atStart && (c == '*' || c == '+' || c == '>') && byteAt(b, i+1) == ' ':
			b[i] = ' '
			continue
		case atStart && c == "•"[0] && bytes.HasPrefix(b[i:], []byte("•")):
			blank(b[i : i+len("•")])
			continue
		case c == '*' || c == '_':
			mark := span{i, i + 1}
			for byteAt(b, mark.end) == c {
				mark.end++
			}
			before, after := byteAt(b, i-1), byteAt(b, mark.end)
			if open.end-open.start == mark.end-i && b[open.start] == c && before > ' ' && !isAlphanumeric(after) {
				blank(b[open.start:open.end])
				blank(b[i:mark.end])
				open = span{}
			} else if after > ' ' && (isFiller(before) || isOpener(before) || before == '|') {
				open = mark
			}
			i = mark.end - 1
		}
		atStart = false
	}
}
