package view

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// History lists a player's finished games, the latest first, each with its Review.
func History(p *locale.Printer, kinds kind.Set, player snowflake.ID, played []match.Match) discord.Message {
	var text []string
	var buttons []discord.Button
	for _, m := range played {
		k, err := kinds.Named(m.Kind)
		if err != nil || m.Damaged() {
			continue
		}
		seat, _ := m.SeatOf(player)
		id := "history.lost"
		if m.Status == match.Closed {
			id = "history.unfinished"
		} else if m.Winner == seat {
			id = "history.won"
		}
		d, number := k.Draw(p, m.StateAt(0), m.Moves), locale.Int(len(buttons)+1)
		text = append(text, number+". "+heading(p, k, m), markup.Small(markup.Join(" · ",
			p.T(id, named(p, m.Players[seat.Other()])),
			markup.When(d.Scored, locale.Int(d.Totals[seat])+" : "+locale.Int(d.Totals[seat.Other()])), moment(m.Updated)["When"])))
		review := newButton(p, button.On(m, button.Review, 0), discord.Plain)
		review.Label += " " + number
		buttons = append(buttons, review)
	}
	if buttons == nil {
		return Notice(p, "stats.empty")
	}
	return discord.Message{Text: markup.Lines(markup.Bold(p.T("history.heading")), markup.Lines(text...)), Buttons: slices.Collect(slices.Chunk(buttons, 4))}
}
