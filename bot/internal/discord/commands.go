package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// A Command is a slash command, a subcommand or a message command.
type Command struct {
	Name, Description string
	Options           []Option
	Subcommands       []Command
	// MenuLabel makes it a message command. In English it equals Name.
	MenuLabel     string
	GuildOnly     bool
	ForModerators bool
}

// An Option is one of a command's options. None is required.
type Option struct {
	Name, Description string
	Type              OptionType
	Min, Max          int // of an integer; 0 for no bound
	Choices           []Choice
}

// A Choice is one of the only values that an option takes.
type Choice struct{ Label, Value string }

// An OptionType is the type of an option's value.
type OptionType = discordgo.ApplicationCommandOptionType

// The option types.
const (
	TextOption = discordgo.ApplicationCommandOptionString
	IntOption  = discordgo.ApplicationCommandOptionInteger
	BoolOption = discordgo.ApplicationCommandOptionBoolean
	UserOption = discordgo.ApplicationCommandOptionUser
	FileOption = discordgo.ApplicationCommandOptionAttachment
)

// wireCommand is a command, an option or a choice. discordgo's type has no
// contexts, and sends nulls for what is unset.
type wireCommand struct {
	Type         int               `json:"type,omitempty"`
	Name         string            `json:"name"`
	Names        map[string]string `json:"name_localizations,omitempty"`
	Description  string            `json:"description,omitempty"`
	Descriptions map[string]string `json:"description_localizations,omitempty"`
	Options      []wireCommand     `json:"options,omitempty"`
	Choices      []wireCommand     `json:"choices,omitempty"`
	Value        json.RawMessage   `json:"value,omitempty"`
	Min          int               `json:"min_value,omitempty"`
	Max          int               `json:"max_value,omitempty"`
	Permissions  int64             `json:"default_member_permissions,string,omitempty"`
	Contexts     []int             `json:"contexts,omitempty"`
	Installs     []int             `json:"integration_types,omitempty"`
}

// wire returns c with its texts in one language, ready for translate.
func (c Command) wire(kind int) wireCommand {
	w := wireCommand{Type: kind, Name: c.Name, Description: c.Description}
	if c.MenuLabel != "" {
		return wireCommand{Type: int(discordgo.MessageApplicationCommand), Name: c.MenuLabel}
	}
	if c.ForModerators {
		w.Permissions = discordgo.PermissionManageMessages
	}
	for _, sub := range c.Subcommands {
		w.Options = append(w.Options, sub.wire(int(discordgo.ApplicationCommandOptionSubCommand)))
	}
	for _, o := range c.Options {
		option := wireCommand{Type: int(o.Type), Name: o.Name, Description: o.Description, Min: o.Min, Max: o.Max}
		for _, choice := range o.Choices {
			value := json.RawMessage(choice.Value)
			if o.Type == TextOption {
				value, _ = json.Marshal(choice.Value)
			}
			option.Choices = append(option.Choices, wireCommand{Name: choice.Label, Value: value})
		}
		w.Options = append(w.Options, option)
	}
	return w
}

// translate adds the texts of other, which is w in another language.
func (w *wireCommand) translate(locale string, other wireCommand) {
	add := func(texts *map[string]string, english, text string) {
		if text == english {
			return
		}
		if *texts == nil {
			*texts = map[string]string{}
		}
		(*texts)[locale] = text
	}
	add(&w.Names, w.Name, other.Name)
	add(&w.Descriptions, w.Description, other.Description)
	for i := range w.Options {
		w.Options[i].translate(locale, other.Options[i])
	}
	for i := range w.Choices {
		w.Choices[i].translate(locale, other.Choices[i])
	}
}

// Register replaces the application's commands: everywhere, or in one server
// if guild is set. Each translation is the same list, in the locale of its key.
func (c *Client) Register(ctx context.Context, app, guild snowflake.ID, commands []Command, translations map[string][]Command) error {
	const inGuild, inBotDM, guildInstall = 0, 1, 0
	wire := make([]wireCommand, len(commands))
	for i, command := range commands {
		wire[i] = command.wire(int(discordgo.ChatApplicationCommand))
		for locale, translated := range translations {
			wire[i].translate(locale, translated[i].wire(0))
		}
		if guild == 0 {
			wire[i].Installs, wire[i].Contexts = []int{guildInstall}, []int{inGuild, inBotDM}
			if command.GuildOnly {
				wire[i].Contexts = []int{inGuild}
			}
		}
	}
	global := "/applications/" + app.String() + "/commands"
	path, doing := global, "registering the commands"
	if guild != 0 {
		path = "/applications/" + app.String() + "/guilds/" + guild.String() + "/commands"
		doing += " in DISCORD_GUILD_ID, a server that the bot must be invited to first"
		if others, err := get[[]struct{}](ctx, c, global); err == nil && len(others) > 0 {
			c.Log.Warn("global commands exist too, so this server will show duplicates of them", "global", len(others))
		}
	}
	return c.insist(ctx, doing, func() error {
		_, err := send(ctx, c, request{method: http.MethodPut, path: path, asBot: true}, wire, nil)
		return err
	})
}

// InviteLink returns the link that adds the bot to a server. The permissions
// are needed only to edit a board when no interaction is at hand.
func InviteLink(app snowflake.ID) string {
	const permissions int64 = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages | discordgo.PermissionEmbedLinks |
		discordgo.PermissionAttachFiles | discordgo.PermissionSendMessagesInThreads
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", app, permissions)
}
