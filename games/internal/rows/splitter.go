package rows

import (
	"bytes"
	"slices"
	"strconv"
)

const (
	maxDepth = 32
	maxRuns  = 1000    // more than any prose holds; beyond it the text is a table
	longWord = 32      // so many bytes count as one word more
	maxWords = 100_000 // with brackets and symbols
)

// A splitter gathers a text's tokens into runs.
type splitter struct {
	lexer
	doc     *document
	begin   int     // of the piece being read
	numbers []int64 // of all runs, so that memory is in proportion however many there are
	runs    []*run
	open    *run  // the run being read
	last    token // the last one that was no separator

	items, words, lineWords, others int

	// What was seen since last.
	commas, bars      int
	bullet, emptyCell bool
	continued         bool // the line that ended was wrapped rather than finished
}

// readRow reads a piece of the document as one row.
func (s *splitter) readRow(piece span) (Input, error) {
	*s = splitter{lexer: lexer{src: s.doc.src[:piece.end], pos: piece.start, lineStart: piece.start, types: s.types},
		doc: s.doc, numbers: s.numbers, runs: s.runs[:0], begin: piece.start}
	if err := s.split(); err != nil {
		return Input{}, err
	}
	s.assignNumbers()
	return s.choose()
}

func (s *splitter) split() error {
	for {
		t := s.next()
		switch t.kind {
		case item:
			s.add(t)
			if s.items++; s.items > MaxCount+maxRuns {
				return PastLimit(TooMany, MaxCount)
			}
		case comma:
			s.commas++
			continue
		case bar:
			if s.src[t.start] == ';' && s.at(t.start-1) == ';' || s.bars > 0 && s.src[t.start] == '|' && s.at(t.start-1) == ' ' {
				s.emptyCell = true
			}
			s.bars++
			continue
		case bullet:
			s.bullet = true
			continue
		case newline:
			s.endLine()
			continue
		case tooLong:
			return s.doc.refuse(LongToken, span{t.start, t.end})
		default:
			if t.kind == opener && s.skipIndex(t) {
				continue
			}
			s.endRun(t)
			if s.depth > maxDepth {
				return PastLimit(TooDeep, maxDepth)
			}
			s.others++
			if t.kind == endOfText || len(s.runs) > maxRuns {
				return nil
			}
		}
		if s.others += (t.end - t.start) / longWord; s.others > maxWords {
			return PastLimit(TooMuchText, maxWords)
		}
		s.last, s.commas, s.bars = t, 0, 0
		s.bullet, s.emptyCell, s.continued = false, false, false
	}
}

func (s *splitter) endLine() {
	if s.open != nil && s.last.line == s.line-1 {
		s.continued = s.depth > 0 || s.commas == 1 && s.open.gaps[looseComma].used
	}
	// A number in a title does not run on into the column below it.
	if s.lineWords > 0 && !s.continued && s.open != nil {
		s.open.after, s.open = token{kind: newline, line: s.line - 1}, nil
	}
	if s.depth == 0 {
		s.commas = 0
	}
	s.lineWords, s.bars, s.emptyCell = 0, 0, false
}

// endRun ends the open run at a token that cannot be part of it.
func (s *splitter) endRun(t token) {
	if s.open != nil {
		s.open.after, s.open.commaAfter = t, s.commas > 0
		s.open = nil
	}
	weight := 0
	switch t.kind {
	case word:
		weight = 1
	case phrase:
		weight = 2
	}
	s.words += weight
	s.lineWords += weight
}

// skipIndex passes over the "[12]" with which R starts each line of a vector.
func (s *splitter) skipIndex(t token) bool {
	if s.depth != 1 || !s.startsLine(t.start) {
		return false
	}
	next := 1
	if s.open != nil {
		next += s.open.count
	}
	rest, ok := bytes.CutPrefix(s.src[t.start:], []byte("["+strconv.Itoa(next)+"] "))
	if rest = bytes.TrimLeft(rest, " "); !ok || len(rest) == 0 || !isDigit(rest[0]) && rest[0] != '-' {
		return false
	}
	s.pos, s.depth, s.continued = len(s.src)-len(rest), 0, true
	return true
}

func (s *splitter) add(t token) {
	r := s.open
	if r == nil {
		r = s.newRun()
		*r = run{
			span: span{start: t.start}, before: s.last, commaBefore: s.commas > 0, depth: s.depth,
			firstLine: t.line, leadWords: s.lineWords, wordsBefore: s.words, lines: 1, indent: s.commas + s.bars,
		}
		s.open = r
	} else {
		s.noteGap(r, t)
	}
	if s.fault != "" {
		r.fail(s.fault, span{t.start, t.end})
	}
	if s.bullet {
		r.bullets++
	}
	if n := len(s.numbers); n == cap(s.numbers) && n >= 1024 {
		// Size it from the density so far; append would copy it 25 times.
		guess := int(int64(n) * int64(len(s.doc.src)) / int64(t.end))
		s.numbers = append(make([]int64, 0, max(n*3/2, min(MaxCount+MaxCases+maxRuns, guess+guess/16))), s.numbers...)
	}
	s.numbers = append(s.numbers, s.value)
	r.count++
	r.end, r.lastLine = t.end, t.line
}

// assignNumbers gives each run its part of the numbers, once they have stopped growing.
func (s *splitter) assignNumbers() {
	rest := s.numbers[len(s.numbers)-s.items:]
	for _, r := range s.runs {
		r.numbers, rest = rest[:r.count:r.count], rest[r.count:]
	}
}

// newRun adds a run, and reuses one of an earlier piece if it can.
func (s *splitter) newRun() *run {
	n := len(s.runs)
	s.runs = slices.Grow(s.runs, 1)[:n+1]
	if s.runs[n] == nil {
		s.runs[n] = new(run)
	}
	return s.runs[n]
}

// lineAround returns what the piece has of the line that holds a position.
func (s *splitter) lineAround(pos int) span {
	pos = max(pos, s.begin)
	line := lineAround(s.src[s.begin:], pos-s.begin)
	return span{s.begin + line.start, s.begin + line.end}
}
