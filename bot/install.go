package bot

import (
	"context"
	"errors"
	"fmt"

	"github.com/sente-bot/sente/bot/internal/command"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

const endpointSet = "the application has an Interactions Endpoint URL, so Discord sends every command there and none to Sente: " +
	"clear it on the General Information page at https://discord.com/developers/applications"

// An install is how the bot's commands reach people.
type install struct {
	app       discord.Application
	guild     snowflake.ID // the one server that has the commands, or 0 for all
	catalogue *locale.Catalogue
	kinds     kind.Set
}

func (i install) commands() []discord.Command {
	return command.Definitions(i.catalogue.English, i.kinds)
}

// duplicates says where each command shows twice, if anywhere, and returns the
// servers whose own copies are the ones to remove.
func (i install) duplicates(ctx context.Context, client *discord.Client) (problem string, guilds []snowflake.ID, err error) {
	if i.guild != 0 {
		global, err := client.Registered(ctx, i.app.ID, 0, i.commands())
		return markup.When(global > 0, "global commands exist too, so the server in DISCORD_GUILD_ID shows duplicates of them: "+
			"unset DISCORD_GUILD_ID, and then run `sente check --remove-duplicates`"), nil, err
	}
	guilds, err = client.Leftovers(ctx, i.app.ID, i.commands())
	return markup.When(guilds != nil, fmt.Sprintf("commands left over from DISCORD_GUILD_ID show as duplicates of the global ones in the servers %v: "+
		"run `sente check --remove-duplicates`", guilds)), guilds, err
}

// checkApplication comes before the gateway, so that a bot which could hear
// nothing spends no login.
func (b *bot) checkApplication(ctx context.Context) (err error) {
	switch b.install.app, err = b.client.AwaitApplication(ctx); {
	case errors.Is(err, discord.ErrBadToken):
		return discord.ErrBadToken
	case b.install.app.Endpoint != "":
		return badSetting(endpointSet)
	case err != nil && ctx.Err() == nil: // a proxy may not know the route
		b.log.Warn("going on without the application's settings, and so without user installs", "error", err)
	}
	return nil
}

func (b *bot) register(ctx context.Context, app snowflake.ID) error {
	i := b.install
	i.app.ID = app
	b.log.Info("add Sente to a server with this link", "invite", i.app.ServerLink())
	if i.app.UserInstalls() && i.guild == 0 {
		b.log.Info("add Sente to your own account with this link", "install", i.app.UserLink())
	}
	translations := map[string][]discord.Command{}
	for _, p := range i.catalogue.Translations {
		translations[p.Tag] = command.Definitions(p, i.kinds)
	}
	if err := b.client.Register(ctx, i.app, i.guild, i.commands(), translations); err != nil {
		return err
	}
	if problem, _, _ := i.duplicates(ctx, b.client); problem != "" {
		b.log.Warn(problem)
	}
	return nil
}
