package rows

import "bytes"

// nestedLists returns the lists of a piece that has them side by side, bare or in
// outer brackets. It returns none if anything else there could be a number.
func (d *document) nestedLists(piece span) ([]span, error) {
	src := d.src[:piece.end]
	pos, outer := firstNestedList(src, piece.start)
	if pos < 0 {
		return nil, nil
	}
	var lists []span
	for isOpener(byteAt(src, pos)) {
		end := closerOf(src, pos)
		if end < 0 && len(lists) == 0 && !outer { // nothing says that there are several
			return nil, nil
		} else if end < 0 {
			return nil, InCase(len(lists)+1, d.lineOf(pos), d.refuse(Unbalanced, span{pos, piece.end}))
		}
		if lists = append(lists, span{pos, end}); len(lists) > MaxCases {
			return nil, PastLimit(TooManyCases, MaxCases)
		}
		for pos = end; pos < len(src) && isFiller(src[pos]); {
			pos++
		}
	}
	rest := src[pos:]
	switch {
	case len(lists) < 2 || len(rest) > maxToken || hasNumber(rest) || outer != isCloser(byteAt(src, pos)) && len(rest) > 0:
		return nil, nil
	case outer && len(rest) == 0:
		return nil, d.refuse(Unbalanced, lists[len(lists)-1])
	}
	return lists, nil
}

// firstNestedList finds the last bracket of the first that come together, as in
// "x = [[", and whether any is outside it. It returns -1 if there is none.
func firstNestedList(src []byte, start int) (pos int, outer bool) {
	head := src[start:min(len(src), start+maxToken)]
	for i, c := range head {
		// A JSON object may hold the lists.
		if !isOpener(c) || c == '{' && bytes.HasPrefix(bytes.TrimSpace(head[i+1:]), []byte(`"`)) {
			continue
		}
		pos = i
		for j := i + 1; j < len(head) && (head[j] <= ' ' || isOpener(head[j])); j++ {
			if head[j] > ' ' {
				pos = j
			}
		}
		lead := bytes.TrimSpace(head[:i])
		declared := bytes.HasSuffix(lead, []byte("=")) && !bytes.ContainsAny(lead, "\r\n,")
		if len(lead) == 0 || pos > i && (declared || !hasNumber(lead)) {
			return start + pos, pos > i
		}
		if pos > i {
			break
		}
	}
	return -1, false
}

// closerOf returns the end of the list that opens at a position, or -1.
func closerOf(src []byte, start int) int {
	depth := 0
	for i := start; i < len(src); i++ {
		if isOpener(src[i]) {
			depth++
		} else if isCloser(src[i]) {
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}

func hasNumber(b []byte) bool {
	l := lexer{src: b}
	for t := l.next(); t.kind != endOfText; t = l.next() {
		if t.kind == item {
			return true
		}
	}
	return false
}
