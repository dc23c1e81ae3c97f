package rows

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/sente-bot/sente/games"
)

// maxSamples is more than any problem statement has.
const maxSamples = 1000

// A section is a heading, and what stands under it up to the next.
type section struct {
	kind          headingKind
	heading, body span
}

// sections cuts the text at its headings. What stands above the first is in none.
func (d *document) sections() []section {
	headings := findHeadings(d.src)
	sections := make([]section, len(headings))
	inAnswers := false // an output numbers its cases, as "Output", "Case 1:", "15" does
	for i, heading := range headings {
		s := section{kind: kindOfHeading(heading.of(d.src)), heading: heading, body: span{heading.end, len(d.src)}}
		if i+1 < len(headings) {
			s.body.end = headings[i+1].start
		}
		if s.kind != caseHeading {
			inAnswers = s.kind == outputHeading && trimFiller(d.src, s.body).isEmpty()
		} else if inAnswers {
			s.kind = outputHeading
		}
		sections[i] = s
	}
	return sections
}

var sampleStart = compileSampleStart()

// compileSampleStart matches the start of data, where the format of the input would
// be told in sentences.
func compileSampleStart() *regexp.Regexp {
	const (
		lead        = "^(?:\\s|```\\w*|Copy)*"
		name        = `[\pL_][\w\[\]]*`
		declaration = "`?(?:[\\w<>\\[\\]:]+ +){0,3}" + name + ` *:?= *(?:new +)?`
		maker       = `[\w.!<>]*`
	)
	forms := []string{
		`(?:` + name + `\s*[=:]\s*)?` + "[-+\\[({$*\"'`\\s]*" + `\d`, // 8 15 3, or nums = [8, 15, 3]
		declaration + maker + `[\[({]`,                               // int[] nums = {8, 15, 3}
		maker + `[\[({]+-?\d+,`,                                      // List.of(8, 15, 3)
		`[\[{](?:[\]}]|[^\]}\n]*,)`,                                  // a list that lacks its first number
	}
	return regexp.MustCompile(lead + `(?:` + strings.Join(forms, "|") + `)`)
}

// samplesAmong returns the bodies that hold input.
func (d *document) samplesAmong(sections []section) []span {
	var samples []span
	hasInputHeading := false
	for _, s := range sections {
		if s.kind != inputHeading && s.kind != caseHeading {
			continue
		}
		if sampleStart.Match(s.body.of(d.src)) {
			samples = append(samples, s.body)
			hasInputHeading = hasInputHeading || s.kind == inputHeading
		}
	}
	if len(samples) == 1 && !hasInputHeading {
		return nil // one "Example 1" is just a title
	}
	return samples
}

// readStatement reads a text that has samples, and explains its headings and outputs.
func (d *document) readStatement(sections []section, samples []span) (reading, error) {
	var explained []span
	for _, s := range sections {
		explained = append(explained, s.heading)
		if s.kind == outputHeading {
			explained = append(explained, s.body)
		}
	}

	var in reading
	var err error
	if len(samples) == 1 {
		in, err = d.readOnlySample(samples[0], explained)
	} else {
		in, err = d.readSamples(samples)
	}
	if err != nil {
		return reading{}, err
	}
	for _, at := range explained {
		in.ledger.claim(at, closed)
	}
	return in, nil
}

// readOnlySample prefers to read the whole text as one row, since the row may stand
// in a sentence above the sample.
func (d *document) readOnlySample(sample span, explained []span) (reading, error) {
	in, err := d.readRow(d.whole())
	if err != nil || in.start >= sample.end {
		return d.readSection(sample)
	}
	// The first omission shows that the output was left out. The rest of it needs no note.
	if omissions := in.ledger.omissions; len(omissions) > 0 {
		first := omissions[0]
		in.ledger.omissions = slices.DeleteFunc(omissions, func(o omission) bool {
			return o != first && slices.ContainsFunc(explained, func(at span) bool { return at.contains(o.end - 1) })
		})
	}
	return d.settleCounts(in, d.whole())
}

// readSamples returns the cases of several samples, in order.
func (d *document) readSamples(samples []span) (reading, error) {
	if len(samples) > maxSamples {
		return reading{}, PastLimit(TooManyCases, maxSamples)
	}
	var all reading
	var inDoubt []int // the rows whose first number may be their count
	for _, sample := range samples {
		in, err := d.readSection(sample)
		if e, ok := errors.AsType[*games.CaseError](err); ok {
			return reading{}, InCase(len(all.rows)+e.Case, 0, e.Err)
		}
		if err != nil {
			return reading{}, InCase(len(all.rows)+1, d.lineOf(sample.start), err)
		}
		if in.maybeCount && startsWithCount(in.rows[0]) {
			inDoubt = append(inDoubt, len(all.rows))
		}
		all.rows = append(all.rows, in.rows...)
		all.counted = all.counted || in.counted
		in.mentionTableLabel()
		all.ledger.merge(in.ledger)
	}

	// The samples of one problem share a layout, so they settle each other's doubts.
	if all.counted || len(inDoubt) == len(samples) {
		all.counted = true
		for _, i := range inDoubt {
			all.rows[i] = all.rows[i][1:]
		}
	}
	return all, nil
}
