package markup

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/unicode/bidi"
)

// nameLength is in UTF-16 units, as a message's limit is.
const nameLength = 32

// Name makes a user's name inert, on one line and of bounded length, or is empty
// if nothing of it would show. No Markdown, mention or emoji survives in a code
// span. Discord may find an invite even there, so slashes become look-alikes.
func Name(name string) string {
	const joiner, nonJoiner, isolate, endIsolate = '\u200d', '\u200c', "\u2068", "\u2069"
	var kept []rune
	length, rightToLeft := 0, false
	for _, r := range strings.Join(strings.Fields(name), " ") {
		switch {
		case r == '`':
			r = 'ˋ'
		case r == '/':
			r = '∕'
		case unicode.In(r, unicode.Cc, unicode.Cf) && r != joiner && r != nonJoiner: // emojis and some scripts need those
			continue
		}
		if length += utf16.RuneLen(r); length > nameLength {
			break
		}
		p, _ := bidi.LookupRune(r)
		kept, rightToLeft = append(kept, r), rightToLeft || p.Class() == bidi.R || p.Class() == bidi.AL
	}
	switch text := strings.Trim(string(kept), string([]rune{' ', joiner, nonJoiner})); {
	case text == "":
		return ""
	case rightToLeft: // or it would pull the number after it to its left
		return isolate + "`" + text + "`" + endIsolate
	default:
		return "`" + text + "`"
	}
}
