package rows

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sente-bot/sente/games"
)

const (
	opening, closing = "([{", ")]}"
	maxContext       = 40 // bytes beside a bracket that may say what it is
	maxGroups        = 10 * MaxCases
)

var (
	// These stand beside a list that is multiplied or added to, and before one that is an answer.
	operandBefore = regexp.MustCompile(`[\w)\]] ?[*+] ?$`)
	operandAfter  = regexp.MustCompile(`^ ?[*+] ?[\w(\[]`)
	resultBefore  = regexp.MustCompile(`(?i)(==|->|=>|→|\b` + resultWords.pattern() + `\b"?( is| was)?[ :=]*) *$`)
	// A lone number in brackets that follows prose is a footnote's mark, if there are other numbers to be the row.
	proseBefore = regexp.MustCompile(`[\pL\d.] $`)
	twoNumbers  = regexp.MustCompile(`\d\D+\d`)
	// numbering follows a notebook's "In [3]", the "[1]" that R prints, and the size in a type.
	numbering = regexp.MustCompile(`^(:|[A-Za-z]| +-?\d)`)
	callName  = regexp.MustCompile(`([\w>\]]*)(\(+|[\[{])$`)
	// strayRow is a run or a column outside the brackets, which could be the row itself.
	strayRow = regexp.MustCompile(`(?m)\d[ ,;\t]+-?\d+[ ,;\t]+-?\d|((^|[,;\t|]) *-?\d+[,;\t|]*\n.*){3}`)
)

// A group is a pair of brackets, or an open one.
type group struct {
	at            Line   // from the bracket to the end of its line
	before, after string // what stands beside it
	parts         []Line // its content, less that of any groups within it
	hasGroups     bool
}

// A standing is how surely a group is one of the cases. Only those of the highest standing are.
type standing int

const (
	notList   standing = iota
	makesList          // a size, an index or a call's arguments
	result
	roundList
	squareList
)

// readBrackets returns the bracketed lists as cases, or nothing if there are none. They have no other reading.
func readBrackets(lines []Line, as games.As) ([]Reading, error) {
	var scan scanner
	for _, l := range lines {
		if err := scan.line(l); err != nil {
			return nil, err
		}
	}
	if i := slices.IndexFunc(scan.open, func(g group) bool { return g.numbers() > 1 }); i >= 0 {
		return nil, scan.open[i].at.refuse(Unbalanced)
	}
	if scan.best == notList {
		return nil, nil
	}

	outside, lists := "", scan.lists[scan.best]
	for _, l := range scan.outside[:min(len(scan.outside), maxSearched)] {
		outside += l.Text[:min(len(l.Text), maxSentence)] + "\n"
	}
	isLone := len(lists) == 1 && lists[0].numbers() == 1
	isFootnote := isLone && proseBefore.MatchString(lists[0].before) && twoNumbers.MatchString(withoutNames(outside))
	switch stray := strayRow.FindString(outside); {
	case isFootnote, stray != "" && (scan.best < squareList || isLone):
		return nil, nil // the brackets are a remark beside the row
	case stray != "":
		return nil, Refusal(SeveralLists, stray, 0)
	case scan.best == makesList:
		return nil, lists[0].quote().refuse(NotRow)
	}

	found := Reading{as: as, left: withNumbers(scan.outside)}
	for _, g := range slices.Concat(scan.lists[result:scan.best]...) {
		found.left = append(found.left, g.quote())
	}
	for i, g := range lists {
		var row list
		for _, part := range g.parts {
			if _, err := row.addRun(part); err != nil {
				return nil, inCase(i, len(lists), err)
			}
		}
		found.Rows = append(found.Rows, row.numbers)
	}
	return []Reading{found}, nil
}

// A scanner finds the innermost groups of a text.
type scanner struct {
	open    []group
	outside []Line // the digits that are in no brackets
	lists   [squareList + 1][]group
	best    standing
	groups  int
}

func (s *scanner) line(l Line) error {
	if len(s.open) > 0 {
		l.Text, _, _ = strings.Cut(l.Text, "//") // comments
		l.Text, _, _ = strings.Cut(l.Text, "# ")
	}
	start := 0
	for i := 0; i < len(l.Text); i++ {
		bracket, before, depth := l.Text[i], l.Text[max(0, i-maxContext):i], len(s.open)
		switch {
		case isDigit(bracket) || strings.IndexByte(opening+closing, bracket) < 0:
			continue
		case s.groups > maxGroups:
			return PastLimit(TooMuchText, maxGroups)
		case bracket == '(' && isBox(before):
			i += max(0, strings.IndexByte(l.Text[i:min(i+maxCell, len(l.Text))], ')'))
			continue
		case strings.IndexByte(opening, bracket) >= 0:
			s.take(l.with(l.Text[start:i]))
			s.open = append(s.open, group{at: l.with(l.Text[i:]), before: before})
			s.groups++
		case depth > 0 && s.open[depth-1].closer() == bracket:
			s.take(l.with(l.Text[start:i]))
			if err := s.pop(l.Text[i+1 : min(i+maxContext, len(l.Text))]); err != nil {
				return err
			}
		case bracket != ')' && hasRun(before):
			return l.refuse(Unbalanced)
		default:
			continue // as in "1)" or a smiley
		}
		start = i + 1
	}
	s.take(l.with(l.Text[start:]))
	return nil
}

func (s *scanner) take(piece Line) {
	if last := len(s.open) - 1; last >= 0 && strings.Trim(piece.Text, " \t,") != "" {
		s.open[last].parts = append(s.open[last].parts, piece)
	} else if last < 0 && hasDigit(piece.Text) {
		s.outside = append(s.outside, piece)
	}
}

func (s *scanner) pop(after string) error {
	g := s.open[len(s.open)-1]
	g.after = after
	s.open = s.open[:len(s.open)-1]
	if len(s.open) > 0 {
		s.open[len(s.open)-1].hasGroups = true
	}
	standing := g.standing()
	switch {
	case g.hasGroups && g.closer() == ']' && g.numbers() > 0 && g.name() == "":
		return g.at.refuse(SeveralLists) // numbers and lists are mixed in it
	case g.parts == nil && !g.hasGroups && strings.HasSuffix(strings.TrimSpace(g.before), "],"):
		return g.quote().refuse(EmptyItem) // to skip it would renumber the cases
	case len(s.lists[standing]) == MaxCases:
		return PastLimit(TooManyCases, MaxCases)
	case standing != notList:
		s.lists[standing] = append(s.lists[standing], g)
		s.best = max(s.best, standing)
	}
	return nil
}

func (g group) closer() byte { return closing[strings.IndexByte(opening, g.at.Text[0])] }

// name returns that of the function or array that the group follows.
func (g group) name() string {
	return callName.FindStringSubmatch(g.before[max(0, len(g.before)-12):] + g.at.Text[:1])[1]
}

// standing says whether a closed group is a list, by what is in it and beside it.
func (g group) standing() standing {
	numbers, name, isRound := g.numbers(), g.name(), g.closer() == ')'
	switch {
	case g.hasGroups || numbers == 0 || numbers == 1 && (isRound && name == "" || numbering.MatchString(g.after)):
		return notList
	case strings.ContainsAny(g.before+g.after, "*+") &&
		(operandBefore.MatchString(g.before) || operandAfter.MatchString(g.after)),
		isRound && name != "" && numbers < 4 && !listWords.is(name),
		g.closer() == ']' && name != "" && numbers < 3 && name != "]" || numbers == 1 &&
			(name == "]" || g.parts[0].Text == "0" && strings.Contains(g.before, "= ")):
		return makesList
	case strings.ContainsFunc(g.before, func(r rune) bool { return r > '9' && r != '[' && r != ']' }) &&
		resultBefore.MatchString(g.before):
		return result
	case isRound:
		return roundList
	default:
		return squareList
	}
}

// numbers counts those among its first few items, or is 0 if they are mostly words, as in (3 rows) and [i32; 3].
func (g group) numbers() int {
	text := ""
	for _, part := range g.parts[:min(len(g.parts), 4)] {
		text += part.Text[:min(len(part.Text), 2*maxCell)] + " "
	}
	separators, numbers := ",;", 0
	if !strings.ContainsAny(text, separators) {
		separators = " \t"
	}
	items := strings.FieldsFunc(strings.TrimRight(text, " "), func(r rune) bool { return strings.ContainsRune(separators, r) })
	for _, item := range items {
		if parseCell(item).numeric || strings.IndexAny(strings.TrimSpace(item), digits) == 0 {
			numbers++
		}
	}
	if numbers*2 < len(items) || numbers*2 == len(items) && (g.closer() != ']' || !strings.Contains(text, ",")) {
		return 0
	}
	return numbers
}

// quote returns the group with any name before it, as far as its first line goes.
func (g group) quote() Line {
	text, _, _ := strings.Cut(g.at.Text, string(g.closer()))
	return g.at.with(g.before[strings.LastIndexAny(g.before, " ,=")+1:] + Excerpt(text) + string(g.closer()))
}
