package view

import (
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// WhichReading asks how to read a text, with a button for each way that fits the message.
func WhichReading(p *locale.Printer, question *games.Question, id match.ID) discord.Message {
	const perRow, most = 3, 15
	text := p.T("reading.which")
	var buttons []discord.Button
	for i, r := range question.Readings[:min(len(question.Readings), most)] {
		label := ReadingName(p, r.As)
		longer := discord.Lines(text, "- "+discord.Bold(label)+": "+Reading(p, r))
		if !discord.Fits(longer) {
			break
		}
		text = longer
		button := ButtonID{Action: ButtonReading, Match: id, Arg: uint16(i)}
		buttons = append(buttons, discord.Button{ID: button.String(), Label: label, Style: discord.Primary})
	}
	return discord.Message{Text: text, Buttons: slices.Collect(slices.Chunk(buttons, perRow))}
}

// ReadingName names a reading, as its button does.
func ReadingName(p *locale.Printer, as games.As) string {
	ids := map[games.As]string{
		games.AsPlain: "reading.plain", games.AsCounted: "reading.counted",
		games.AsCases: "reading.cases", games.AsNoCases: "reading.no_cases",
		games.AsLines: "reading.lines", games.AsNoTotal: "reading.no_total", games.AsNoHeader: "reading.no_header",
		games.AsNoWinner: "reading.no_winner",
	}
	var names []string
	for _, part := range as.Parts() {
		if column := part.Column(); column > 0 {
			names = append(names, p.T("reading.column", locale.Args{"N": locale.Int(column)}))
		} else {
			names = append(names, p.T(ids[part]))
		}
	}
	return strings.Join(names, " · ")
}

// Reading shows the first numbers of a reading, and what else tells it from the others.
func Reading(p *locale.Printer, r games.Reading) string {
	var numbers []string
	for _, n := range r.First {
		numbers = append(numbers, locale.Int(n))
	}
	if r.Count > len(r.First)+1 {
		numbers = append(numbers, "…")
	}
	if r.Count > len(r.First) {
		numbers = append(numbers, locale.Int(r.Last))
	}
	return discord.Join(" ", "`["+strings.Join(numbers, ", ")+"]`",
		discord.When(r.Label != "", "("+locale.Quote(r.Label)+")"),
		discord.When(r.Cases > 1, p.T("reading.first_of", locale.Args{"N": locale.Int(r.Cases)})))
}
