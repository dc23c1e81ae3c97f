package rows

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/internal/text"
)

// A cell packs its kind below its value, to keep a large table small.
type cell int64

const (
	emptyCell cell = iota
	labelCell
	faultyCell // like a number, but not one that a row can hold
	numberCell
)

// Labels of note.
const (
	totalCell  = labelCell | 1<<2 // names what adds up the others
	amountCell = labelCell | 2<<2 // such as 5k: many of them are numbers gone wrong
)

func (c cell) kind() cell { return c & 3 }

func (c cell) value() int64 { return int64(c >> 2) }

// readCell also says why a cell is not a number.
func readCell(field string) (cell, games.Cause) {
	field = strings.TrimSpace(field)
	if field == "" {
		return emptyCell, EmptyItem
	}
	if isASCIILetter(field[0]) || len(field) > maxToken {
		return labelCell, NotInteger
	}
	if _, digits := cutSign(field); digits != "" && len(digits) <= 12 && digitsAt(digits, 0) == len(digits) {
		n, _ := strconv.ParseInt(field, 10, 64)
		return cell(n<<2) | numberCell, ""
	}
	if strings.ContainsFunc(field, func(r rune) bool { return r >= utf8.RuneSelf && isLetter(r) && !isUnitSign(r) }) {
		return labelCell, NotInteger
	}
	n, fault := parseNumber(strings.TrimPrefix(field, "'"))
	if fault == "" {
		return cell(n<<2) | numberCell, ""
	}
	// Dates, times and codes are labels. Amounts in any form are not.
	amount := strings.TrimFunc(field, func(r rune) bool { return isUnitSign(r) || unicode.IsSpace(r) || strings.ContainsRune("+-()", r) })
	switch marks := strings.Trim(amount, "0123456789,. '\v"); {
	case amount == "" || marks != "" || strings.Count(amount, ".") == 2 && len(amount)-strings.LastIndexByte(amount, '.') != 4:
		if _, isLiteral := cutLiteral(field); !isLiteral {
			return labelCell, fault
		}
	case strings.ContainsAny(amount, ", "+string(text.Gap)):
		return faultyCell, Grouping
	}
	return faultyCell, fault
}

// readLabel marks the labels that matter, since a cell's text is slow to read again.
func readLabel(field string) cell {
	if isTotal(field) {
		return totalCell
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
