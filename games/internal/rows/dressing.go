package rows

import (
	"bytes"
	"slices"
	"strings"
)

// undressed reads a piece again without its marks and its unit. If it has
// neither, the refusal stands.
func (d *document) undressed(piece span, refusal error) (Input, error) {
	bare := *d
	bare.src = bytes.Clone(d.src[:piece.end])
	text := bare.src[piece.start:]
	blankTeX(text)
	blankMarkdown(text)
	replaceAnd(text)
	u := blankUnit(text)
	if bytes.Equal(text, d.src[piece.start:piece.end]) {
		return Input{}, refusal
	}
	in, err := bare.shape(piece)
	switch {
	case u.isSign && (u.mixed || err == nil && in.count() != u.uses):
		return Input{}, d.refuse(MixedUnits, span{piece.start + u.first.start, piece.start + u.first.end})
	case err == nil && u.uses > 0 && in.count() != u.uses:
		return Input{}, refusal
	}
	return in, err
}

// blankTeX blanks the dollars around a formula, and commands that only set type.
func blankTeX(b []byte) {
	if isMath(b) {
		for i, c := range b {
			if c == '$' || c == '~' {
				b[i] = ' '
			}
		}
	}
	for i := range len(b) - 1 {
		if b[i] != '\\' {
			continue
		}
		end := i + 1
		for end < len(b) && isASCIILetter(b[end]) {
			end++
		}
		switch string(b[i+1 : max(end, i+2)]) {
		case ",", ";", ":", "!", " ":
			if !isDigit(byteAt(b, i-1)) || digitsAt(b, i+2) != 3 || b[i+1] == ' ' { // 1\,000 is one number
				blank(b[i : i+2])
			}
		case "(", ")", "[", "]", `\`:
			blank(b[i : i+2])
		case "{", "}", "$", "%":
			b[i] = ' '
		case "left", "right", "quad", "qquad", "big", "Big":
			blank(b[i:end])
		case "langle", "lbrack", "lbrace":
			blank(b[i:end])
			b[i] = '['
		case "rangle", "rbrack", "rbrace":
			blank(b[i:end])
			b[i] = ']'
		case "dots", "ldots", "cdots":
			blank(b[i:end])
			copy(b[i:], "...")
		case "mathbf", "textbf", "mathrm", "text", "texttt", "underline", "boxed":
			if n := bytes.IndexByte(b[end:min(len(b), end+maxLabel)], '}'); n > 0 && b[end] == '{' {
				blank(b[i : end+1])
				b[end+n] = ' '
			}
		}
	}
}

// isMath reports whether dollar signs come in pairs around text, unlike a currency's.
func isMath(b []byte) bool {
	open, found := false, false
	for i, c := range b {
		if c != '$' || byteAt(b, i-1) == '$' {
			continue
		}
		if open && isDigit(byteAt(b, skipSpaces(b, i+1))) || !open && isDigit(byteAt(b, i-1)) {
			return false
		}
		open, found = !open, true
	}
	return found && !open
}

// blankMarkdown blanks bullets, quotation and emphasis. A star between two
// numbers stays, since it multiplies them.
func blankMarkdown(b []byte) {
	var open span
	atStart := true
	for i := 0; i < len(b); i++ {
		switch c := b[i]; {
		case c <= ' ':
			if isBreak(c) {
				open, atStart = span{}, true
			}
			continue
		case atStart && (c == '*' || c == '+' || c == '>') && byteAt(b, i+1) == ' ':
			b[i] = ' '
			continue
		case atStart && c == "•"[0] && bytes.HasPrefix(b[i:], []byte("•")):
			blank(b[i : i+len("•")])
			continue
		case c == '*' || c == '_':
			mark := span{i, i + 1}
			for byteAt(b, mark.end) == c {
				mark.end++
			}
			before, after := byteAt(b, i-1), byteAt(b, mark.end)
			if open.end-open.start == mark.end-i && b[open.start] == c && before > ' ' && !isAlphanumeric(after) {
				blank(b[open.start:open.end])
				blank(b[i:mark.end])
				open = span{}
			} else if after > ' ' && (isFiller(before) || isOpener(before) || before == '|') {
				open = mark
			}
			i = mark.end - 1
		}
		atStart = false
	}
}

func isConjunction(word []byte) bool {
	return len(word) <= 4 && slices.Contains([]string{"and", "or", "then", "vs", "&", "と"}, strings.ToLower(string(word)))
}

// replaceAnd makes a comma of an "and" between numbers. If a list follows it
// rather than one number, it may join two lists, and stays.
func replaceAnd(b []byte) {
	for _, and := range []string{"and", "And", "AND", "&", "と"} {
		for pos, found := 0, 0; found < maxWords; found++ {
			i := bytes.Index(b[pos:], []byte(and))
			if i < 0 {
				break
			}
			i += pos
			pos = i + len(and)
			before := bytes.TrimRight(b[max(0, i-maxLabel):i], " ")
			before, comma := bytes.CutSuffix(before, []byte(","))
			if endsInNumber(before) && !isASCIILetter(byteAt(b, i-1)) && isLoneNumber(b[pos:min(len(b), pos+2*maxLabel)]) {
				if blank(b[i:pos]); !comma {
					b[i] = ','
				}
			}
		}
	}
}

// endsInNumber allows for a unit after it.
func endsInNumber(b []byte) bool {
	i := bytes.LastIndexAny(b, "0123456789")
	return i >= 0 && len(bytes.TrimSpace(b[suffixAt(b, i+1).end:])) == 0
}

func isLoneNumber(b []byte) bool {
	b = bytes.TrimLeftFunc(b, func(r rune) bool { return r == ' ' || r == '-' || r == '+' || isSign(r) })
	n := digitsAt(b, 0)
	rest := bytes.TrimLeft(b[n:], " ,;\t-")
	return n > 0 && !isDigit(byteAt(rest, 0))
}
