package view

import (
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// challenge shows what is being agreed to, or how the challenge ended.
func challenge(renderer kind.Renderer, k kind.Kind, m match.Match) discord.Message {
	p := renderer.Printer
	guest := m.Guest()
	facts := locale.Args{"Host": Player(p, m.Players[m.Host]), "Guest": Player(p, guest), "Game": k.Title(p)}

	heading := p.T("challenge.direct", facts)
	if guest == match.Nobody {
		heading = p.T("challenge.open", facts)
	}
	if m.Over() {
		return discord.Message{Text: discord.Lines(heading, challengeEnding(p, m.Ending, facts))}
	}

	var whoStarts string
	switch {
	case m.Drawn:
		whoStarts = p.T("challenge.drawn")
	case m.Host == games.First:
		whoStarts = p.T("challenge.host_first", facts)
	default:
		whoStarts = p.T("challenge.guest_first")
	}

	clock := p.T("challenge.clock", seconds(m.Clock))
	if m.IsSlow() {
		clock = p.T("challenge.slow")
	}

	stakes := p.T("challenge.casual")
	if m.Counts(match.ForRating) {
		stakes = p.T("challenge.rated")
	}

	return discord.Message{
		Text: discord.Lines(
			"⚔️ "+heading,
			k.About(p).Summary,
			k.Describe(renderer, m.Plan),
			"- "+clock,
			"- "+whoStarts,
			"- "+stakes,
			discord.Small(p.T("challenge.lapses", Moment(m.Deadline))),
		),
		Buttons: [][]discord.Button{{
			newButton(p, ButtonOn(m, ButtonAccept, 0), discord.Success),
			newButton(p, ButtonOn(m, ButtonDecline, 0), discord.Plain),
		}},
	}
}

// challengeEnding says why a challenge never became a game.
func challengeEnding(p *locale.Printer, ending match.Ending, facts locale.Args) string {
	switch ending {
	case match.Lapsed:
		return p.T("challenge.lapsed", facts)
	case match.Declined:
		return p.T("challenge.declined", facts)
	case match.Withdrawn:
		return p.T("challenge.withdrawn", facts)
	case match.Unseen:
		return p.T("challenge.unseen", facts)
	default: // only a game that has begun ends in any other way
		return ""
	}
}

// Accepted pings a challenger. It is a message of its own, since the edit that draws
// the board notifies nobody.
func Accepted(p *locale.Printer, m match.Match) discord.Message {
	host := m.Players[m.Host]
	text := p.T("challenge.accepted", locale.Args{"Host": Player(p, host), "Guest": Player(p, m.Guest())})
	return discord.Message{Text: text, Pings: []snowflake.ID{host}}
}
