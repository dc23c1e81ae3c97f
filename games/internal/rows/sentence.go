package rows

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sente-bot/sente/games"
)

// The search for names, dates and headings is slow, so it has limits.
const (
	maxSentence = 8 << 10 // bytes in a line
	maxSearched = 200     // lines
)

var (
	// neverNumbers are mentions, emojis, addresses, dates, an array's size or index, and a footnote's mark.
	neverNumbers = regexp.MustCompile(`<(?:[@#][!&]?|a?:\w+:)\d+>|https?://\S+|` + date.String() +
		`|(\pL\w*| )\[\d+\]|第\d+|\d+回目`)
	named = regexp.MustCompile(`(?i)(?:^|[^a-z])` + nameWords.pattern() + `[ .#]*\d+`)
	// glued is a word with digits in it, such as "Q1" or "2nd".
	glued = regexp.MustCompile(`\b([A-Za-z_]+\d+\w*|\d+(st|nd|rd|th)\b|\d+-[a-z]{3,})`)
	// aside is what else a caption may hold: a year, a time, an ordinal or a remark in brackets.
	aside = regexp.MustCompile(`\b(19|20)\d\d\b|\d\d?:\d\d|\d+` + ordinalWords.pattern() + `|\([^()]*\pL[^()]*\)`)
	// These find what stands next to a run. A dash or a question mark is punctuation, unless it has a cell to itself.
	emptyCellBefore = regexp.MustCompile(`(^|[,;\t])[,;][ "]*$`)
	wordBefore      = regexp.MustCompile(`([^ ,;\t]+ ?[,;\t]|[^ ,;\t]*[^ ,;\t-] |^- )[ "]*$`)
	wordAfter       = regexp.MustCompile(`^[ "]*([,;\t] ?[^ ,;\t]+| [^ ,;\t?-][^ ,;\t]*| -$)`)
	// cardsAfter is card letters and no other word, which have a value as the numbers before them do.
	cardsAfter = regexp.MustCompile(`^([ ,;\t]+[AJQK])+[.!?]*$`)
	// leadingUnit is a word or a sign, with any space before it. It ends where a Japanese particle begins.
	leadingUnit = regexp.MustCompile(`^[ \v]*([^\PL\p{Hiragana}]|[\p{Sc}%°])+`)
	run         = regexp.MustCompile(`\d([ ,;\t\v]+| and |と)[-+$]?\d`)
	oneWord     = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}]{1,3}|\pL\S*`)
	// amount is a number whose thin spaces or quotes hold it together, as in 9,"1,250",17.
	amount = regexp.MustCompile(`\b\d{1,3}(\v\d{3})+\b|"[^"\d]?\d+(,\d+|(,\d{3})+)"`)
	// paddedGroup is a group of thousands that no number would be written as, such as the 000 of 1,000.
	paddedGroup   = regexp.MustCompile(`^0\d\d\b`)
	spacedNumbers = regexp.MustCompile(`\d -?\d`)
	numberNext    = regexp.MustCompile(`^([ ,;\t\v]*|,? and |と)[-+$]?\d`)
)

// withoutNames overwrites with letters the digits that belong to names and dates. The result is as long as the text.
func withoutNames(text string) string {
	if len(text) > maxSentence {
		return text
	}
	masked := []byte(text)
	for _, pattern := range []*regexp.Regexp{neverNumbers, named, glued} {
		for _, found := range pattern.FindAllIndex(masked, -1) {
			before := strings.TrimRight(string(masked[:found[0]]), " ,;\t")
			followsNumber := pattern == glued && before != "" && isDigit(before[len(before)-1])
			if pattern != neverNumbers && (followsNumber || numberNext.Match(masked[found[1]:])) {
				continue // it may be one of the row
			}
			for i := found[0]; i < found[1]; i++ {
				if isDigit(masked[i]) {
					masked[i] = 'z'
				}
			}
		}
	}
	return string(masked)
}

// IsCaption reports whether a line can be a title, a header or a footer, and is not a number that has been spoiled.
func IsCaption(text string) bool {
	switch {
	case len(text) > maxSentence || hasRun(aside.ReplaceAllString(date.ReplaceAllString(text, ""), "")):
		return false
	case !hasDigit(text):
		return !numberWords.is(strings.Trim(text, dressing))
	default:
		return wordCount(text) >= 4 || NamesFigure(text) || hasOnlyNames(text)
	}
}

// hasOnlyNames recognises a text such as "Results 2024" or "Week 3", whose numbers may all be part of a title.
func hasOnlyNames(text string) bool { return !hasDigit(aside.ReplaceAllString(withoutNames(text), "")) }

// withNumbers returns those of the first lines whose digits are not all in names.
func withNumbers(lines []Line) []Line {
	return slices.DeleteFunc(lines[:min(len(lines), maxSearched)], func(l Line) bool { return !hasDigit(withoutNames(l.Text)) })
}

// readSentence reads one line: a run of numbers, with any words at its ends.
func readSentence(l Line, as games.As) ([]Reading, error) {
	masked := withoutNames(l.Text)
	if !hasDigit(masked) && strings.ContainsAny(l.Text, " []") && !strings.ContainsRune(l.Text, lost) {
		return nil, Refusal(NoNumbers, "", 0)
	}
	if !hasDigit(masked) {
		return nil, l.refuse(NotInteger)
	}
	start, end := findRun(masked)
	head, text, tail := l.Text[:start], l.Text[start:end], l.Text[end:]
	if err := cmp.Or(checkAmount(l), checkEnds(l, head, text, tail)); err != nil {
		return nil, err
	}

	var row list
	separator, err := row.addRun(l.with(text))
	if err != nil {
		return nil, err
	}
	s := series{numbers: row.numbers, mayCount: separator == " " || separator == "\t"}
	for _, words := range []string{head, tail} {
		if hasDigit(words) || strings.ContainsFunc(words, unicode.IsLetter) {
			s.left = append(s.left, l.with(strings.Trim(words, " ,;\t!?.:=")))
		}
	}
	if len(row.numbers) == 1 && s.left != nil {
		return nil, Refusal(NoNumbers, "", 0) // one number among words is no row
	}
	return s.readings("", as), nil
}

// findRun returns where the numbers of a line start and end, with whatever is joined to them.
func findRun(text string) (start, end int) {
	afterLabel := 0
	if colon := strings.IndexAny(text, ":="); colon > 0 {
		label, rest := text[:colon], text[colon+1:]
		isTime := isDigit(text[colon-1]) && strings.IndexAny(rest, digits) == 0
		if strings.ContainsFunc(label, unicode.IsLetter) && !hasRun(label) && hasDigit(rest) && !isTime {
			afterLabel = colon + 1
		}
	}
	isApart := func(r rune) bool { return strings.ContainsRune(" \t\v,;|:=!?\"'`*", r) || isWide(r) }
	start = afterLabel + strings.IndexAny(text[afterLabel:], digits)
	start = len(strings.TrimRightFunc(text[:start], func(r rune) bool { return !isApart(r) }))
	end = strings.LastIndexAny(text, digits) + 1
	end = len(text) - len(strings.TrimLeftFunc(text[end:], func(r rune) bool { return !isApart(r) }))

	// The last number has its unit if the first has one.
	unit := leadingUnit.FindString(strings.TrimLeft(text[start:end], digits+"-+.$"))
	if last := leadingUnit.FindString(text[end:]); unit != "" && strings.TrimSuffix(last, "s") == strings.TrimSuffix(unit, "s") {
		end += len(last)
	}
	return start, end
}

// checkEnds refuses what stands beside a run if it is a missing number, or changes the one next to it.
func checkEnds(l Line, head, text, tail string) error {
	head, tail = head[max(0, len(head)-maxCell):], tail[:min(len(tail), maxCell)]
	if emptyCellBefore.MatchString(head) || head == "\t" && strings.Contains(text, "\t") {
		return l.refuse(EmptyItem)
	}
	for _, found := range []string{wordBefore.FindString(head), wordAfter.FindString(tail)} {
		word := strings.Trim(found, " ,;\t\"")
		if IsPlaceholder(word) || numberWords.is(word) && strings.Contains(found, ",") {
			return l.with(word).refuse(faultOf(word))
		}
	}

	unit := leadingUnit.FindString(tail)
	sign, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(head))
	number := strings.TrimFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
	switch {
	case isScale(strings.TrimSpace(unit)):
		return l.with(text[strings.LastIndexAny(text, " ,;\t")+1:] + unit).refuse(NotInteger)
	case cardsAfter.MatchString(tail):
		return l.with(firstWord(tail)).refuse(NotInteger)
	case len(number) <= maxCell && thousands.MatchString(number) && (unit != "" || isUnitSign(sign) || number != text) &&
		(!strings.Contains(number, " ") || strings.ContainsFunc(unit+string(sign)+text, isUnitSign)):
		return l.with(number).refuse(Grouping) // one amount, such as 1,200 yen
	default:
		return nil
	}
}

// hasRun reports whether two numbers stand side by side, which are not part of a name or a date.
func hasRun(text string) bool {
	start := text[:min(len(text), maxSentence)]
	return hasDigit(start) && run.MatchString(start) && run.MatchString(withoutNames(start))
}

// separatorOf returns what parts the numbers of a run. A comma with no space after it
// is part of a number wherever something else does that.
func separatorOf(text string) string {
	for _, separator := range []string{";", "|", ", ", ",\t", "\t"} {
		if strings.Contains(text, separator) {
			return separator
		}
	}
	if strings.Contains(text, ",") && (!strings.Contains(text, " ") || !spacedNumbers.MatchString(text)) {
		return ","
	}
	return " "
}

// addRun reads numbers that have one separator, and perhaps "and" before the last few. It returns the separator.
func (l *list) addRun(piece Line) (string, error) {
	if err := checkAmount(piece); err != nil {
		return "", err
	}
	text := strings.TrimRight(strings.Trim(piece.Text, " \t\v|"), ",; ")
	for _, and := range conjunctions {
		text = strings.ReplaceAll(text, and, "\n")
	}
	text, joined, _ := strings.Cut(text, "\n")
	separator := separatorOf(strings.TrimRight(text, ", "))

	previous := ""
	l.numbers = slices.Grow(l.numbers, min(maxItems, strings.Count(text, separator)+1))
	for item := range items(strings.TrimRight(text, ", "), separator) {
		switch {
		case strings.Trim(item, dressing) == "":
			return "", piece.refuse(EmptyItem)
		case previous != "" && len(separator) == 1 && item[0] == '0' && previous[0] != '0' && paddedGroup.MatchString(item):
			return "", piece.with(previous + separator + item).refuse(Grouping)
		}
		if err := l.add(piece.with(item)); err != nil {
			return "", err
		}
		previous = item
	}
	for item := range strings.Lines(joined) {
		if err := l.add(piece.with(strings.TrimRight(item, ", \n"))); err != nil {
			return "", err
		}
	}
	return separator, nil
}

// items splits a run. Between spaces, an item is a number with the words after it.
func items(text, separator string) iter.Seq[string] {
	if separator != " " {
		return strings.SplitSeq(text, separator)
	}
	var items []string
	for word := range strings.FieldsSeq(text) {
		switch last := len(items) - 1; {
		case last == maxItems:
			return slices.Values(items)
		case last < 0 || hasDigit(word) && hasDigit(items[last]) || len(items[last]) > maxCell:
			items = append(items, word)
		default:
			items[last] += " " + word
		}
	}
	return slices.Values(items)
}

// wordCount counts the words that have letters. In a script without spaces, it takes three letters for a word.
func wordCount(text string) int {
	return len(oneWord.FindAllStringIndex(text[:min(len(text), maxSentence)], 8))
}

func checkAmount(l Line) error {
	if !strings.ContainsAny(l.Text, "\v\"") || !amount.MatchString(l.Text) {
		return nil
	}
	found := strings.Trim(amount.FindString(l.Text), `"`)
	return l.with(found).refuse(faultOf(found))
}
