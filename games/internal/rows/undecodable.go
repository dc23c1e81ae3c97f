package rows

import (
	"bytes"
	"regexp"
)

// checkUndecodable refuses a text in which an undecodable byte may be part of a number,
// or may be why no number was found.
func (d *document) checkUndecodable(readErr error) error {
	foundNothing := causeOf(readErr) == NoNumbers
	for pos, fields := 0, 0; ; fields++ {
		i := bytes.Index(d.src[pos:], []byte(Lost))
		if i < 0 {
			return nil
		}
		field := fieldAround(d.src, pos+i)
		if foundNothing || fields > MaxCases || isGarbledNumber(field.of(d.src)) {
			return d.refuse(NotUTF8, field)
		}
		pos = field.end
	}
}

// fieldAround returns the text around a position, up to separators and the marks of a label.
func fieldAround(src []byte, pos int) span {
	endsField := func(c byte) bool { return isFiller(c) || isOneOf(c, ":=()") }
	field := span{pos, pos}
	for !endsField(byteAt(src, field.start-1)) {
		field.start--
	}
	for !endsField(byteAt(src, field.end)) {
		field.end++
	}
	return field
}

// garbledDigits matches what is left of full-width digits saved as Shift-JIS: each is
// an undecodable byte and a letter from O to X. Their minus sign leaves a bar.
var garbledDigits = regexp.MustCompile(`^(-|` + Lost + `\|)?(` + Lost + `[O-X])+$`)

// isGarbledNumber recognises a number whose digits, sign, separator or unit could
// not be decoded.
func isGarbledNumber(field []byte) bool {
	if !isUndecodable(field) {
		return false
	}
	return hasDigit(field) || len(field) <= maxToken && garbledDigits.Match(field)
}

// isUndecodable reports whether a field has undecodable bytes, and no letter to show
// that it is a word. A letter straight after one may be the rest of its character.
func isUndecodable(field []byte) bool {
	lost := []byte(Lost)
	if !bytes.Contains(field, lost) {
		return false
	}
	for i, c := range field {
		if isASCIILetter(c) && !bytes.HasSuffix(field[:i], lost) {
			return false
		}
	}
	return true
}
