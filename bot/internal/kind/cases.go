package kind

import (
	"bytes"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
)

// shownCases is how many of a text's cases a message has room for.
const shownCases = 5

// ErrExplainOne refuses to explain several cases at once.
var ErrExplainOne = locale.Refuse("refuse.explain_one")

// Cases is the answer to a text with several cases.
type Cases struct {
	Count int
	Notes string // on how the text was read
	// Verdict words one case, counting from 0, in a line.
	Verdict func(i int) string
	// Record gives the same as a CSV row, under Columns. Its cells must not need quoting.
	Record  func(i int) []string
	Columns []string
}

// Line is a case's verdict with its number.
func (c Cases) Line(p *locale.Printer, i int) string {
	return p.T("answer.case", locale.Args{"N": locale.Int(i + 1), "Verdict": c.Verdict(i)})
}

// Message shows the first few cases, and attaches them all if there are more. The
// file holds figures, not sentences, which keeps the longest below any upload limit.
func (c Cases) Message(p *locale.Printer) discord.Message {
	heading := discord.Bold(p.T("answer.cases", locale.Args{"N": locale.Int(c.Count)}))
	text := discord.Lines(heading, c.Notes)
	for i := range min(c.Count, shownCases) {
		text += "\n" + c.Line(p, i)
	}
	if c.Count <= shownCases {
		return discord.Message{Text: text}
	}

	return discord.Message{
		Text:  text + "\n" + p.T("answer.cases_file"),
		Files: []discord.File{{Name: "answers.csv", Data: c.csv()}},
	}
}

func (c Cases) csv() []byte {
	file := bytes.NewBufferString("case," + strings.Join(c.Columns, ",") + "\n")
	for i := range c.Count {
		file.WriteString(locale.Int(i+1) + "," + strings.Join(c.Record(i), ",") + "\n")
	}
	return file.Bytes()
}
