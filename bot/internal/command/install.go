package command

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// AppDetails holds what Discord tells the bot about its own application.
type AppDetails struct {
	PrivacyPolicy string // its address, if any; it is set before the gateway opens
	// Commands is nil until they are registered, and interactions may come first.
	Commands atomic.Pointer[discord.CommandIDs]
}

// An Install is the application on Discord, and the commands that it should have.
type Install struct {
	App       discord.Application
	Guild     snowflake.ID // the one server that has the commands, or 0 for all
	Catalogue *locale.Catalogue
	Kinds     kind.Set
}

// Commands lists them in English.
func (i Install) Commands() []discord.Command {
	return Definitions(i.Catalogue.English, i.Kinds)
}

// Duplicates describes the problem if commands show twice, once globally and once
// as a server's own. It also returns the servers whose own copies should be removed.
func (i Install) Duplicates(ctx context.Context, client *discord.Client) (problem string, guilds []snowflake.ID, err error) {
	if i.Guild != 0 {
		global, err := client.CountRegistered(ctx, i.App.ID, 0, i.Commands())
		if global > 0 {
			problem = "global commands exist too, so the server in DISCORD_GUILD_ID shows duplicates of them: " +
				"unset DISCORD_GUILD_ID, and then run `sente check --remove-duplicates`"
		}
		return problem, nil, err
	}

	guilds, err = client.GuildsWithCommands(ctx, i.App.ID, i.Commands())
	if guilds != nil {
		problem = fmt.Sprintf("commands left over from DISCORD_GUILD_ID show as duplicates "+
			"of the global ones in the servers %v: "+
			"run `sente check --remove-duplicates`", guilds)
	}
	return problem, guilds, err
}
