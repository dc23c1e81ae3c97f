package rows

import (
	"strconv"
	"strings"

	"github.com/sente-bot/sente/games"
)

// A literal is a decimal number in any common language: digits that may be
// grouped by _ or ', a fraction, an exponent, and a suffix that names the type.
type literal struct{ sign, whole, fraction, exponent string }

// cutLiteral takes a piece apart. A regexp would take ten times as long.
func cutLiteral(piece string) (l literal, ok bool) {
	const maxExponentDigits = 4
	l.sign, piece = cutSign(piece)
	n := wholePartSize(piece)
	if n == 0 {
		return l, false
	}
	l.whole, piece = piece[:n], piece[n:]
	if rest, found := strings.CutPrefix(piece, "."); found {
		n = digitsAt(rest, 0)
		l.fraction, piece = rest[:n], rest[n:]
	}
	if piece != "" && (piece[0] == 'e' || piece[0] == 'E') {
		sign, rest := cutSign(piece[1:])
		n = digitsAt(rest, 0)
		if n == 0 || n > maxExponentDigits {
			return l, false
		}
		l.exponent, piece = piece[1:1+len(sign)+n], rest[n:]
	}
	return l, isTypeSuffix(piece)
}

// wholePartSize returns the length of the digits that start a piece, which may be
// grouped as in 1'000 or 1_000.
func wholePartSize(piece string) int {
	n := digitsAt(piece, 0)
	if n == 0 {
		return 0
	}
	if n <= 3 && strings.HasPrefix(piece[n:], "'") {
		for strings.HasPrefix(piece[n:], "'") && digitsAt(piece, n+1) == 3 {
			n += len("'000")
		}
		return n
	}
	for strings.HasPrefix(piece[n:], "_") && digitsAt(piece, n+1) > 0 {
		n += 1 + digitsAt(piece, n+1)
	}
	return n
}

func cutSign(s string) (sign, rest string) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[:1], s[1:]
	}
	return "", s
}

// isTypeSuffix recognises what may follow a number in code: nothing, or the end of
// 8n, 8f, 8i64 or 8UL.
func isTypeSuffix(s string) bool {
	switch s {
	case "", "n", "f", "F":
		return true
	}
	if rust := strings.TrimPrefix(s, "_"); rust != "" && isOneOf(rust[0], "iuf") {
		switch rust[1:] {
		case "8", "16", "32", "64", "128", "size":
			return true
		}
	}
	if s[0] == 'u' || s[0] == 'U' {
		s = s[1:]
	}
	return len(s) <= 2 && strings.Trim(s, "lL") == ""
}

func hasEllipsis(s string) bool { return strings.Contains(s, "..") || strings.Contains(s, "…") }

// parseNumber returns the exact value of a piece of text, or why it has none.
func parseNumber(piece string) (int64, games.Cause) {
	if hasEllipsis(piece) {
		return 0, Ellipsis
	}
	digits := strings.TrimLeft(piece, "+-")
	namesBase := len(digits) > 2 && digits[0] == '0' && isOneOf(digits[1], "xXbBoO")
	if namesBase {
		if n, err := strconv.ParseInt(piece, 0, 64); err == nil {
			return inRange(n)
		}
	}
	l, ok := cutLiteral(piece)
	if !ok {
		return 0, NotInteger
	}
	return l.value()
}

// value works on the digits as text, since a float would round them.
func (l literal) value() (int64, games.Cause) {
	mayBeThousands := len(l.whole) <= 3 && l.whole != "0"
	if mayBeThousands && l.fraction == "000" && l.exponent == "" {
		return 0, Grouping // 1.000 is one in English and a thousand in German
	}

	// The value is significant × 10^zeros.
	digits := strings.TrimLeft(strings.Map(digitOnly, l.whole)+l.fraction, "0")
	significant := strings.TrimRight(digits, "0")
	zeros := len(digits) - len(significant) - len(l.fraction)
	if l.exponent != "" {
		exponent, _ := strconv.Atoi(l.exponent) // it has at most four digits
		zeros += exponent
	}
	switch {
	case significant == "":
		return 0, ""
	case zeros < 0:
		return 0, NotInteger
	}

	const enoughToOverflow = 20
	n, err := strconv.ParseInt(l.sign+significant+strings.Repeat("0", min(zeros, enoughToOverflow)), 10, 64)
	if err != nil {
		return 0, OutOfRange
	}
	return inRange(n)
}

func inRange(n int64) (int64, games.Cause) {
	if n < -MaxNumber || n > MaxNumber {
		return 0, OutOfRange
	}
	return n, ""
}

func digitOnly(r rune) rune {
	if r < '0' || r > '9' {
		return -1
	}
	return r
}
