package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sente-bot/sente/bot/internal/command"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// EndpointProblem is what to tell an operator whose application has an endpoint.
const EndpointProblem = "the application has an Interactions Endpoint URL, " +
	"so Discord sends every command there and none to Sente: " +
	"clear it on the General Information page at https://discord.com/developers/applications"

// checkApplication fetches the application's settings. It comes before the gateway,
// so that a bot which would get no interactions uses up none of the day's logins.
func (b *Bot) checkApplication(ctx context.Context) error {
	app, err := b.Client.AwaitApplication(ctx)
	b.install.App = app
	b.appDetails.PrivacyPolicy = app.PrivacyPolicy

	switch {
	case errors.Is(err, discord.ErrBadToken):
		return discord.ErrBadToken
	case app.Endpoint != "":
		return BadSetting(EndpointProblem)
	case err != nil && ctx.Err() == nil: // a proxy may not know the route
		b.log.Warn("going on without the application's settings, and so without user installs", "error", err)
	case err == nil:
		return b.claimData(ctx, app.ID)
	}
	return nil
}

// claimData refuses a database that holds the data of another application. This one would be
// in none of that one's servers, so each would be marked as left, and its data purged.
func (b *Bot) claimData(ctx context.Context, app snowflake.ID) error {
	owner, err := b.Store.Application(ctx)
	if err != nil || owner == app {
		return err
	}

	if b.moveTo != app.String() && owner != 0 {
		return OtherApplication(app)
	}
	if b.moveTo != app.String() {
		if err := b.checkServers(ctx, app); err != nil {
			return err
		}
	}
	return b.Store.SetApplication(ctx, app)
}

// checkServers judges a database that has yet to name its application: the bot must be in
// most of the servers that it knows. One server in common may be where another bot is tested.
func (b *Bot) checkServers(ctx context.Context, app snowflake.ID) error {
	known, err := b.Store.Guilds(ctx)
	if err != nil || len(known) == 0 {
		return err
	}
	joined, err := b.Client.FirstGuilds(ctx)
	if err != nil {
		return fmt.Errorf("listing the bot's servers, "+
			"to check that the database is its own (MOVE_TO_APPLICATION=%s skips that): %w", app, err)
	}
	shared := slices.DeleteFunc(joined, func(guild discord.Subject) bool { return !slices.Contains(known, guild.ID) })
	if len(shared)*2 < min(len(known), discord.FirstGuildsLimit) {
		return OtherApplication(app)
	}
	return nil
}

// OtherApplication is the refusal of this application's token, for a database that is not its own.
func OtherApplication(app snowflake.ID) error {
	return BadSetting(fmt.Sprintf("the database holds the data of another application than that of DISCORD_TOKEN: "+
		"check the token and DATABASE_URL. To move the data to this application on purpose, start once with "+
		"MOVE_TO_APPLICATION=%s; each server then has 30 days to add it before that server's data is deleted", app))
}

// lookUpCommands learns the commands' IDs in a process that will not register them.
func (b *Bot) lookUpCommands(ctx context.Context) {
	if b.HasShardZero || b.install.App.ID == 0 {
		return
	}
	ids, err := b.Client.Registered(ctx, b.install.App.ID, b.install.Guild)
	if err != nil {
		b.log.Warn("the commands could not be listed, so those in /help are not clickable", "error", err)
		return
	}
	b.appDetails.Commands.Store(&ids)
}

// register logs the links that install the bot, and gives Discord its commands in every language.
func (b *Bot) register(ctx context.Context, app snowflake.ID) error {
	i := b.install
	i.App.ID = app // checkApplication may have failed to learn it
	b.log.Info("add Sente to a server with this link", "invite", i.App.ServerLink())
	if i.App.UserInstalls() && i.Guild == 0 {
		b.log.Info("add Sente to your own account with this link", "install", i.App.UserLink())
	}

	translations := map[string][]discord.Command{}
	for _, p := range i.Catalogue.Translations {
		translations[p.Tag] = command.Definitions(p, i.Kinds)
	}
	ids, err := b.Client.Register(ctx, i.App, i.Guild, i.Commands(), translations)
	if err != nil {
		return err
	}
	b.appDetails.Commands.Store(&ids)
	b.log.Info("the commands are registered")

	problem, _, _ := i.Duplicates(ctx, b.Client) // failing to look is no reason to stop
	if problem != "" {
		b.log.Warn(problem)
	}
	return nil
}
