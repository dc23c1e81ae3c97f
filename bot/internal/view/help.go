package view

import (
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
)

// Help gives the rules and the commands.
func Help(p *locale.Printer, kinds []kind.Kind) discord.Message {
	text := []string{p.T("help.intro")}
	for _, k := range kinds {
		text = append(text, bold(k.Title(p))+" · `/play "+k.Name()+"`\n"+k.About(p).Rules)
	}
	return discord.Message{Text: join("\n\n", append(text, p.T("help.commands"))...)}
}
