package view

import (
	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// challenge shows what is being agreed to, or how the challenge ended.
func challenge(renderer kind.Renderer, k kind.Kind, m match.Match) discord.Message {
	p, guest := renderer.Printer, m.Players[m.Host.Other()]
	facts := locale.Args{"Host": Player(p, m.Players[m.Host]), "Guest": Player(p, guest), "Game": k.Title(p)}
	heading := p.T("challenge.direct", facts)
	if guest == match.Nobody {
		heading = p.T("challenge.open", facts)
	}
	if m.Over() {
		return discord.Message{Text: markup.Lines(heading, p.T("challenge."+string(m.Ending), facts))}
	}
	first := p.T("challenge.guest_first")
	if m.Drawn {
		first = p.T("challenge.drawn")
	} else if m.Host == games.First {
		first = p.T("challenge.host_first", facts)
	}
	return discord.Message{
		Text: markup.Lines(
			"⚔️ "+heading, k.About(p).Summary, k.Describe(renderer, m.Plan),
			"- "+p.T("challenge.clock", seconds(m.Clock)), "- "+first, "- "+p.T("challenge."+string(m.Mode)),
			markup.Small(p.T("challenge.lapses", moment(m.Deadline))),
		),
		Buttons: [][]discord.Button{{
			newButton(p, button.On(m, button.Accept, 0), discord.Success),
			newButton(p, button.On(m, button.Decline, 0), discord.Plain),
		}},
	}
}

// Accepted notifies a challenger, which the edit that draws the board cannot.
func Accepted(p *locale.Printer, m match.Match) discord.Message {
	host := m.Players[m.Host]
	text := p.T("challenge.accepted", locale.Args{"Host": Player(p, host), "Guest": Player(p, m.Players[m.Host.Other()])})
	return discord.Message{Text: text, Pings: []snowflake.ID{host}}
}
