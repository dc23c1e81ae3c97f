package rows

import (
	"bytes"
	"cmp"
	"unicode/utf8"
)

const (
	maxLists     = 3 * MaxCases // a case has a count, and its row may be wrapped
	maxBadLists  = 8            // with more, the text is something else
	maxTitles    = 8            // lines above the first list
	maxListLabel = 40           // bytes in a label such as "nums =" or "Case 2:"
)

// A list is a line, or a pair of brackets, that has been read as a row.
type list struct {
	numbers       []int64 // zeros, if err is set
	err           error
	start         int
	bracketed     bool
	labelled      bool
	cellSeparated bool // its separators are a spreadsheet's
	endsInComma   bool // as a wrapped line does
}

// readCases reads a piece that is nothing but lists, perhaps with their counts.
func (d *document) readCases(piece span) (Input, error) {
	pieces, title, err := d.cutLists(piece)
	if err != nil {
		return Input{}, err
	}
	lists, err := d.readLists(pieces)
	if err != nil {
		return Input{}, err
	}
	in, err := d.readJudgeLayout(lists)
	if err != nil && isCasePerList(lists, !title.isEmpty()) {
		in, err = d.casePerList(lists)
	}
	if err != nil {
		return Input{}, err
	}
	in.Ignored = d.quote(title)
	return in, nil
}

// cutLists cuts a piece into the members of a list of lists, or else into lines.
// It also returns the first title or remark that it passed over.
func (d *document) cutLists(piece span) (pieces []span, title span, err error) {
	pieces, err = d.nestedLists(piece)
	if err != nil || len(pieces) > 1 {
		return pieces, span{}, err
	}

	lines := 1 + bytes.Count(piece.of(d.src), []byte("\n"))
	pieces = make([]span, 0, min(lines, maxLists+1))
	skipped := 0
	for line := range filledLines(d.src, piece) {
		text := bytes.TrimLeft(line.of(d.src), " \t\"")
		if isRemark(text) || len(pieces) == 0 && isTitle(text) {
			skipped++
			title = cmp.Or(title, line)
		} else {
			pieces = append(pieces, line)
		}
		tooManyTitles := len(pieces) == 0 && skipped > maxTitles
		if tooManyTitles || skipped > MaxCases || len(pieces) > maxLists {
			return nil, span{}, errOtherShape
		}
	}
	if len(pieces) < 2 {
		return nil, span{}, errOtherShape
	}
	return pieces, title, nil
}

// isRemark recognises a comment in code.
func isRemark(line []byte) bool {
	return bytes.HasPrefix(line, []byte("# ")) || bytes.HasPrefix(line, []byte("//"))
}

// isTitle recognises a line that starts with a word, and holds no list.
func isTitle(line []byte) bool {
	first, _ := utf8.DecodeRune(line)
	return isLetter(first) && labelEnd(line) == 0 && !bytes.ContainsAny(line, "[{")
}

// labelEnd returns the length of a leading "nums =" or "Case 2:" that numbers follow.
func labelEnd(line []byte) int {
	end := bytes.IndexAny(line[:min(len(line), maxListLabel)], ":=")
	first, _ := utf8.DecodeRune(bytes.TrimSpace(line))
	if end < 0 || !isLetter(first) {
		return 0
	}
	_, afterName, _ := bytes.Cut(bytes.TrimSpace(line[:end]), []byte(" "))
	isOneName := len(bytes.Trim(afterName, "#"+digitChars)) == 0
	next := byteAt(line, skipSpaces(line, end+1))
	if !isOneName || !isOneOf(next, "-"+digitChars+openerChars) {
		return 0
	}
	return end + 1
}

// readLists reads each piece as a row. A few may be faulty, so that the refusal
// can name their case, but with many the text has another shape.
func (d *document) readLists(pieces []span) ([]list, error) {
	lists := make([]list, len(pieces))
	s := splitter{doc: d}
	bad := 0
	for i, piece := range pieces {
		l, err := s.readList(piece)
		if err != nil {
			return nil, err
		}
		if l.err != nil {
			bad++
		}
		if bad > min(maxBadLists, len(pieces)/2) {
			return nil, errOtherShape
		}
		lists[i] = l
	}
	return lists, nil
}

// readList keeps a fault of the list itself in the list. Its error is about the whole text.
func (s *splitter) readList(piece span) (list, error) {
	label := labelEnd(piece.of(s.doc.src))
	piece.start += label
	first := byteAt(bytes.TrimLeft(piece.of(s.doc.src), " \t\"`"), 0)
	l := list{start: piece.start, labelled: label > 0, bracketed: isOpener(first)}

	in, err := s.readRow(piece)
	const mostWithCounts = MaxCount + MaxCases + 2 // with the number of cases and a closing 0
	isProse := s.words > 0 || len(s.runs) > 1
	isAccountantsNegative := first == '(' && s.items == 1
	switch {
	case isPastLimit(err):
		return list{}, err
	case len(s.numbers) > mostWithCounts:
		return list{}, PastLimit(TooMany, MaxCount)
	case err != nil:
		l.numbers = make([]int64, s.items+s.words)
		l.err = err
	case isProse || isAccountantsNegative:
		return list{}, errOtherShape
	default:
		r := s.runs[0]
		l.numbers = in.Rows[0]
		l.cellSeparated = r.gaps[tightComma].used || r.gaps[cellMark].used
		l.endsInComma = r.commaAfter && r.gaps[looseComma].used && !l.bracketed
	}
	return l, nil
}

// casePerList makes a case of each list.
func (d *document) casePerList(lists []list) (Input, error) {
	in := Input{Rows: make([][]int64, len(lists)), starts: make([]int, len(lists))}
	for i, l := range lists {
		if l.err != nil {
			return Input{}, InCase(i+1, d.lineOf(l.start), l.err)
		}
		in.Rows[i], in.starts[i] = l.numbers, l.start
	}
	return in, nil
}
