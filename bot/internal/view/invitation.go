package view

import (
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
)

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
		Buttons: [][]discord.Button{{newButton(p, ButtonID{Action: ButtonDaily}, discord.Primary)}},
	}
}
