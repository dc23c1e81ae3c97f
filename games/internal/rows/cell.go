package rows

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sente-bot/sente/games"
)

// A cell is what is known of one field of a table. To keep a large table small, it
// has its kind in the low two bits, and above them a number's value or a label's sort.
type cell int64

const kindBits = 2

// The kinds of cell, from the least like a number to the most.
const (
	emptyCell cell = iota
	labelCell
	faultyCell // like a number, but not one that a row can hold
	numberCell
)

// The sorts of label that matter.
const (
	totalCell     = labelCell | 1<<kindBits // names what adds up the others
	longTotalCell = labelCell | 2<<kindBits // such as "Total score", which may name a total
	amountCell    = labelCell | 3<<kindBits // such as 5k: many of them are numbers gone wrong
)

func cellOf(n int64) cell { return cell(n<<kindBits) | numberCell }

func (c cell) kind() cell { return c & (1<<kindBits - 1) }

func (c cell) value() int64 { return int64(c >> kindBits) }

// readCell returns the kind and value of a field, and why it is not a number.
func readCell(field string) (cell, games.Cause) {
	field = strings.TrimSpace(field)
	switch {
	case field == "":
		return emptyCell, EmptyItem
	case isASCIILetter(field[0]) || len(field) > maxToken:
		return labelCell, NotInteger
	case isPlainInteger(field):
		n, _ := strconv.ParseInt(field, 10, 64)
		return cellOf(n), ""
	case strings.ContainsFunc(field, isNonASCIILetter):
		return labelCell, NotInteger
	}

	n, fault := parseNumber(strings.TrimPrefix(field, "'")) // a spreadsheet's mark for text
	if fault == "" {
		return cellOf(n), ""
	}
	amount := strings.TrimFunc(field, standsAroundAmount)
	if isAmount(amount) {
		if strings.ContainsAny(amount, ", "+string(Gap)) {
			fault = Grouping
		}
		return faultyCell, fault
	}
	if _, isLiteral := cutLiteral(field); isLiteral {
		return faultyCell, fault
	}
	return labelCell, fault // a date, a time or a code
}

// isPlainInteger recognises a sign and so few digits that they are within range.
func isPlainInteger(field string) bool {
	_, digits := cutSign(field)
	return digits != "" && len(digits) <= 12 && digitsAt(digits, 0) == len(digits)
}

func isNonASCIILetter(r rune) bool { return r >= utf8.RuneSelf && isLetter(r) && !isCurrencyLetter(r) }

func standsAroundAmount(r rune) bool {
	return isUnitSign(r) || unicode.IsSpace(r) || strings.ContainsRune("+-()", r)
}

// isAmount recognises digits with decimal or grouping marks: 1.234.567, but not the
// date 5.1.2024.
func isAmount(s string) bool {
	if s == "" || strings.Trim(s, digitChars+",. '"+string(Gap)) != "" {
		return false
	}
	afterLastDot := s[strings.LastIndexByte(s, '.')+1:]
	isDate := strings.Count(s, ".") == 2 && len(afterLastDot) != 3
	return !isDate
}

// readLabel returns the sort of a label. It is worked out at once, since
// a cell's text is slow to read again.
func readLabel(field string) cell {
	if total := readTotalLabel(field); total != labelCell {
		return total
	}
	field = strings.TrimLeftFunc(field, func(r rune) bool { return isUnitSign(r) || strings.ContainsRune(" +-~<>", r) })
	if digitsAt(field, 0) == 0 {
		return labelCell
	}
	suffix := strings.TrimSpace(strings.TrimLeft(field, "0123456789.,"))
	if suffix != "" && !strings.ContainsAny(suffix, "0123456789 -") && !ordinal.MatchString(suffix) {
		return amountCell
	}
	return labelCell
}

// ordinal matches what makes a rank, a date or a time of the number before it.
var ordinal = regexp.MustCompile(`(?i)^(st$|nd$|rd$|th$|[ap]m$|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|[年月日時位番号組回])`)
