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
	l.sign, piece = cutSign(piece)
	n := digitsAt(piece, 0)
	if n == 0 {
		return l, false
	}
	if n <= 3 && strings.HasPrefix(piece[n:], "'") {
		for strings.HasPrefix(piece[n:], "'") && digitsAt(piece, n+1) == 3 {
			n += 4
		}
	} else {
		for strings.HasPrefix(piece[n:], "_") && digitsAt(piece, n+1) > 0 {
			n += 1 + digitsAt(piece, n+1)
		}
	}
	l.whole, piece = piece[:n], piece[n:]
	if rest, found := strings.CutPrefix(piece, "."); found {
		n = digitsAt(rest, 0)
		l.fraction, piece = rest[:n], rest[n:]
	}
	if piece != "" && piece[0]|0x20 == 'e' {
		sign, rest := cutSign(piece[1:])
		if n = digitsAt(rest, 0); n < 1 || n > 4 {
			return l, false
		}
		l.exponent, piece = piece[1:1+len(sign)+n], rest[n:]
	}
	return l, isTypeSuffix(piece)
}

func cutSign(s string) (sign, rest string) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[:1], s[1:]
	}
	return "", s
}

func isTypeSuffix(s string) bool {
	if s == "" || s == "n" || s == "f" || s == "F" {
		return true
	}
	if t := strings.TrimPrefix(s, "_"); t != "" && strings.IndexByte("iuf", t[0]) >= 0 {
		switch t[1:] {
		case "8", "16", "32", "64", "128", "size":
			return true
		}
	}
	if s[0]|0x20 == 'u' {
		s = s[1:]
	}
	return len(s) <= 2 && strings.Trim(s, "lL") == ""
}

// parseNumber returns the exact value of a piece of text, or why it has none.
func parseNumber(piece string) (int64, games.Cause) {
	if strings.Contains(piece, "..") || strings.Contains(piece, "…") {
		return 0, Ellipsis
	}
	if digits := strings.TrimLeft(piece, "+-"); len(digits) > 2 && digits[0] == '0' && strings.ContainsAny(digits[1:2], "xXbBoO") {
		if n, err := strconv.ParseInt(piece, 0, 64); err == nil {
			return inRange(n)
		}
	}
	l, ok := cutLiteral(piece)
	if !ok {
		return 0, NotInteger
	}
	sign, whole, fraction, exponent := l.sign, l.whole, l.fraction, l.exponent
	if fraction == "000" && exponent == "" && len(whole) <= 3 && whole != "0" {
		return 0, Grouping // 1.000 is one in English and a thousand in German
	}
	shift := -len(fraction)
	if exponent != "" {
		e, _ := strconv.Atoi(exponent) // it has at most four digits
		shift += e
	}
	digits := strings.TrimLeft(strings.Map(digitOnly, whole)+fraction, "0")
	significant := strings.TrimRight(digits, "0")
	shift += len(digits) - len(significant)
	switch {
	case significant == "":
		return 0, ""
	case shift < 0:
		return 0, NotInteger
	}
	n, err := strconv.ParseInt(sign+significant+strings.Repeat("0", min(shift, 20)), 10, 64)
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
