package rows

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

const (
	maxLists    = 3 * MaxCases // a case has a count, and its row may be wrapped
	maxBadLists = 8            // with more, the text is something else
	maxTitles   = 8            // lines above the first list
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
func (d *document) readCases(piece span) (reading, error) {
	pieces, titles, err := d.cutLists(piece)
	if err != nil {
		return reading{}, err
	}
	lists, used, err := d.readLists(pieces)
	if err != nil {
		return reading{}, err
	}
	// In one column, any number may happen to count those below it. Only the caller
	// can say that it does, and then no title may be a cell that lacks its number.
	titled := len(titles) > 0
	lacksNumber := func(title span) bool { return isPlaceholder(trimFiller(d.src, title).of(d.src)) }
	mayCountColumn := d.hasCounts && !slices.ContainsFunc(titles, lacksNumber)
	if !mayCountColumn && isOneColumn(lists, titled) {
		return reading{}, errOtherShape
	}

	in, err := d.readJudgeLayout(lists)
	if err != nil && isCasePerList(lists, titled) {
		in, err = d.casePerList(lists)
	}
	if err != nil {
		return reading{}, err
	}
	in.ledger = used
	for _, title := range titles {
		in.ledger.leaveOut(title)
	}
	if !titled {
		d.claimDimensions(&in, span{piece.start, pieces[0].start})
	}
	return in, nil
}

// isOneColumn reports whether the lists are bare lines of one cell each. Under a
// header, a faulty line is taken to be one cell however many words it has.
func isOneColumn(lists []list, titled bool) bool {
	return !slices.ContainsFunc(lists, func(l list) bool {
		isOneCell := len(l.numbers) <= 1 || titled && l.err != nil
		return l.bracketed || l.labelled || !isOneCell
	})
}

// cutLists cuts a piece into the members of a list of lists, or else into lines. It
// also returns the titles above the lines, or else the first remark among them.
func (d *document) cutLists(piece span) (pieces, titles []span, err error) {
	pieces, err = d.nestedLists(piece)
	if err != nil || len(pieces) > 1 {
		return pieces, nil, err
	}

	lines := 1 + bytes.Count(piece.of(d.src), []byte("\n"))
	pieces = make([]span, 0, min(lines, maxLists+1))
	skipped := 0
	for line := range filledLines(d.src, piece) {
		text := bytes.TrimLeft(line.of(d.src), " \t\"")
		isSkipped := isRemark(text) || len(pieces) == 0 && isTitle(text)
		if isSkipped {
			skipped++
		} else {
			pieces = append(pieces, line)
		}
		if isSkipped && (len(pieces) == 0 || skipped == 1) {
			titles = append(titles, line)
		}
		if len(titles) > maxTitles || skipped > MaxCases || len(pieces) > maxLists {
			return nil, nil, errOtherShape
		}
	}
	if len(pieces) < 2 {
		return nil, nil, errOtherShape
	}
	return pieces, titles, nil
}

// isRemark recognises a comment in code.
func isRemark(line []byte) bool {
	return bytes.HasPrefix(line, []byte("# ")) || bytes.HasPrefix(line, []byte("//"))
}

// isTitle recognises a line that starts with a word, and holds no list.
func isTitle(line []byte) bool {
	first, _ := utf8.DecodeRune(line)
	holdsList := labelEnd(line) > 0 || bytes.ContainsAny(line, "[{")
	return isLetter(first) && !holdsList
}

// readLists reads each piece as a row, and returns what they explain of the text. A
// few may be faulty, so that the refusal can name their case, but with many the text
// has another shape.
func (d *document) readLists(pieces []span) ([]list, ledger, error) {
	lists := make([]list, len(pieces))
	used := ledger{claims: make([]claim, 0, len(pieces))}
	s := splitter{doc: d}
	bad := 0
	for i, piece := range pieces {
		l, err := s.readList(piece, &used)
		if err != nil {
			return nil, ledger{}, err
		}
		if l.err != nil {
			bad++
		}
		if bad > min(maxBadLists, len(pieces)/2) {
			return nil, ledger{}, errOtherShape
		}
		// Any other number in a label stays unclaimed, so that the note names it.
		if label := (span{piece.start, l.start}); l.labelled && numbersCase(label.of(d.src), i) {
			used.claim(label, closed)
		}
		lists[i] = l
	}
	return lists, used, nil
}

// readList keeps a fault of the list itself in the list. Its error is about the whole text.
func (s *splitter) readList(piece span, used *ledger) (list, error) {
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
		if r.isLone() { // a count, or the end of a wrapped row, and so no column
			in.ledger.claims = append(in.ledger.claims[:0], claim{span{piece.start, r.end}, closed})
		}
		used.merge(in.ledger)
		l.numbers = in.rows[0]
		l.cellSeparated = r.gaps[tightComma].used || r.gaps[cellMark].used
		l.endsInComma = r.commaAfter && r.gaps[looseComma].used && !l.bracketed
	}
	return l, nil
}

// casePerList makes a case of each list.
func (d *document) casePerList(lists []list) (reading, error) {
	in := reading{rows: make([][]int64, len(lists)), starts: make([]int, len(lists))}
	for i, l := range lists {
		if l.err != nil {
			return reading{}, InCase(i+1, d.lineOf(l.start), l.err)
		}
		in.rows[i], in.starts[i] = l.numbers, l.start
	}
	return in, nil
}
