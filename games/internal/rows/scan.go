package rows

import (
	"unicode"
	"unicode/utf8"

	"github.com/sente-bot/sente/games/internal/text"
)

// A span is a piece of the text.
type span struct{ start, end int }

// byteAt returns a byte of a text, which has a line break beyond each end.
func byteAt(src []byte, i int) byte {
	if i < 0 || i >= len(src) {
		return '\n'
	}
	return src[i]
}

func skipSpaces(src []byte, i int) int {
	for i < len(src) && (src[i] == ' ' || src[i] == '\t' || src[i] == text.Gap) {
		i++
	}
	return i
}

func blank(b []byte) {
	for i := range b {
		b[i] = ' '
	}
}

func isBreak(c byte) bool { return c == '\n' || c == '\r' }

// isFiller recognises what a blank row of a spreadsheet is made of.
func isFiller(c byte) bool { return c <= ' ' || c == ',' || c == ';' || c == '"' }

func isOpener(c byte) bool { return c == '[' || c == '(' || c == '{' }

func isCloser(c byte) bool { return c == ']' || c == ')' || c == '}' }

// isLetter includes an undecodable byte, so that a heading stays one word.
func isLetter(r rune) bool { return r == utf8.RuneError || unicode.IsLetter(r) }

func isDigit(c byte) bool { return c-'0' <= 9 }

func isAlphanumeric(c byte) bool { return isDigit(c) || (c|0x20)-'a' < 26 }

func isASCIILetter(c byte) bool { return (c|0x20)-'a' < 26 }

func digitsAt[T string | []byte](s T, start int) int {
	i := start
	for i < len(s) && isDigit(s[i]) {
		i++
	}
	return i - start
}
