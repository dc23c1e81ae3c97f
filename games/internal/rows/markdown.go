package rows

import "bytes"

// blankMarkdown blanks bullets, quotation and emphasis. A star between two
// numbers stays, since it multiplies them.
func blankMarkdown(b []byte) {
	var open span // the mark of an emphasis that has not closed yet
	startsLine := true
	for i := 0; i < len(b); i++ {
		c := b[i]
		if isBreak(c) {
			open, startsLine = span{}, true
		}
		if c <= ' ' || startsLine && blankBullet(b[i:]) {
			continue
		}
		startsLine = false
		if c == '*' || c == '_' {
			mark := span{i, i + 1}
			for byteAt(b, mark.end) == c {
				mark.end++
			}
			open = pairEmphasis(b, open, mark)
			i = mark.end - 1
		}
	}
}

// blankBullet blanks a bullet or a quotation's ">" at the start of b, if there is one.
func blankBullet(b []byte) bool {
	switch {
	case isOneOf(b[0], "*+>") && byteAt(b, 1) == ' ':
		b[0] = ' '
	case bytes.HasPrefix(b, []byte("•")):
		blank(b[:len("•")])
	default:
		return false
	}
	return true
}

// pairEmphasis blanks a mark together with the open one, if it closes that. It
// returns the mark that is open afterwards.
func pairEmphasis(b []byte, open, mark span) span {
	before, after := byteAt(b, mark.start-1), byteAt(b, mark.end)
	endsText := before > ' ' && !isAlphanumeric(after)
	if endsText && bytes.Equal(open.of(b), mark.of(b)) {
		blank(open.of(b))
		blank(mark.of(b))
		return span{}
	}
	followsSeparator := isFiller(before) || isOpener(before) || before == '|'
	if followsSeparator && after > ' ' {
		return mark
	}
	return open
}
