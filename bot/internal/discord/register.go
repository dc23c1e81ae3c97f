package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
func (c *Client) Register(
	ctx context.Context, app Application, guild snowflake.ID, commands []Command, translations map[string][]Command,
) (CommandIDs, error) {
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
			return nil, err
		}
		ours = append(ours, raw)
	}

	doing := "registering the commands"
	if guild != 0 {
		doing += " in DISCORD_GUILD_ID, a server that the bot must be invited to first"
	}
	var ids CommandIDs
	err := c.retryUntilAnswered(ctx, doing, func() (err error) {
		ids, err = c.replaceCommands(ctx, commandsPath(app.ID, guild), ours)
		return err
	})
	return ids, err
}

// replaceCommands keeps any Entry Point command that is there, since Discord refuses a
// list that leaves one out.
func (c *Client) replaceCommands(ctx context.Context, path string, ours []json.RawMessage) (CommandIDs, error) {
	old, err := get[[]json.RawMessage](ctx, c, path+"?with_localizations=true")
	if IsTemporary(err) { // after any other failure, the PUT is still worth trying
		return nil, err
	}

	commands := slices.Clone(ours)
	for _, raw := range old {
		var command struct{ Type int }
		err := json.Unmarshal(raw, &command)
		if err == nil && command.Type == entryPoint {
			commands = append(commands, raw)
		}
	}

	body, err := json.Marshal(commands)
	if err != nil {
		return nil, err
	}
	answer, err := c.do(ctx, request{method: http.MethodPut, path: path, asBot: true,
		contentType: "application/json", body: body})
	if err != nil {
		return nil, err
	}
	var registered []registeredCommand
	_ = json.Unmarshal(answer, &registered) // the commands work without their IDs
	return commandIDs(registered), nil
}

// availability returns the installs and the contexts that offer a global command. It names
// a user install only if the application allows those, or Discord would refuse the whole list.
func (c Command) availability(app Application) (installs, contexts []int) {
	if app.GuildInstalls() {
		installs = []int{guildInstall}
	}
	// Every command must have some install, even if it is of no use there.
	offerToUsers := !c.NeedsMember || !app.GuildInstalls()
	if app.UserInstalls() && offerToUsers {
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

// Registered returns the commands that are registered in a server, or globally if guild is 0.
func (c *Client) Registered(ctx context.Context, app, guild snowflake.ID) (CommandIDs, error) {
	found, err := get[[]registeredCommand](ctx, c, commandsPath(app, guild))
	return commandIDs(found), err
}

// CountRegistered counts those of these commands that are registered in a server, or
// globally if guild is 0.
func (c *Client) CountRegistered(ctx context.Context, app, guild snowflake.ID, commands []Command) (int, error) {
	found, err := c.Registered(ctx, app, guild)
	if err != nil {
		return 0, err
	}

	count := 0
	for _, command := range commands {
		if _, isRegistered := found[command.Name]; isRegistered {
			count++
		}
	}
	return count, nil
}

// GuildsWithCommands returns the servers that have some of these commands as their own. It looks
// only at the bot's first hundred servers, since one that it was tried out in is an early one.
func (c *Client) GuildsWithCommands(
	ctx context.Context, app snowflake.ID, commands []Command,
) (guilds []snowflake.ID, err error) {
	all, err := c.FirstGuilds(ctx)
	if err != nil {
		return nil, err
	}

	for _, guild := range all {
		count, err := c.CountRegistered(ctx, app, guild.ID, commands)
		if IsTemporary(err) { // a server that refuses to list them is passed over
			return guilds, err
		}
		if count > 0 {
			guilds = append(guilds, guild.ID)
		}
	}
	return guilds, nil
}

// Unregister removes all of the application's commands that are one server's own.
func (c *Client) Unregister(ctx context.Context, app, guild snowflake.ID) error {
	_, err := send(ctx, c, request{method: http.MethodPut, path: commandsPath(app, guild), asBot: true}, []struct{}{}, nil)
	return err
}

// CommandIDs holds the ID of each registered command by its name, and again by the full
// name of each of its subcommands, as in "play ends".
type CommandIDs map[string]snowflake.ID

// A registeredCommand is one of those that Discord lists.
type registeredCommand struct {
	ID      snowflake.ID
	Name    string
	Options []wireOption
}

func commandIDs(commands []registeredCommand) CommandIDs {
	ids := CommandIDs{}
	for _, c := range commands {
		ids[c.Name] = c.ID
		for _, option := range c.Options {
			if option.Type == discordgo.ApplicationCommandOptionSubCommand {
				ids[c.Name+" "+option.Name] = c.ID
			}
		}
	}
	return ids
}

var codeSpan = regexp.MustCompile("`[^`]*`")

// Mention makes each command that a text has in a code span, such as `/play ends`,
// clickable. A command whose ID is unknown stays as it is.
func (ids CommandIDs) Mention(text string) string {
	return codeSpan.ReplaceAllStringFunc(text, ids.mentionSpan)
}

func (ids CommandIDs) mentionSpan(span string) string {
	typed, isCommand := strings.CutPrefix(strings.Trim(span, "`"), "/")
	if !isCommand {
		return span
	}

	words := strings.Fields(typed)
	for length := min(len(words), 2); length > 0; length-- { // with a subcommand, and then without
		name := strings.Join(words[:length], " ")
		if ids[name] == 0 {
			continue
		}
		mention := "</" + name + ":" + ids[name].String() + ">"
		if options := words[length:]; len(options) > 0 { // a mention cannot hold them
			mention += " `" + strings.Join(options, " ") + "`"
		}
		return mention
	}
	return span
}

// FirstGuilds returns the first hundred servers that the bot is in.
func (c *Client) FirstGuilds(ctx context.Context) ([]Subject, error) {
	return get[[]Subject](ctx, c, "/users/@me/guilds?limit="+strconv.Itoa(FirstGuildsLimit))
}

// FirstGuildsLimit is the most that [Client.FirstGuilds] returns.
const FirstGuildsLimit = 100
