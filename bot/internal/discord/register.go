package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// entryPoint is the type of the command that launches an Activity.
const entryPoint = 4

func commandsPath(app, guild snowflake.ID) string {
	if guild == 0 {
		return "/applications/" + app.String() + "/commands"
	}
	return "/applications/" + app.String() + "/guilds/" + guild.String() + "/commands"
}

// Register replaces the application's commands: everywhere, or in one server
// if guild is set. Each translation is the same list, in the locale of its key.
func (c *Client) Register(ctx context.Context, app Application, guild snowflake.ID, commands []Command, translations map[string][]Command) error {
	var ours []json.RawMessage
	for i, command := range commands {
		wire := command.wire(int(discordgo.ChatApplicationCommand))
		for locale, translated := range translations {
			wire.translate(locale, translated[i].wire(0))
		}
		if guild == 0 {
			wire.Installs, wire.Contexts = command.availability(app)
		}
		raw, err := json.Marshal(wire)
		if err != nil {
			return err
		}
		ours = append(ours, raw)
	}
	path, doing := commandsPath(app.ID, guild), "registering the commands"
	if guild != 0 {
		doing += " in DISCORD_GUILD_ID, a server that the bot must be invited to first"
	}
	return c.retryUntilAnswered(ctx, doing, func() error {
		// Discord refuses a list that leaves out an Entry Point command.
		old, err := get[[]json.RawMessage](ctx, c, path+"?with_localizations=true")
		if IsTemporary(err) {
			return err
		}
		kept := slices.DeleteFunc(old, func(raw json.RawMessage) bool {
			var command struct{ Type int }
			return json.Unmarshal(raw, &command) != nil || command.Type != entryPoint
		})
		_, err = send(ctx, c, request{method: http.MethodPut, path: path, asBot: true}, slices.Concat(ours, kept), nil)
		return err
	})
}

// availability offers a user install only where it is on, or the whole list would fail.
func (c Command) availability(app Application) (installs, contexts []int) {
	if app.GuildInstalls() {
		installs = []int{guildInstall}
	}
	if app.UserInstalls() && (!c.NeedsMember || installs == nil) {
		installs = append(installs, userInstall)
	}
	switch {
	case c.GuildOnly:
		return installs, []int{int(InGuild)}
	case app.UserInstalls():
		return installs, []int{int(InGuild), int(InBotDM), int(InOtherDM)}
	default:
		return installs, []int{int(InGuild), int(InBotDM)}
	}
}

// Registered counts those of these commands that are registered in a server, or
// globally if guild is 0.
func (c *Client) Registered(ctx context.Context, app, guild snowflake.ID, commands []Command) (int, error) {
	type named struct{ Name string }
	found, err := get[[]named](ctx, c, commandsPath(app, guild))
	return len(slices.DeleteFunc(found, func(n named) bool {
		return !slices.ContainsFunc(commands, func(c Command) bool { return c.Name == n.Name })
	})), err
}

// Leftovers returns the servers that have some of these commands as their own.
// It looks only at the bot's first hundred: a server to try a bot in is an early one.
func (c *Client) Leftovers(ctx context.Context, app snowflake.ID, commands []Command) (guilds []snowflake.ID, err error) {
	all, err := get[[]wireGuild](ctx, c, "/users/@me/guilds?limit=100")
	for _, guild := range all {
		if n, err := c.Registered(ctx, app, guild.ID, commands); n > 0 {
			guilds = append(guilds, guild.ID)
		} else if IsTemporary(err) {
			return guilds, err
		}
	}
	return guilds, err
}

// Unregister removes all of the application's commands that are one server's own.
func (c *Client) Unregister(ctx context.Context, app, guild snowflake.ID) error {
	_, err := send(ctx, c, request{method: http.MethodPut, path: commandsPath(app, guild), asBot: true}, []struct{}{}, nil)
	return err
}
