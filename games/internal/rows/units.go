package rows

import (
	"bytes"
	"iter"
	"unicode"
	"unicode/utf8"
)

// A unit is a sign or a word that stands beside numbers.
type unit struct {
	first      span // its first use, with the number
	uses       int
	isUnitSign bool // such as $ or %, which is never just a word of a sentence
	mixed      bool // another number has another sign
}

func isUnitSign(r rune) bool {
	return r == '$' || r == '%' || r == '円' || r == '元' || r >= '¢' && unicode.Is(unicode.Sc, r)
}

// blankUnit blanks the first sign beside a number, or else the first word that
// follows two numbers in a row, wherever it stands beside one.
func blankUnit(b []byte) (u unit) {
	var name, previous []byte
	seen := 0
	for number, affix := range affixes(b) {
		text := b[affix.start:affix.end]
		r, _ := utf8.DecodeRune(text)
		if u.isUnitSign = isUnitSign(r); u.isUnitSign || len(text) > 0 && sameUnit(text, previous) && !isScale(text) {
			name, u.first = bytes.Clone(text), span{min(number.start, affix.start), max(number.end, affix.end)}
			break
		}
		if previous, seen = text, seen+1; seen > maxRuns {
			break
		}
	}
	if name == nil {
		return unit{}
	}
	for number, affix := range affixes(b) {
		text := b[affix.start:affix.end]
		if !sameUnit(text, name) {
			r, _ := utf8.DecodeRune(text)
			u.mixed = u.mixed || isUnitSign(r)
			continue
		}
		blank(text)
		if affix.start < number.start && byteAt(b, affix.start-1) == '-' { // -$5
			b[affix.start-1], b[number.start-1] = ' ', '-'
		}
		if u.uses++; u.uses > MaxCount {
			break
		}
	}
	return u
}

func sameUnit(a, b []byte) bool {
	return len(a) > 0 && len(b) > 0 && (bytes.Equal(a, b) || bytes.Equal(bytes.TrimSuffix(a, []byte("s")), bytes.TrimSuffix(b, []byte("s"))))
}

// isScale recognises words that change the number before them, or join it to the next.
func isScale(word []byte) bool {
	switch string(bytes.ToLower(word)) {
	case "k", "x", "e", "i", "hundred", "thousand", "million", "billion", "bn", "dozen":
		return true
	}
	return string(word) == "M" || string(word) == "B" || isConjunction(word) || bytes.ContainsAny(word, "十百千万萬億亿兆")
}

// affixes yields each number with the sign before it, or else with what follows it.
func affixes(b []byte) iter.Seq2[span, span] {
	return func(yield func(number, affix span) bool) {
		for i, found := 0, 0; i < len(b) && found <= maxCells; i++ {
			if !isDigit(b[i]) {
				continue
			}
			number := span{i, i + digitsAt(b, i)}
			if byteAt(b, number.end) == '.' && isDigit(byteAt(b, number.end+1)) {
				number.end += 1 + digitsAt(b, number.end+1)
			}
			if byteAt(b, i-1) == '-' {
				number.start--
			}
			affix := prefixAt(b, number.start)
			if affix.start == affix.end {
				affix = suffixAt(b, number.end)
			}
			if !yield(number, affix) {
				return
			}
			i, found = max(number.end, affix.end)-1, found+1
		}
	}
}

func prefixAt(b []byte, end int) span {
	if byteAt(b, end-1) == ' ' {
		end--
	}
	// After a digit, it is that number's suffix.
	if r, size := utf8.DecodeLastRune(b[:end]); isUnitSign(r) && !isDigit(byteAt(b, end-size-1)) {
		return span{end - size, end}
	}
	return span{}
}

// suffixAt returns the sign or the word at a position, which may be empty.
func suffixAt(b []byte, pos int) span {
	start := pos
	if c := byteAt(b, pos); c == ' ' || c == '\v' {
		start++
	}
	if r, size := utf8.DecodeRune(b[start:]); isUnitSign(r) && (start == pos || !isDigit(byteAt(b, start+size))) {
		return span{start, start + size}
	}
	end := start
	for end-start < maxLabel {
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
