package rows

import (
	"bytes"
	"iter"
	"unicode"
	"unicode/utf8"
)

// A unit is a sign or a word that stands beside numbers.
type unit struct {
	name   []byte
	first  span // its first use, with the number
	uses   int
	isSign bool // such as $ or %, which is never just a word of a sentence
	mixed  bool // another number has another sign
}

// isUnitSign recognises a currency's sign, or %.
func isUnitSign(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '$' || r == '%'
	}
	return isCurrencyLetter(r) || unicode.Is(unicode.Sc, r)
}

// isCurrencyLetter recognises the signs that Unicode counts as letters.
func isCurrencyLetter(r rune) bool { return r == '円' || r == '元' }

func startsWithUnitSign(b []byte) bool {
	first, _ := utf8.DecodeRune(b)
	return isUnitSign(first)
}

// findUnit returns the first sign beside a number, or else the first word that
// follows two numbers in a row. Its name is nil if there is neither.
func findUnit(b []byte) unit {
	var previous []byte
	seen := 0
	for number, affix := range affixes(b) {
		name := affix.of(b)
		isSign := startsWithUnitSign(name)
		if isSign || sameUnit(name, previous) && !isScale(name) {
			first := span{min(number.start, affix.start), max(number.end, affix.end)}
			return unit{name: bytes.Clone(name), first: first, isSign: isSign}
		}
		previous = name
		seen++
		if seen > maxRuns {
			break
		}
	}
	return unit{}
}

// blankUnit blanks the text's unit wherever it stands beside a number.
func blankUnit(b []byte) unit {
	u := findUnit(b)
	if u.name == nil {
		return u
	}
	for number, affix := range affixes(b) {
		name := affix.of(b)
		if !sameUnit(name, u.name) {
			u.mixed = u.mixed || startsWithUnitSign(name)
			continue
		}
		blank(name)
		if affix.start < number.start && byteAt(b, affix.start-1) == '-' { // -$5 becomes -5
			b[affix.start-1], b[number.start-1] = ' ', '-'
		}
		u.uses++
		if u.uses > MaxCount {
			break
		}
	}
	return u
}

// sameUnit takes "coin" and "coins" to be the same.
func sameUnit(a, b []byte) bool {
	plural := []byte("s")
	return len(a) > 0 && len(b) > 0 && bytes.Equal(bytes.TrimSuffix(a, plural), bytes.TrimSuffix(b, plural))
}

// isScale recognises words that change the number before them, or join it to the next.
func isScale(word []byte) bool {
	switch string(bytes.ToLower(word)) {
	case "k", "x", "e", "i", "hundred", "thousand", "million", "billion", "bn", "dozen":
		return true
	case "m", "b": // in lower case they are metres and bits
		return unicode.IsUpper(rune(word[0]))
	}
	return isConjunction(word) || bytes.ContainsAny(word, multipliers)
}

// affixes yields each number with the sign before it, or else with what follows it.
func affixes(b []byte) iter.Seq2[span, span] {
	return func(yield func(number, affix span) bool) {
		found := 0
		for i := 0; i < len(b) && found <= maxCells; {
			if !isDigit(b[i]) {
				i++
				continue
			}
			number := numberAt(b, i)
			affix := prefixAt(b, number.start)
			if affix.isEmpty() {
				affix = suffixAt(b, number.end)
			}
			if !yield(number, affix) {
				return
			}
			found++
			i = max(number.end, affix.end)
		}
	}
}

// numberAt returns the number whose first digit is at a position, with its minus
// sign and its fraction.
func numberAt(b []byte, pos int) span {
	number := span{pos, pos + digitsAt(b, pos)}
	if byteAt(b, number.end) == '.' && isDigit(byteAt(b, number.end+1)) {
		number.end += 1 + digitsAt(b, number.end+1)
	}
	if byteAt(b, pos-1) == '-' {
		number.start--
	}
	return number
}

// prefixAt returns the sign that ends at a position, which may be empty.
func prefixAt(b []byte, end int) span {
	if byteAt(b, end-1) == ' ' {
		end--
	}
	r, size := utf8.DecodeLastRune(b[:end])
	endsEarlierNumber := isDigit(byteAt(b, end-size-1))
	if isUnitSign(r) && !endsEarlierNumber {
		return span{end - size, end}
	}
	return span{}
}

// suffixAt returns the sign or the word at a position, which may be empty.
func suffixAt(b []byte, pos int) span {
	start := pos
	if c := byteAt(b, pos); c == ' ' || c == Gap {
		start++
	}
	first, size := utf8.DecodeRune(b[start:])
	startsNextNumber := start > pos && isDigit(byteAt(b, start+size))
	if isUnitSign(first) && !startsNextNumber {
		return span{start, start + size}
	}
	end := start
	for end-start < maxUnit {
		r, size := utf8.DecodeRune(b[end:])
		if !unicode.IsLetter(r) && r != '°' {
			break
		}
		end += size
	}
	if end == start {
		return span{pos, pos}
	}
	return span{start, end}
}

// maxUnit is how many bytes of a word after a number are taken as its unit.
const maxUnit = 40
