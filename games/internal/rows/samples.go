package rows

import (
	"regexp"
	"slices"
	"strings"
)

// maxStatement is more lines than any problem statement has. Beyond it a text is data, and has no headings.
const maxStatement = 20_000

const (
	markdown      = `[#>*_ \t]*`
	headingNumber = `(?: *#?\d{1,6})?`
)

var (
	headingName = `(?:` + sampleWords.pattern() + ` *)?` + slices.Concat(inputWords, outputWords).pattern() +
		`(?: *` + slices.Concat(sampleWords, formatWords).pattern() + `)?` + headingNumber + `(?: \(file [\w.]+\))?`
	heading = regexp.MustCompile(`(?i)^` + markdown + `(?:` +
		`[\[<"] ?` + headingName + ` ?[\]>"][*_]*(?::|[,;\t]*$)|` +
		headingName + `[*_ ]*` + buttonWords.pattern() + `? *(?::[*_]*|[,;\t]*$))`)
	// innerHeading finds one where a paste has lost its line breaks.
	innerHeading = regexp.MustCompile(`(?i)([\d\]!.,)]|true|false) +(` + headingName + `:)`)
	caseHeading  = regexp.MustCompile(`(?i)^` + markdown + `\[?` + caseWords.pattern() + ` *#?\d{1,6}[\]*_ ]*(?:[:.][*_]*|$)`)
)

// A section is what stands under a heading.
type section struct {
	heading string
	isInput bool // it is, or is a case of, an input
	isOther bool // it is an output, or describes a format
	lines   []Line
}

// isDescription recognises the sentences that say what an input will hold.
func (s section) isDescription() bool {
	return !sampleWords.in(s.heading) && len(s.lines) > 0 && wordCount(s.lines[0].Text) >= 6 &&
		!strings.Contains(s.lines[0].Text, " = ")
}

// Samples returns the lines under each input heading, or else of each case, or else all of
// them. It also returns the numbers under output headings.
func Samples(lines []Line) (samples [][]Line, left []Line) {
	if len(lines) > maxStatement {
		return [][]Line{lines}, nil
	}
	sections := splitSections(lines)
	for _, isSample := range []func(section) bool{
		func(s section) bool { return s.isInput && !s.isDescription() },
		func(s section) bool { return s.heading != "" && !s.isOther && !s.isInput },
		func(s section) bool { return !s.isOther },
	} {
		left = nil
		for _, s := range sections {
			if isSample(s) && slices.ContainsFunc(s.lines, func(l Line) bool { return hasDigit(l.Text) }) {
				samples = append(samples, s.lines)
			} else {
				left = append(left, s.lines...)
			}
		}
		if samples != nil {
			return samples, withNumbers(left)
		}
	}
	return [][]Line{lines}, nil
}

func splitSections(lines []Line) []section {
	sections := []section{{}}
	for _, l := range lines {
		if next, ok := sections[len(sections)-1].next(l.Text); ok {
			sections = append(sections, next)
			l.Text = strings.TrimSpace(l.Text[len(next.heading):])
		}
		if current := &sections[len(sections)-1]; l.Text != "" {
			current.lines = append(current.lines, l)
		}
	}
	return sections
}

// next returns the section that a line begins, if it begins one.
func (s section) next(text string) (section, bool) {
	start := text[:min(len(text), maxSentence)]
	if found := heading.FindString(start); found != "" {
		isInput := slices.ContainsFunc(inputWords,
			func(word string) bool { return strings.Contains(strings.ToLower(found), word) })
		isInput = isInput && !formatWords.in(found)
		return section{heading: found, isInput: isInput, isOther: !isInput}, true
	}
	// "Test 1: 80" is a label and its number.
	found := caseHeading.FindString(start)
	isCase := found != "" && (found == text || hasRun(start[len(found):]))
	return section{heading: found, isInput: s.isInput, isOther: s.isOther}, isCase
}
