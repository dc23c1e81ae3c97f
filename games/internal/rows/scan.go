package rows

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A span is a piece of the text, in bytes from its start.
type span struct{ start, end int }

func (s span) size() int { return s.end - s.start }

func (s span) isEmpty() bool { return s.end <= s.start }

func (s span) contains(pos int) bool { return s.start <= pos && pos < s.end }

func (s span) movedBy(offset int) span { return span{s.start + offset, s.end + offset} }

// of returns the bytes of src that the span covers.
func (s span) of(src []byte) []byte { return src[s.start:s.end] }

const (
	digitChars  = "0123456789"
	openerChars = "[({"
)

// byteAt returns a byte of a text, or a line break beyond either end, so that
// callers can look around a position without checking bounds.
func byteAt(src []byte, i int) byte {
	if i < 0 || i >= len(src) {
		return '\n'
	}
	return src[i]
}

// skipSpaces returns the first position from i that holds no space or tab.
func skipSpaces(src []byte, i int) int {
	for i < len(src) && isSpace(src[i]) {
		i++
	}
	return i
}

// trimFiller returns a piece without the spaces and separators at its ends.
func trimFiller(src []byte, piece span) span {
	for !piece.isEmpty() && partsCells(src[piece.start]) {
		piece.start++
	}
	for !piece.isEmpty() && partsCells(src[piece.end-1]) {
		piece.end--
	}
	return piece
}

// partsCells recognises what may stand between two cells, or two lines of them.
func partsCells(c byte) bool { return isFiller(c) || c == '|' }

// digitsAt returns how many digits stand together from start.
func digitsAt[T string | []byte](s T, start int) int {
	i := start
	for i < len(s) && isDigit(s[i]) {
		i++
	}
	return i - start
}

// occurrences yields the places of a word in b, up to most of them. The caller may
// change b as it goes.
func occurrences(b []byte, word string, most int) iter.Seq[span] {
	return func(yield func(span) bool) {
		pos := 0
		for range most {
			i := bytes.Index(b[pos:], []byte(word))
			if i < 0 {
				return
			}
			found := span{pos + i, pos + i + len(word)}
			if !yield(found) {
				return
			}
			pos = found.end
		}
	}
}

// blank overwrites b with spaces, which hides it and moves nothing after it.
func blank(b []byte) {
	for i := range b {
		b[i] = ' '
	}
}

func hasDigit(b []byte) bool { return slices.ContainsFunc(b, isDigit) }

func isOneOf(c byte, chars string) bool { return strings.IndexByte(chars, c) >= 0 }

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == Gap }

func isBreak(c byte) bool { return c == '\n' || c == '\r' }

// isFiller recognises what a blank row of a spreadsheet is made of.
func isFiller(c byte) bool {
	switch c {
	case ',', ';', '"':
		return true
	}
	return c <= ' '
}

func isOpener(c byte) bool { return c == '[' || c == '(' || c == '{' }

func isCloser(c byte) bool { return c == ']' || c == ')' || c == '}' }

// isLetter includes an undecodable byte, so that a heading stays one word.
func isLetter(r rune) bool { return r == utf8.RuneError || unicode.IsLetter(r) }

func isASCIILetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isAlphanumeric(c byte) bool { return isDigit(c) || isASCIILetter(c) }
