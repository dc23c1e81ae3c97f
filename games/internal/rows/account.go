package rows

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// maxQuoted is how many omissions a note quotes. It counts the rest.
const maxQuoted = 4

// account is the last step of every reading, and sees to it that nothing is lost in
// silence. It goes through the text that no step has claimed. A cell without a number
// beside a row is refused, and any number is named in the note, which it returns.
func (d *document) account(l ledger) (note string, err error) {
	if !d.strayMarker.isEmpty() {
		l.mention(omission{span: d.strayMarker})
	}
	slices.SortFunc(l.claims, func(a, b claim) int { return cmp.Compare(a.start, b.start) })

	var previous claim
	for _, next := range l.claims {
		if next.role == bareColumn {
			if empty := quotedEmptyCell(d.src, next.span); !empty.isEmpty() {
				return "", d.refuse(EmptyItem, empty)
			}
		}
		if err := d.accountBetween(&l, previous, next); err != nil {
			return "", err
		}
		if next.end >= previous.end {
			previous = next
		}
	}
	end := claim{span: span{len(d.src), len(d.src)}}
	if err := d.accountBetween(&l, previous, end); err != nil {
		return "", err
	}
	return d.note(l), nil
}

// accountBetween accounts for the text between two claims.
func (d *document) accountBetween(l *ledger, previous, next claim) error {
	gap := span{previous.end, next.start}
	content := trimFiller(d.src, gap)
	if content.isEmpty() {
		return nil
	}

	after, before := d.neighbourAfter(previous, content), d.neighbourBefore(next, content)
	for _, n := range []neighbour{after, before} {
		if n.lacksValue(d.src) {
			return d.refuse(NotInteger, n.word)
		}
	}
	for part := range filledLines(d.src, gap) {
		isWholeLine := isBreak(byteAt(d.src, part.start-1)) && isBreak(byteAt(d.src, part.end))
		part = trimFiller(d.src, part)
		if number := firstNumber(d.src, part); !number.isEmpty() {
			l.mention(omission{span: showing(part, number)})
			continue
		}

		// It has no number, but perhaps it should have had one.
		words := part.of(d.src)
		isCell := after.isCellIn(part, isWholeLine) || before.isCellIn(part, isWholeLine)
		isWordyCell := isCell && isWordy(words)
		isMissingValue := isWholeLine && isPlaceholder(words)
		isList := isSquareList(words) && previous.role == closed && next.role == closed // and no tag around a row
		if isWordyCell || isMissingValue || isList {
			l.mention(omission{span: part})
		}
	}
	return nil
}

func isSquareList(b []byte) bool { return byteAt(b, 0) == '[' && byteAt(b, len(b)-1) == ']' }

// isWordy recognises words that do not just introduce what follows, as "ans =" does.
func isWordy(line []byte) bool {
	line = bytes.TrimRight(line, "*_")
	return bytes.ContainsFunc(line, isLetter) && !isOneOf(byteAt(line, len(line)-1), ":=")
}

// showing returns the part of a line to quote, so that an excerpt shows its number.
func showing(line, number span) span {
	if number.end-line.start > MaxExcerpt {
		line.start = number.start
	}
	return line
}

// firstNumber returns the first item in a piece that has a digit. The digits in a
// name such as int64 are no number.
func firstNumber(src []byte, piece span) span {
	if !hasDigit(piece.of(src)) {
		return span{}
	}
	l := lexer{src: src[:piece.end], pos: piece.start, lineStart: piece.start}
	for t := l.next(); t.kind != endOfText; t = l.next() {
		mayBeNumber := t.kind == item || t.kind == tooLong
		if mayBeNumber && hasDigit(t.of(src)) {
			return t.span
		}
	}
	return span{}
}

// quotedEmptyCell finds a line of just "", which is how a spreadsheet saves an empty
// cell, in a column or at either end of it. A line with nothing on it is only a blank row.
func quotedEmptyCell(src []byte, column span) span {
	for column.start > 0 && isFiller(src[column.start-1]) {
		column.start--
	}
	for column.end < len(src) && isFiller(src[column.end]) {
		column.end++
	}
	for found := range occurrences(column.of(src), `""`, column.size()) {
		quotes := found.movedBy(column.start)
		if isBreak(byteAt(src, quotes.start-1)) && isBreak(byteAt(src, quotes.end)) {
			return quotes
		}
	}
	return span{}
}

// note quotes the first omissions in the order of the text, and counts the others:
// "Report 2024; Total,17", or "a; b; c; d; … (+3)".
func (d *document) note(l ledger) string {
	slices.SortStableFunc(l.omissions, func(a, b omission) int { return cmp.Compare(a.start, b.start) })
	var quotes []string
	for _, o := range l.omissions[:min(len(l.omissions), maxQuoted)] {
		quotes = append(quotes, cmp.Or(o.quote, d.quote(o.span)))
	}
	if others := len(l.omissions) + l.unlisted - len(quotes); others > 0 {
		quotes = append(quotes, fmt.Sprintf("… (+%d)", others))
	}
	return strings.Join(quotes, "; ")
}
