package rows

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"
)

// Gap stands for a no-break or thin space. It is kept apart from a plain one
// because between digits it usually groups thousands.
const Gap = '\v'

// Lost stands for bytes that could not be decoded.
const Lost = "\uFFFD"

// maxLost is more undecodable bytes than any headings and labels have.
const maxLost = 1 << 20

// Plain returns a copy of data as normalised UTF-8, and false if it is not text.
// Data is taken to be UTF-8 unless a byte-order mark says otherwise.
func Plain(data []byte) ([]byte, bool) {
	// UTF-8 needs no decoder of its own: bytes.Map replaces what is not valid.
	data, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), data)
	if err != nil || hasControlByte(data) {
		return nil, false
	}
	if isASCII(data) {
		return data, true
	}
	lost := 0
	data = bytes.Map(func(r rune) rune {
		if r == utf8.RuneError {
			lost++
			if lost > maxLost {
				return -1
			}
		}
		return fold(r)
	}, data)
	return data, lost <= maxLost
}

// hasControlByte reports whether data has a byte below the tab, which no text has.
// Nine calls of IndexByte are quicker than one loop over every byte.
func hasControlByte(data []byte) bool {
	for control := range byte('\t') {
		if bytes.IndexByte(data, control) >= 0 {
			return true
		}
	}
	return false
}

// isASCII reports whether no byte has its high bit set. It takes eight at a time.
func isASCII(data []byte) bool {
	const highBits = 0x8080808080808080
	var seen uint64
	for len(data) >= 8 {
		seen |= binary.LittleEndian.Uint64(data)
		data = data[8:]
	}
	for _, c := range data {
		seen |= uint64(c)
	}
	return seen&highBits == 0
}

// fold maps a character to its ASCII twin. NFKC would do too much: it turns
// 10² into 102.
func fold(r rune) rune {
	if r < utf8.RuneSelf || r == utf8.RuneError || isCommonLetter(r) {
		return r
	}
	switch r {
	case '−', '‐', '‑', '‒', '–', '—', '﹣':
		return '-'
	case '、', '､', '،':
		return ','
	case '。':
		return '!' // it ends a sentence, and is never a decimal point
	case '【', '〔', '「', '『', '⟨', '〈':
		return '['
	case '】', '〕', '」', '』', '⟩', '〉':
		return ']'
	case '“', '”', '„', '«', '»':
		return '"'
	case '‘', '’':
		return '\''
	case '│', '┃':
		return '|'
	case '\u0085', '\u2028', '\u2029':
		return '\n'
	case '\u00A0', '\u2007', '\u2009', '\u202F', '\u200B':
		return Gap
	}
	switch {
	case unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Cf, r): // byte-order and direction marks
		return -1
	case unicode.IsDigit(r):
		// Unicode keeps each script's digits in a run of ten, from zero.
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}
	if narrow := width.LookupRune(r).Narrow(); narrow != 0 && narrow < utf8.RuneSelf {
		return narrow
	}
	return r
}

// isCommonLetter is a quick test for characters that have no ASCII twin.
func isCommonLetter(r rune) bool {
	isEuropean := 'À' <= r && r <= 'ԯ' // Latin, Greek and Cyrillic
	isHan := '一' <= r && r <= '鿿'
	isHangul := '가' <= r && r <= '힣'
	isKana := 'ぁ' <= r && r <= 'ヺ'
	isThai := 'ก' <= r && r <= '๎' // its digits come next
	return isEuropean || isHan || isHangul || isKana || isThai
}

// MaxExcerpt is how many characters an [Excerpt] keeps.
const MaxExcerpt = 40

// Excerpt returns s short enough to quote, on one line, and safe to print.
func Excerpt(s string) string {
	var out []rune
	for _, r := range strings.TrimSpace(s) {
		if len(out) == MaxExcerpt {
			return string(out) + "…"
		}
		if !unicode.IsPrint(r) {
			r = ' '
		}
		out = append(out, r)
	}
	return string(out)
}
