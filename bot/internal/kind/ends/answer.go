package ends

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// message says who wins a row, and if asked explains why. Whatever does not fit
// goes into a file.
func message(
	ctx context.Context, renderer kind.Renderer, read ends.Input, answer ends.Answer, explain bool,
) (m discord.Message, err error) {
	p, row := renderer.Printer, read.Rows[0]
	head := discord.Lines(discord.Bold(verdict(p, answer)), marginOf(p, answer),
		shown(renderer, row), Notes(p, read), bestFirst(p, row, answer))
	if len(row) <= maxPlayRow {
		m.Text = discord.Lines(head, p.T("answer.line"), endsLine(row, answer.Line), greedy(p, row, answer))
	}
	if m.Text == "" || !kind.Roomy(m.Text) {
		m.Text = discord.Lines(head, p.T("answer.line_file"), greedy(p, row, answer))
		m.Files = []discord.File{{Name: "line.txt", Data: lineFile(answer.Line)}}
	}
	if !explain {
		return m, nil
	}
	table, err := tableToExplain(ctx, row)
	if err != nil {
		return m, err
	}
	picture, err := intervalPicture(row, table, answer.Line)
	m.Files = append(m.Files, discord.File{Name: "table.png", Description: p.T("explain.alt"), Data: picture})
	return kind.Explained(p, m, p.T("explain.how")+"\n"+workedCell(p, row, table)), err
}

// Text is an answer for a terminal, whose lines are long and which has no files.
func Text(p *locale.Printer, read ends.Input) string {
	row, answer, id := read.Rows[0], solved(read.Rows[0]), "text.read"
	line := strings.TrimSpace(string(lineFile(answer.Line[:min(len(row), maxPlayRow)])))
	if len(row) > maxPlayRow {
		id, line = "text.read_long", p.T("text.line_long", locale.Args{"Line": line})
	}
	return discord.Lines(verdict(p, answer), marginOf(p, answer),
		p.T(id, number(int64(len(row))), locale.Args{"Row": strings.Join(abridged(row, maxPlayRow), ", ")}),
		Notes(p, read), bestFirst(p, row, answer), p.T("answer.perfect", locale.Args{"Line": line}), greedy(p, row, answer))
}

func shown(p kind.Renderer, row []int64) string {
	if len(row) > maxPlayRow {
		return p.T("answer.count", number(int64(len(row)))) + "\n" + rowText(abridged(row, maxPlayRow))
	}
	start, _ := ends.New(row) // it has been solved
	return p.PositionWithDigits(Kind{}.Draw(p.Printer, start, nil))
}

func verdict(p *locale.Printer, answer ends.Answer) string {
	if answer.Margin() == 0 {
		return p.T("answer.wins_tie", kind.Score(answer.Outcome))
	}
	return p.T("answer.wins_score", kind.Seat(p, answer.Winner), kind.Score(answer.Outcome))
}

func marginOf(p *locale.Printer, answer ends.Answer) string {
	return p.T("answer.margin", number(answer.Margin()))
}

// solved answers a row that has been read, and so is within every limit.
func solved(row []int64) ends.Answer {
	answer, _ := ends.Analyze(row)
	return answer
}

// Cases answers each of several rows.
func Cases(p *locale.Printer, read ends.Input) kind.Cases {
	return kind.Cases{
		Count: len(read.Rows), Notes: Notes(p, read), Columns: []string{"winner", "first", "second", "margin", "count", "line"},
		Verdict: func(i int) string {
			answer := solved(read.Rows[i])
			return discord.Join(" ", "`"+rowText(abridged(read.Rows[i], shownInCase))+"`",
				verdict(p, answer), marginOf(p, answer))
		},
		Record: func(i int) []string {
			a := solved(read.Rows[i])
			figures := digits([]int64{a.Totals[games.First], a.Totals[games.Second], a.Margin(), int64(len(a.Line))})
			return slices.Concat([]string{a.Winner.String()}, figures,
				[]string{strings.ReplaceAll(string(lineFile(a.Line)), "\n", "")})
		},
	}
}

func bestFirst(p *locale.Printer, row []int64, answer ends.Answer) string {
	return p.T("answer.best_first", locale.Args{"Move": endName(p, row, answer.Line[0])})
}

// greedy is worth saying only if it ends otherwise than perfect play does.
func greedy(p *locale.Printer, row []int64, answer ends.Answer) string {
	totals := ends.Greedy(row)
	if totals == answer.Totals {
		return ""
	}
	return p.T("answer.greedy", locale.Args{"First": locale.Int(totals[games.First]), "Second": locale.Int(totals[games.Second])})
}

// shownInCase is the longest row that stands whole among several cases.
const shownInCase = 8

func abridged(row []int64, whole int) []string {
	if len(row) <= whole {
		return digits(row)
	}
	return slices.Concat(digits(row[:3]), []string{"…"}, digits(row[len(row)-3:]))
}

// Notes says what was taken from a text, and what was left out.
func Notes(p *locale.Printer, read ends.Input) string {
	var notes []string
	if part := read.Table; part != (ends.Part{}) {
		notes = append(notes, p.T("answer.column", number(int64(part.Column)),
			locale.Args{"Label": discord.When(part.Label != "", " ("+locale.Quote(part.Label)+")")}))
	}
	switch row := read.Rows[0]; {
	case read.Counted && len(read.Rows) > 1:
		notes = append(notes, p.T("answer.counts"))
	case read.Counted:
		notes = append(notes, p.T("answer.counted", number(int64(len(row)))))
	}
	if read.Ignored != "" {
		notes = append(notes, p.T("answer.ignored", locale.Args{"Piece": locale.Quote(read.Ignored)}))
	}
	return strings.Join(notes, "\n")
}

// endsLine draws each move as its end and its number.
func endsLine(row []int64, line []games.Move) string {
	items := make([]string, len(line))
	for i, m := range line {
		var taken int64
		if m == ends.Left {
			taken, row = row[0], row[1:]
		} else {
			taken, row = row[len(row)-1], row[:len(row)-1]
		}
		items[i] = ends.Name(m) + " " + locale.Int(taken) + discord.When(i < len(line)-1, ",")
	}
	return discord.CodeBlock(items, " ")
}

// lineFile has a letter for each move, which keeps a million of them far below
// any upload limit.
func lineFile(line []games.Move) []byte {
	const perLine = 100
	file := bytes.NewBuffer(make([]byte, 0, len(line)+len(line)/perLine+1))
	for moves := range slices.Chunk(line, perLine) {
		for _, m := range moves {
			file.WriteString(ends.Name(m))
		}
		file.WriteByte('\n')
	}
	return file.Bytes()
}
