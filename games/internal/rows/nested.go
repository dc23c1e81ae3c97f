package rows

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
)

// nestedLists returns the lists of a piece that has them side by side, bare or in
// outer brackets. It returns none if anything else there could be a number.
func (d *document) nestedLists(piece span) ([]span, error) {
	src := d.src[:piece.end]
	pos, enclosed := firstNestedList(src, piece.start)
	if pos < 0 {
		return nil, nil
	}
	var lists []span
	for isOpener(byteAt(src, pos)) {
		end := endOfList(src, pos)
		if end < 0 && len(lists) == 0 && !enclosed { // nothing says that there are several
			return nil, nil
		}
		if end < 0 {
			return nil, InCase(len(lists)+1, d.lineOf(pos), d.refuse(Unbalanced, span{pos, piece.end}))
		}
		lists = append(lists, span{pos, end})
		if len(lists) > MaxCases {
			return nil, PastLimit(TooManyCases, MaxCases)
		}
		pos = end
		for pos < len(src) && isFiller(src[pos]) {
			pos++
		}
	}

	rest := src[pos:]
	if len(lists) < 2 || len(rest) > maxToken || hasItem(rest) {
		return nil, nil
	}
	if enclosed && len(rest) == 0 {
		return nil, d.refuse(Unbalanced, lists[len(lists)-1])
	}
	if enclosed != isCloser(byteAt(rest, 0)) {
		return nil, nil
	}
	return lists, nil
}

// firstNestedList finds where the first of several lists opens, and whether outer
// brackets enclose it, as in "x = [[". It returns -1 if there is none.
func firstNestedList(src []byte, start int) (pos int, enclosed bool) {
	head := src[start:min(len(src), start+maxToken)]
	for i, c := range head {
		opensJSONObject := c == '{' && bytes.HasPrefix(bytes.TrimSpace(head[i+1:]), []byte(`"`))
		if !isOpener(c) || opensJSONObject {
			continue
		}
		innermost := lastOfOpeners(head, i)
		lead := bytes.TrimSpace(head[:i])
		if len(lead) == 0 {
			return start + innermost, innermost > i
		}
		if innermost == i {
			continue // a size, as in a[2][4], or a list that is not nested
		}
		isDeclaration := bytes.HasSuffix(lead, []byte("=")) && !bytes.ContainsAny(lead, "\r\n,")
		if isDeclaration || !hasItem(lead) {
			return start + innermost, true
		}
		break
	}
	return -1, false
}

// lastOfOpeners returns the last of the opening brackets that stand together from start.
func lastOfOpeners(src []byte, start int) int {
	last := start
	for i := start + 1; i < len(src); i++ {
		if isOpener(src[i]) {
			last = i
		} else if src[i] > ' ' {
			break
		}
	}
	return last
}

// endOfList returns the end of the list that opens at a position, or -1.
func endOfList(src []byte, start int) int {
	depth := 0
	for i := start; i < len(src); i++ {
		switch {
		case isOpener(src[i]):
			depth++
		case isCloser(src[i]):
			depth--
		}
		if depth == 0 {
			return i + 1
		}
	}
	return -1
}

// hasItem reports whether b holds a number, or something in a number's place.
func hasItem(b []byte) bool {
	l := lexer{src: b}
	for t := l.next(); t.kind != endOfText; t = l.next() {
		if t.kind == item {
			return true
		}
	}
	return false
}

var dimension = regexp.MustCompile(`\[(\d+)\]`)

// claimDimensions explains the sizes in a declaration such as "int a[2][4] =", where
// they are the number of rows or the length of one.
func (d *document) claimDimensions(in *reading, declaration span) {
	if declaration.size() > maxToken {
		return
	}
	for _, match := range dimension.FindAllSubmatchIndex(declaration.of(d.src), -1) {
		digits := span{match[2], match[3]}.movedBy(declaration.start)
		size, _ := strconv.Atoi(string(digits.of(d.src))) // one that overflows matches no length
		hasSize := func(row []int64) bool { return len(row) == size }
		if size == len(in.rows) || slices.ContainsFunc(in.rows, hasSize) {
			in.ledger.claim(digits, closed)
		}
	}
}
