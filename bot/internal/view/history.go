package view

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// History lists a player's finished games, the latest first, each with its Review.
func History(p *locale.Printer, kinds kind.Set, player snowflake.ID, played []match.Match) discord.Message {
	const buttonsPerRow = 4
	lines := []string{discord.Bold(p.T("history.heading"))}
	var buttons []discord.Button
	for _, m := range played {
		k, err := kinds.Named(m.Kind)
		if err != nil || m.Damaged() {
			continue
		}

		number := locale.Int(len(buttons) + 1)
		lines = append(lines, number+". "+heading(p, k, m), discord.Small(historyResult(p, k, m, player)))

		review := newButton(p, ButtonOn(m, ButtonReview, 0), discord.Plain)
		review.Label += " " + number
		buttons = append(buttons, review)
	}

	if len(buttons) == 0 {
		return Notice(p, "history.empty")
	}
	return discord.Message{
		Text:    discord.Lines(lines...),
		Buttons: slices.Collect(slices.Chunk(buttons, buttonsPerRow)),
	}
}

// historyResult says how a game ended for one of its players, and when.
func historyResult(p *locale.Printer, k kind.Kind, m match.Match, player snowflake.ID) string {
	seat, _ := m.SeatOf(player)
	opponent := named(p, m.Players[seat.Other()])

	var result string
	switch {
	case m.Status == match.Closed:
		result = p.T("history.unfinished", opponent)
	case m.Winner == seat:
		result = p.T("history.won", opponent)
	default:
		result = p.T("history.lost", opponent)
	}

	var points string
	if end := k.Draw(p, m.StateAt(0), m.Moves); end.Scored {
		points = locale.Int(end.Totals[seat]) + " : " + locale.Int(end.Totals[seat.Other()])
	}
	return discord.Join(" · ", result, points, Moment(m.Updated)["When"])
}
