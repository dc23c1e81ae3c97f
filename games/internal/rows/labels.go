package rows

import (
	"bytes"
	"slices"
	"strconv"
	"unicode/utf8"
)

// maxListLabel is how many bytes the label before a list may have.
const maxListLabel = 40

// labelEnd returns the length of a leading "nums =" or "Case 2:" that numbers follow.
func labelEnd(line []byte) int {
	end := bytes.IndexAny(line[:min(len(line), maxListLabel)], ":=")
	first, _ := utf8.DecodeRune(bytes.TrimSpace(line))
	if end < 0 || !isLetter(first) {
		return 0
	}
	name, _ := splitLabel(line[:end])
	isOneName := !bytes.Contains(name, []byte(" ")) || isCaseWord(name)
	next := byteAt(line, skipSpaces(line, end+1))
	if !isOneName || !isOneOf(next, "-"+digitChars+openerChars) {
		return 0
	}
	return end + 1
}

// splitLabel parts a label such as "Case #2:" into its name and its number.
func splitLabel(label []byte) (name, number []byte) {
	label = bytes.Trim(label, " \t:=")
	name = bytes.TrimRight(label, digitChars)
	return bytes.TrimRight(name, "# "), label[len(name):]
}

func isCaseWord(name []byte) bool { return slices.Contains(caseWords, string(bytes.ToLower(name))) }

// numbersCase reports whether a label ends in the number of its case, which is at
// this index. Cases may count from 0 or 1, and from anywhere if the label says "Case".
func numbersCase(label []byte, index int) bool {
	name, digits := splitLabel(label)
	number, err := strconv.Atoi(string(digits))
	if err != nil {
		return false
	}
	return number == index || number == index+1 || isCaseWord(name)
}
