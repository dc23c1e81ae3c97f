package discord

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/unicode/bidi"
)

// nameLength is in UTF-16 units, as a message's limit is.
const nameLength = 32

// Invisible characters that a name may hold, or be given.
const (
	// Emojis and some scripts need these two.
	joiner    = '\u200d'
	nonJoiner = '\u200c'
	// The text between these two has its own direction.
	isolate    = "\u2068"
	endIsolate = "\u2069"
)

// InertName makes a user's name inert, on one line and of bounded length, or is empty
// if nothing of it would show. No Markdown, mention or emoji survives in a code
// span. Discord may find an invite even there, so slashes become look-alikes.
func InertName(name string) string { return Inert(name, nameLength) }

// Inert is [InertName] for any text of a user's, with a limit in UTF-16 units.
func Inert(typed string, limit int) string {
	oneLine := strings.Join(strings.Fields(typed), " ")
	var kept []rune
	length := 0
	for _, r := range oneLine {
		switch {
		case r == '`':
			r = 'ˋ'
		case r == '/':
			r = '∕'
		case isNeedlessControl(r):
			continue
		}

		length += utf16.RuneLen(r)
		if length > limit {
			break
		}
		kept = append(kept, r)
	}

	text := strings.Trim(string(kept), string([]rune{' ', joiner, nonJoiner}))
	switch {
	case !strings.ContainsFunc(text, isVisible):
		return ""
	case strings.ContainsFunc(text, isRightToLeft):
		// Without the isolate, a number after the name would be shown to its left.
		return isolate + "`" + text + "`" + endIsolate
	default:
		return "`" + text + "`"
	}
}

// isVisible reports whether a character shows by itself. Unicode counts Hangul's fillers
// as letters and two other blanks as symbols, so people use those for an empty name.
func isVisible(r rune) bool {
	const blankBraille, nullNotehead = '\u2800', '\U0001d159'
	if r == blankBraille || r == nullNotehead {
		return false
	}
	return !unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Mn, unicode.Other_Default_Ignorable_Code_Point)
}

func isNeedlessControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf) && r != joiner && r != nonJoiner
}

func isRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}
