package rows

import "bytes"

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
