package rows

import (
	"bytes"
	"strings"

	"github.com/sente-bot/sente/games/internal/text"
)

// checkUndecodable refuses a text in which an undecodable byte may be part of a number,
// or may be why no number was found.
func (d *document) checkUndecodable(readErr error) error {
	endsField := func(c byte) bool { return isFiller(c) || c == ':' || c == '=' || c == '(' || c == ')' }
	for pos, fields := 0, 0; ; fields++ {
		i := bytes.Index(d.src[pos:], []byte(text.Lost))
		if i < 0 {
			return nil
		}
		field := span{pos + i, pos + i}
		for !endsField(byteAt(d.src, field.start-1)) {
			field.start--
		}
		for !endsField(byteAt(d.src, field.end)) {
			field.end++
		}
		if causeOf(readErr) == NoNumbers || fields > MaxCases || isGarbledNumber(d.src[field.start:field.end]) {
			return d.refuse(NotUTF8, field)
		}
		pos = field.end
	}
}

// isGarbledNumber recognises digits whose sign, separator or unit could not be decoded.
func isGarbledNumber(field []byte) bool {
	return isUndecodable(field) && bytes.ContainsAny(field, "0123456789")
}

// isUndecodable reports whether a field has undecodable bytes, and no letter to show
// that it is a word. A letter straight after one may be the rest of its character.
func isUndecodable(field []byte) bool {
	if !bytes.Contains(field, []byte(text.Lost)) {
		return false
	}
	for i, c := range field {
		if isASCIILetter(c) && !strings.HasSuffix(string(field[max(0, i-len(text.Lost)):i]), text.Lost) {
			return false
		}
	}
	return true
}
