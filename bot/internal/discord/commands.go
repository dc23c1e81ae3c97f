package discord

import (
	"encoding/json"

	"github.com/bwmarrin/discordgo"
)

// A Command is a slash command, a subcommand or a message command.
type Command struct {
	Name, Description string
	Options           []Option
	Subcommands       []Command
	// MenuLabel makes it a message command. In English it equals Name.
	MenuLabel     string
	GuildOnly     bool
	NeedsMember   bool // it needs the bot in the server, so a user install does not get it
	ForModerators bool // by default, shown only to those who may manage messages
	ForManagers   bool // by default, shown only to those who may manage the server
}

// An Option is one of a command's options. None is required.
type Option struct {
	Name, Description string
	Type              OptionType
	Min, Max          int // of an integer; 0 for no bound
	Choices           []Choice
	Suggests          bool // the bot offers values as it is typed
}

// A Choice is one of the only values that an option takes.
type Choice struct{ Label, Value string }

// An OptionType is the type of an option's value.
type OptionType = discordgo.ApplicationCommandOptionType

// The option types.
const (
	TextOption    = discordgo.ApplicationCommandOptionString
	IntOption     = discordgo.ApplicationCommandOptionInteger
	BoolOption    = discordgo.ApplicationCommandOptionBoolean
	UserOption    = discordgo.ApplicationCommandOptionUser
	ChannelOption = discordgo.ApplicationCommandOptionChannel // one of text or announcements
	FileOption    = discordgo.ApplicationCommandOptionAttachment
)

// wireCommand is a command, an option or a choice. discordgo's type has no
// contexts, and sends nulls for what is unset.
type wireCommand struct {
	Type         int                     `json:"type,omitempty"`
	Name         string                  `json:"name"`
	Names        map[string]string       `json:"name_localizations,omitempty"`
	Description  string                  `json:"description,omitempty"`
	Descriptions map[string]string       `json:"description_localizations,omitempty"`
	Options      []wireCommand           `json:"options,omitempty"`
	Choices      []wireCommand           `json:"choices,omitempty"`
	Value        json.RawMessage         `json:"value,omitempty"`
	Min          int                     `json:"min_value,omitempty"`
	Max          int                     `json:"max_value,omitempty"`
	Autocomplete bool                    `json:"autocomplete,omitempty"`
	ChannelTypes []discordgo.ChannelType `json:"channel_types,omitempty"`
	Permissions  int64                   `json:"default_member_permissions,string,omitempty"`
	Contexts     []int                   `json:"contexts,omitempty"`
	Installs     []int                   `json:"integration_types,omitempty"`
}

// wire returns c as Discord takes it, with its texts in one language. wireType says
// whether it is a slash command or a subcommand.
func (c Command) wire(wireType int) wireCommand {
	if c.MenuLabel != "" {
		return wireCommand{Type: int(discordgo.MessageApplicationCommand), Name: c.MenuLabel}
	}

	w := wireCommand{Type: wireType, Name: c.Name, Description: c.Description}
	if c.ForModerators {
		w.Permissions = discordgo.PermissionManageMessages
	}
	if c.ForManagers {
		w.Permissions = discordgo.PermissionManageServer
	}
	for _, sub := range c.Subcommands {
		w.Options = append(w.Options, sub.wire(int(discordgo.ApplicationCommandOptionSubCommand)))
	}
	for _, option := range c.Options {
		w.Options = append(w.Options, option.wire())
	}
	return w
}

func (o Option) wire() wireCommand {
	w := wireCommand{
		Type: int(o.Type), Name: o.Name, Description: o.Description, Min: o.Min, Max: o.Max, Autocomplete: o.Suggests,
	}
	if o.Type == ChannelOption {
		w.ChannelTypes = []discordgo.ChannelType{discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews}
	}
	for _, choice := range o.Choices {
		value := json.RawMessage(choice.Value)
		if o.Type == TextOption {
			value, _ = json.Marshal(choice.Value) // any string can be marshalled
		}
		w.Choices = append(w.Choices, wireCommand{Name: choice.Label, Value: value})
	}
	return w
}

// translate adds the texts of other, which is w in another language, where they differ.
func (w *wireCommand) translate(locale string, other wireCommand) {
	if other.Name != w.Name {
		w.Names = withTranslation(w.Names, locale, other.Name)
	}
	if other.Description != w.Description {
		w.Descriptions = withTranslation(w.Descriptions, locale, other.Description)
	}
	for i := range w.Options {
		w.Options[i].translate(locale, other.Options[i])
	}
	for i := range w.Choices {
		w.Choices[i].translate(locale, other.Choices[i])
	}
}

func withTranslation(texts map[string]string, locale, text string) map[string]string {
	if texts == nil {
		texts = map[string]string{}
	}
	texts[locale] = text
	return texts
}
