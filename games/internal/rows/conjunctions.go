package rows

import (
	"bytes"
	"slices"
	"strings"
)

func isConjunction(word []byte) bool {
	return len(word) <= 4 && slices.Contains([]string{"and", "or", "then", "vs", "&", "と"}, strings.ToLower(string(word)))
}

// replaceAnd makes a comma of an "and" between numbers. If a list follows it
// rather than one number, it may join two lists, and stays.
func replaceAnd(b []byte) {
	for _, and := range []string{"and", "And", "AND", "&", "と"} {
		for pos, found := 0, 0; found < maxWords; found++ {
			i := bytes.Index(b[pos:], []byte(and))
			if i < 0 {
				break
			}
			i += pos
			pos = i + len(and)
			before := bytes.TrimRight(b[max(0, i-maxLabel):i], " ")
			before, comma := bytes.CutSuffix(before, []byte(","))
			if endsInNumber(before) && !isASCIILetter(byteAt(b, i-1)) && isLoneNumber(b[pos:min(len(b), pos+2*maxLabel)]) {
				if blank(b[i:pos]); !comma {
					b[i] = ','
				}
			}
		}
	}
}

// endsInNumber allows for a unit after it.
func endsInNumber(b []byte) bool {
	i := bytes.LastIndexAny(b, "0123456789")
	return i >= 0 && len(bytes.TrimSpace(b[suffixAt(b, i+1).end:])) == 0
}

func isLoneNumber(b []byte) bool {
	b = bytes.TrimLeftFunc(b, func(r rune) bool { return r == ' ' || r == '-' || r == '+' || isUnitSign(r) })
	n := digitsAt(b, 0)
	rest := bytes.TrimLeft(b[n:], " ,;\t-")
	return n > 0 && !isDigit(byteAt(rest, 0))
}
