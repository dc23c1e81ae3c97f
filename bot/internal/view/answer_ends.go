package view

import (
	"bytes"
	"slices"

	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// EndsAnswer says who wins a row. Given its table, it explains why.
func EndsAnswer(p *locale.Printer, read ends.Reading, answer ends.Answer, table *ends.Table) (discord.Message, error) {
	row := read.Numbers
	verdict := p.T("answer.wins_score", seated(p, answer.Winner), score(answer.Outcome))
	if isTie(answer.Outcome) {
		verdict = p.T("answer.wins_tie", score(answer.Outcome))
	}
	greedy := ends.Greedy(row)
	head := lines(bold(verdict), whatWasRead(p, read), p.T("answer.best_first", locale.Args{"Move": kind.EndName(p, row, answer.Line[0])}))
	tail := p.T("answer.greedy", locale.Args{"First": locale.Int(greedy[games.First]), "Second": locale.Int(greedy[games.Second])})

	var m discord.Message
	if table != nil {
		picture, err := intervalPicture(row, table, answer.Line)
		if err != nil {
			return m, err
		}
		m.Files = []discord.File{{Name: "table.png", Description: p.T("explain.alt"), Data: picture}}
		tail += "\n\n" + p.T("explain.how")
		if odd, even := ends.Alternating(row); len(row)%2 == 0 {
			tail += "\n" + p.T("explain.parity", locale.Args{"Odd": locale.Int(odd), "Even": locale.Int(even)})
		}
	}
	if len(row) <= kind.MaxPlayRow {
		m.Text = lines(head, p.T("answer.line"), endsLine(row, answer.Line), tail)
	}
	if m.Text == "" || !fits(m.Text) {
		m.Text = lines(head, p.T("answer.line_file"), tail)
		m.Files = append(m.Files, discord.File{Name: "line.txt", Data: lineFile(answer.Line)})
	}
	return m, nil
}

func whatWasRead(p *locale.Printer, read ends.Reading) string {
	row := read.Numbers
	var shown string
	if len(row) <= kind.MaxPlayRow {
		shown = kind.RowBlock(kind.Digits(row))
	} else {
		shown = lines(p.T("answer.count", locale.Args{"N": locale.Int(len(row))}),
			kind.RowBlock(slices.Concat(kind.Digits(row[:3]), []string{"…"}, kind.Digits(row[len(row)-3:]))))
	}
	return lines(shown, kind.ReadingNotes(p, read))
}

// endsLine draws each move as its end and its number.
func endsLine(row []int64, line []games.Move) string {
	items := make([]string, len(line))
	for i, m := range line {
		if m == ends.Left {
			items[i], row = "L "+locale.Int(row[0]), row[1:]
		} else {
			items[i], row = "R "+locale.Int(row[len(row)-1]), row[:len(row)-1]
		}
		items[i] += when(i < len(line)-1, ",")
	}
	return kind.Block(items, " ")
}

// lineFile has a letter for each move, which keeps a million of them far below
// any upload limit.
func lineFile(line []games.Move) []byte {
	const perLine = 100
	file := bytes.NewBuffer(make([]byte, 0, len(line)+len(line)/perLine+1))
	for moves := range slices.Chunk(line, perLine) {
		for _, m := range moves {
			file.WriteByte("LR"[m])
		}
		file.WriteByte('\n')
	}
	return file.Bytes()
}

// WithPlayIt adds the button that starts a game from a stored position.
func WithPlayIt(p *locale.Printer, m discord.Message, position match.ID) discord.Message {
	m.Buttons = [][]discord.Button{{newButton(p, button.ID{Action: button.PlayIt, Match: position}, discord.Primary)}}
	return m
}
