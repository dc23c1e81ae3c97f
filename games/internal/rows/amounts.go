package rows

import (
	"bytes"
	"slices"
)

// Units that are words, and that often follow a large amount. Those of unspaced
// scripts may run on into the rest of their sentence.
var (
	unitWords         = []string{"dollar", "euro", "yen", "pound", "usd", "eur", "jpy", "coin", "point", "pt", "kg", "km"}
	unspacedUnitWords = []string{"個", "枚", "点", "人", "件", "ドル", "ユーロ", "个", "원", "개"}
)

// isOneAmount reports whether a bare row may be one number with its thousands grouped,
// because one unit stands beside it all, as in 1,200円.
func (s *splitter) isOneAmount(row *run) bool {
	firstDigits := digitsAt(bytes.TrimLeft(row.of(s.src), "+-"), 0)
	if row.lines > 1 || firstDigits > 3 {
		return false
	}
	before, after := row.before, row.after
	hasSignBefore := before.kind == symbol && before.line == row.firstLine && startsWithUnitSign(before.of(s.src))
	hasSignAfter := after.kind == symbol && after.line == row.lastLine && startsWithUnitSign(after.of(s.src))
	hasSign := hasSignBefore || hasSignAfter
	if row.gaps[tightComma].mayGroupThousands() {
		return hasSign || row.hasWordAfter() && startsWithUnit(after.of(s.src))
	}
	return hasSign && row.gaps[oneSpace].mayGroupThousands() // 1 200 €
}

func startsWithUnit(word []byte) bool {
	lower := bytes.ToLower(bytes.TrimRight(word, "."))
	isWord := func(unit string) bool { return sameUnit(lower, []byte(unit)) }
	startsPhrase := func(unit string) bool { return bytes.HasPrefix(word, []byte(unit)) }
	return startsWithUnitSign(word) || slices.ContainsFunc(unitWords, isWord) ||
		slices.ContainsFunc(unspacedUnitWords, startsPhrase)
}
