package rows

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

const (
	openers = "[({"

	maxLists    = 3 * MaxCases // a case has a count, and its row may be wrapped
	maxBadLists = 8            // with more, the text is something else
	maxLabel    = 40
)

// A list is a line, or a pair of brackets, that has been read as a row.
type list struct {
	numbers             []int64 // zeros, if err is set
	err                 error
	start               int
	bracketed, labelled bool
	cellSeparated       bool // its separators are a spreadsheet's
	endsInComma         bool // it ends in a comma, as a wrapped line does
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
	if err != nil && !isOneALine(lists, title.end > 0) {
		return Input{}, err
	}
	if err != nil {
		if in, err = d.casePerList(lists); err != nil {
			return Input{}, err
		}
	}
	in.Ignored = d.quote(title)
	return in, nil
}

// cutLists cuts a piece into the members of a list of lists, or else into lines.
// It also returns the first title or remark that it passed over.
func (d *document) cutLists(piece span) (pieces []span, title span, err error) {
	if pieces, err = d.nestedLists(piece); err != nil || len(pieces) > 1 {
		return pieces, span{}, err
	}
	pieces = make([]span, 0, min(maxLists, bytes.Count(d.src[piece.start:piece.end], []byte("\n")))+1)
	skipped := 0
	for line := range filledLines(d.src, piece) {
		text := bytes.TrimLeft(d.src[line.start:line.end], " \t\"")
		first, _ := utf8.DecodeRune(text)
		remark := bytes.HasPrefix(text, []byte("# ")) || bytes.HasPrefix(text, []byte("//"))
		isTitle := len(pieces) == 0 && isLetter(first) && labelEnd(text) == 0 && !bytes.ContainsAny(text, "[{")
		if !remark && !isTitle {
			pieces = append(pieces, line)
		} else if skipped++; skipped == 1 {
			title = line
		}
		if skipped > MaxCases || len(pieces) == 0 && skipped > maxBadLists {
			return nil, span{}, errOtherShape
		}
		if len(pieces) > maxLists {
			return nil, span{}, errOtherShape
		}
	}
	if len(pieces) < 2 {
		return nil, span{}, errOtherShape
	}
	return pieces, title, nil
}

// labelEnd returns the length of a leading "nums =" or "Case 2:" that numbers follow.
func labelEnd(line []byte) int {
	end := bytes.IndexAny(line[:min(len(line), maxLabel)], ":=")
	first, _ := utf8.DecodeRune(bytes.TrimSpace(line))
	if end < 0 || !isLetter(first) {
		return 0
	}
	if _, number, _ := bytes.Cut(bytes.TrimSpace(line[:end]), []byte(" ")); len(bytes.Trim(number, "#0123456789")) > 0 {
		return 0
	}
	if next := byteAt(line, skipSpaces(line, end+1)); !isDigit(next) && next != '-' && strings.IndexByte(openers, next) < 0 {
		return 0
	}
	return end + 1
}

func (d *document) readLists(pieces []span) ([]list, error) {
	lists := make([]list, len(pieces))
	s := splitter{doc: d}
	bad := 0
	for i, piece := range pieces {
		label := labelEnd(d.src[piece.start:piece.end])
		piece.start += label
		first := byteAt(d.src, piece.start+len(d.src[piece.start:piece.end])-len(bytes.TrimLeft(d.src[piece.start:piece.end], " \t\"`")))
		l := list{start: piece.start, labelled: label > 0, bracketed: strings.IndexByte(openers, first) >= 0}
		in, err := s.readRow(piece)
		switch {
		case isPastLimit(err):
			return nil, err
		case len(s.numbers) > MaxCount+MaxCases+2:
			return nil, PastLimit(TooMany, MaxCount)
		case err == nil && (s.words > 0 || len(s.runs) > 1 || first == '(' && s.items == 1):
			return nil, errOtherShape // prose, or an accountant's negative number
		case err == nil:
			r := s.runs[0]
			l.numbers, l.cellSeparated = in.Rows[0], r.gaps[tightComma].used || r.gaps[column].used
			l.endsInComma = r.commaAfter && r.gaps[looseComma].used && !l.bracketed
		default:
			if bad++; bad > min(maxBadLists, len(pieces)/2) {
				return nil, errOtherShape
			}
			l.numbers, l.err = make([]int64, s.items+s.words), err
		}
		lists[i] = l
	}
	return lists, nil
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
