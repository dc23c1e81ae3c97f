package puzzle

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strconv"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
)

// ResultsCSV writes results, which are in their order, as a file for a spreadsheet. Times are UTC.
func ResultsCSV(results []Result) []byte {
	file := bytes.NewBufferString("\ufeff") // without this mark, Excel reads UTF-8 as a local encoding
	out := csv.NewWriter(file)
	out.UseCRLF = true
	_ = out.Write([]string{"place", "name", "mention", "result", "lives", "started_utc", "finished_utc"}) // a buffer cannot fail
	for i, r := range results {
		var place string
		if r.Result == match.Solved {
			place = strconv.Itoa(i + 1)
		}
		// A bare ID has more digits than a spreadsheet keeps, and a mention can be pasted into Discord.
		mention := "<@" + r.User.String() + ">"
		_ = out.Write([]string{place, asText(r.Name), mention, string(r.Result), strconv.Itoa(r.Lives), timestamp(r.Started), timestamp(r.Finished)})
	}
	out.Flush()
	return file.Bytes()
}

func timestamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.DateTime)
}

var (
	// notPlainText matches what a spreadsheet may take for a formula, a number, a date or
	// a truth value: anything that starts with no letter, and a few words.
	notPlainText = regexp.MustCompile(`(?i)^(\PL|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ /.-]?\d)`)
	// formulaAfterSeparator matches where a spreadsheet that splits at semicolons or tabs would start one.
	formulaAfterSeparator = regexp.MustCompile(`([;\t])([ "]*[=+@-])`)
)

// asText keeps a name from being worked out, by the apostrophe that marks a cell as text.
func asText(name string) string {
	name = formulaAfterSeparator.ReplaceAllString(name, "$1'$2")
	if notPlainText.MatchString(name) {
		return "'" + name
	}
	return name
}
