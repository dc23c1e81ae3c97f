package command

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/view"
)

// helpFeature is /help.
type helpFeature struct{ *services }

func (f helpFeature) commands(p *locale.Printer) []command {
	return []command{slash("help", p.T("command.help"), alwaysPrivate(f.help))}
}

func (helpFeature) buttons() buttons { return nil }

func (f helpFeature) help(_ context.Context, r request) (discord.Reply, error) {
	help := view.Help(r.p, f.Kinds)
	if ids := f.App.Commands.Load(); ids != nil {
		help.Text = discord.FirstThatFits(ids.Mention(help.Text), help.Text) // an ID takes room, though nobody sees it
	}
	return f.withPolicyLink(r, private(help)), nil
}
