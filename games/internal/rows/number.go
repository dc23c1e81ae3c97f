package rows

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/sente-bot/sente/games"
)

// literal matches a decimal number in any common language: digits that may be
// grouped by _ or ', a fraction, an exponent, and a suffix that names the type.
var literal = regexp.MustCompile(`^([+-]?)(\d+(?:_\d+)*|\d{1,3}(?:'\d{3})+)(?:\.(\d*))?(?:[eE]([+-]?\d{1,4}))?(?:[uU]?[lL]{0,2}|[nfF]|_?[iuf](?:8|16|32|64|128|size))$`)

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
	parts := literal.FindStringSubmatch(piece)
	if parts == nil {
		return 0, NotInteger
	}
	sign, whole, fraction, exponent := parts[1], parts[2], parts[3], parts[4]
	if fraction == "000" && exponent == "" && len(whole) <= 3 && whole != "0" {
		return 0, Grouping // 1.000 is one in English and a thousand in German
	}
	shift := -len(fraction)
	if e, err := strconv.Atoi(exponent); err == nil {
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
