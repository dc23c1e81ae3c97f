package kind

import (
	"bytes"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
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
	// Record gives the same in figures, under Columns. None may need quoting.
	Record  func(i int) []string
	Columns []string
}

// Line is a case's verdict with its number.
func (c Cases) Line(p *locale.Printer, i int) string {
	return p.T("answer.case", locale.Args{"N": locale.Int(i + 1), "Verdict": c.Verdict(i)})
}

// Message shows the first few cases, and attaches them all if there are more.
// Figures keep the longest file below any upload limit, as sentences would not.
func (c Cases) Message(p *locale.Printer) (m discord.Message) {
	m.Text = markup.Lines(markup.Bold(p.T("answer.cases", locale.Args{"N": locale.Int(c.Count)})), c.Notes)
	for i := range min(c.Count, shownCases) {
		m.Text += "\n" + c.Line(p, i)
	}
	if c.Count <= shownCases {
		return m
	}
	file := bytes.NewBufferString("case," + strings.Join(c.Columns, ",") + "\n")
	for i := range c.Count {
		file.WriteString(locale.Int(i+1) + "," + strings.Join(c.Record(i), ",") + "\n")
	}
	m.Text += "\n" + p.T("answer.cases_file")
	m.Files = []discord.File{{Name: "answers.csv", Data: file.Bytes()}}
	return m
}
