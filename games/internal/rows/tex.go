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
		if b[i] == '\\' {
			blankTeXCommand(b, i)
		}
	}
}

// blankTeXCommand blanks the command at a backslash, or writes what it prints.
func blankTeXCommand(b []byte, start int) {
	end := start + 1
	for end < len(b) && isASCIILetter(b[end]) {
		end++
	}
	end = max(end, start+2) // a command with no letters is one symbol
	command := b[start:end]
	switch string(command[1:]) {
	case ",", ";", ":", "!":
		groupsThousands := isDigit(byteAt(b, start-1)) && digitsAt(b, end) == 3 // 1\,000
		if !groupsThousands {
			blank(command)
		}
	case " ", "(", ")", "[", "]", `\`, "left", "right", "quad", "qquad", "big", "Big":
		blank(command)
	case "{", "}", "$", "%":
		command[0] = ' '
	case "langle", "lbrack", "lbrace":
		blank(command)
		command[0] = '['
	case "rangle", "rbrack", "rbrace":
		blank(command)
		command[0] = ']'
	case "dots", "ldots", "cdots":
		blank(command)
		copy(command, "...")
	case "mathbf", "textbf", "mathrm", "text", "texttt", "underline", "boxed":
		argument := b[end:min(len(b), end+maxTeXArgument)]
		if closing := bytes.IndexByte(argument, '}'); closing > 0 && argument[0] == '{' {
			blank(command)
			argument[0], argument[closing] = ' ', ' '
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
		closesBeforeNumber := open && isDigit(byteAt(b, skipSpaces(b, i+1))) // $5, $25
		opensAfterNumber := !open && isDigit(byteAt(b, i-1))                 // 5$, 25$
		if closesBeforeNumber || opensAfterNumber {
			return false
		}
		open = !open
		found = true
	}
	return found && !open
}

// maxTeXArgument is how many bytes the argument of a command such as \mathbf may have.
const maxTeXArgument = 40
