package view

import (
	"fmt"
	"strings"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Hour writes an hour of the day.
func Hour(hour int) string { return fmt.Sprintf("%02d:00", hour) }

// Schedule fills the placeholders of a message about the daily post.
func Schedule(channel snowflake.ID, hour int, zone puzzle.Zone, next time.Time) locale.Args {
	args := Moment(next)
	args["Channel"] = channelMention(channel)
	args["Hour"] = Hour(hour) + " " + "`" + zone.String() + "`"
	return args
}

// Settings shows a server's settings, given the words for each.
func Settings(p *locale.Printer, language string, zone puzzle.Zone, daily string) discord.Message {
	return discord.Message{Text: discord.Lines(
		"⚙️ "+discord.Bold(p.T("settings.heading")),
		p.T("settings.language", locale.Args{"Language": language}),
		p.T("settings.zone", locale.Args{"Zone": "`" + zone.String() + "`"}),
		daily,
		discord.Small(p.T("settings.channels")),
	)}
}

// Invitation is the daily post. It names some of those who solved the day before,
// and counts them all.
func Invitation(p *locale.Printer, k kind.Kind, day int, some []match.Entry, solvers int) discord.Message {
	names := make([]string, len(some))
	for i, e := range some {
		names[i] = discord.Join(" ", Listed(p, e.User, e.Name), discord.When(e.Lives > 0, hearts(e.Lives, match.PuzzleLives)))
	}
	list := locale.Args{"Names": strings.Join(names, p.T("invitation.comma"))}
	var yesterday string
	switch {
	case len(some) == 0 && solvers == 0:
		yesterday = p.T("invitation.nobody")
	case len(some) == 0:
		yesterday = p.T("invitation.unnamed", locale.Args{"N": locale.Int(solvers)})
	case solvers > len(some):
		yesterday = p.T("invitation.more", list, locale.Args{"N": locale.Int(solvers - len(some))})
	default:
		yesterday = p.T("invitation.solvers", list)
	}
	heading := discord.Join(" · ", "🧩 "+discord.Bold(p.T("daily.heading", date(day))), k.Title(p), tierName(p, day))
	return discord.Message{
		Text:    discord.Lines(heading, p.T("invitation.call"), yesterday),
		Buttons: dailyButton(p, day),
	}
}
