package rows

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/sente-bot/sente/games"
)

const (
	digits = "0123456789"
	// dressing may stand around a number: spaces, quotes and Markdown's emphasis.
	dressing = " \t\v\"'`*_|"
	maxCell  = 64 // bytes, in a number with its unit
)

var (
	thousands    = regexp.MustCompile(`^[1-9]\d{0,2}(([, \v]\d{3})+(\.\d+)?|(\.\d{3})+)$`)
	decimalComma = regexp.MustCompile(`^[\d.\v]+,\d+$`)
	hyphened     = regexp.MustCompile(`^\d+( ?-+ ?\d+)+$`)
	date         = regexp.MustCompile(`\d{4}[-/.]\d\d?[-/.]\d\d?\b|\b\d\d?[-/.]\d\d?[-/.]\d{4}|\d+年\d+月(\d+日)?`)
	// noValue is what a sheet shows for a missing number or an error, or full-width digits in Shift-JIS.
	noValue = regexp.MustCompile(`^(-+|\?+|##+|#¡?¿?\p{Lu}[\p{Lu}/0]+[!?]?|Err:\d+|(\x{FFFD}+[P-X]|\x{FFFD}O)(\x{FFFD}[O-X])*)$`)
)

// A cell is a piece of text, read as one number.
type cell struct {
	value int64
	unit  string      // such as "$" or "kg"
	fault games.Cause // why it is no whole number
	// numeric is set if it is meant for a number, whole or not, and is no label.
	numeric bool
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func hasDigit(s string) bool { return strings.ContainsAny(s, digits) }

// IsPlaceholder recognises what stands where a number should be.
func IsPlaceholder(s string) bool {
	s = strings.Trim(s, dressing)
	mayBeSign := s != "" && (!unicode.IsLetter(rune(s[0])) || s[0] == 'E' || s[0] >= 0x80) // the pattern is slow
	return placeholders.is(s) || isEllipsis(s) && !strings.ContainsFunc(s, unicode.IsLetter) ||
		mayBeSign && noValue.MatchString(s)
}

// leadingInteger returns the plain integer that a text starts with, and its length. That is 0 if there is none within the limit.
func leadingInteger(text string) (value int64, length int) {
	const maxDigits = 13
	sign, start := int64(1), 0
	if strings.HasPrefix(text, "-") {
		sign, start = -1, 1
	}
	for length = start; length < len(text) && isDigit(text[length]); length++ {
		value = value*10 + int64(text[length]-'0')
	}
	if length == start || length-start > maxDigits || value > MaxNumber {
		return 0, 0
	}
	return sign * value, length
}

func isEllipsis(s string) bool { return strings.Contains(s, "..") || strings.Contains(s, "…") }

func parseCell(text string) cell {
	if value, length := leadingInteger(text); length == len(text) && length > 0 { // as nearly all cells are
		return cell{value: value, numeric: true}
	}
	text = strings.Trim(text, dressing)
	if name, inner, isCall := strings.Cut(text, "("); isCall && isBox(name) {
		text = strings.TrimSuffix(inner, ")") // as in np.int64(3)
	}
	first, last := strings.IndexAny(text, digits), strings.LastIndexAny(text, digits)
	switch {
	case text == "":
		return cell{fault: EmptyItem}
	case isEllipsis(text):
		return cell{fault: Ellipsis}
	case first < 0:
		return cell{fault: NotInteger}
	case len(text) > maxCell && strings.Trim(text, digits+"-") != "":
		return cell{fault: Prose}
	}

	before, after := text[:first], strings.TrimSpace(strings.TrimPrefix(text[last+1:], "."))
	currency := strings.TrimSpace(strings.Trim(before, "-+"))
	hasOneSign := len(before)-len(strings.Trim(before, "-+")) <= 1 && before != "- "
	switch hasWords := strings.ContainsFunc(before, unicode.IsLetter); {
	case hasWords && strings.HasSuffix(before, " "):
		return cell{fault: Prose}
	case !hasOneSign || strings.ContainsFunc(currency, func(r rune) bool { return !isUnitSign(r) }):
		return cell{
			fault: NotInteger, numeric: !hasWords && !strings.ContainsAny(before, "#\uFFFD") && !strings.Contains(text, " "),
		}
	}

	c := parseDigits(text[first : last+1])
	if strings.Contains(before, "-") {
		c.value = -c.value
	}
	c.unit = currency + strings.TrimSuffix(after, "s") // "coin" and "coins" are the same
	switch {
	case strings.ContainsFunc(after, func(r rune) bool { return !isUnitSign(r) && !unicode.IsLetter(r) }):
		return cell{fault: NotInteger, numeric: c.numeric && len(after) == 1}
	case isScale(after):
		c.fault = NotInteger
	case ordinalWords.in(after):
		c.numeric = false
	}
	return c
}

func isUnitSign(r rune) bool { return r == '%' || r == '°' || unicode.Is(unicode.Sc, r) }

func isScale(word string) bool {
	return word == "M" || word == "B" || word == "l" || scaleWords.in(word)
}

// parseDigits reads what lies from a cell's first digit to its last.
func parseDigits(s string) cell {
	c, isDecimal := parseDecimal(s)
	switch {
	case isDecimal && strings.IndexByte(s, '.') != max(len(s)-4, 0): // three places may be thousands
		return c
	case thousands.MatchString(s):
		return cell{fault: Grouping, numeric: true}
	case isDecimal:
		return c
	case decimalComma.MatchString(s):
		return cell{fault: DecimalComma, numeric: true}
	case hyphened.MatchString(s) && !date.MatchString(s):
		return cell{fault: Hyphens}
	case strings.Trim(s, digits+", \t\v") == "":
		return cell{fault: Grouping}
	case strings.ContainsFunc(s, unicode.IsLetter) && (strings.Contains(s, " ") || strings.ContainsFunc(s, isWide)):
		return cell{fault: Prose}
	default:
		return cell{fault: NotInteger}
	}
}

// parseDecimal reads digits with any point and exponent.
func parseDecimal(s string) (c cell, ok bool) {
	value, err := strconv.ParseFloat(s, 64) // which is exact far past the limit
	if errors.Is(err, strconv.ErrSyntax) || strings.ContainsAny(s, "xX_") {
		return cell{}, false
	}
	mantissa, exponent, _ := strings.Cut(strings.ToLower(s), "e")
	_, fraction, _ := strings.Cut(mantissa, ".")
	power, _ := strconv.Atoi(cmp.Or(exponent, "0"))
	isRounded := strings.Contains(s, "E+") && len(fraction) < power // as by Excel, whose 1.23457E+11 has lost digits
	switch {
	case value > MaxNumber:
		return cell{fault: OutOfRange, numeric: true}, true
	case isRounded || len(strings.TrimRight(fraction, "0")) > max(power, 0) || value != math.Trunc(value):
		return cell{fault: NotInteger, numeric: true}, true
	default:
		return cell{value: int64(value), numeric: true}, true
	}
}

// isWide recognises the letters of scripts that put no space between words.
func isWide(r rune) bool { return r >= 0x2E80 && unicode.IsLetter(r) }

// A list gathers whole numbers of one unit.
type list struct {
	numbers []int64
	first   Line // the first number's text
	unit    string
}

func (l *list) add(piece Line) error {
	c := parseCell(piece.Text)
	switch {
	case c.fault != "":
		return piece.refuse(c.fault)
	case l.first.Text == "":
		l.first, l.unit = piece, c.unit
	case c.unit != l.unit && c.unit == "":
		return l.first.refuse(MixedUnits)
	case c.unit != l.unit:
		return piece.refuse(MixedUnits)
	case len(l.numbers) == maxItems:
		return PastLimit(TooMany, MaxCount)
	}
	l.numbers = append(l.numbers, c.value)
	return nil
}

// isBox recognises the end of a call that only gives a number its type, such as np.int64.
func isBox(call string) bool {
	name := strings.TrimRight(call, digits)
	return name == "int" || strings.HasSuffix(name, ".int") || strings.HasSuffix(name, ".float")
}
