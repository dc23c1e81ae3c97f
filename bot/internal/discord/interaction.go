package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// An Interaction is a command or a press.
type Interaction struct {
	ID, User       snowflake.ID
	Guild, Channel snowflake.ID // Guild is 0 in a DM
	Context        Context
	// Member is set if the bot is a member of Guild. Without that, or a DM of its
	// own, its token is of no use in the channel.
	Member  bool
	CanPost bool // the bot may see this channel, and send to it
	// NeedsMore is set where permissions do not prove CanPost: the bot must have been added
	// to a private thread, and must be able to connect to a voice channel.
	NeedsMore   bool
	Name        string // the user's, as others see it here
	Locale      string
	Received    time.Time
	Moderator   bool  // the user may manage messages here
	Manager     bool  // the user may manage the server
	UploadLimit int64 // in bytes, for each file

	// Of a command.
	Command string // with its subcommand, as in "play ends"
	Options Options
	Target  Target // of a message command
	Typing  bool   // it has not been sent yet, and wants [Reply.Suggestions] for an option

	// Of a press.
	CustomID       string
	Message        snowflake.ID
	MessagePrivate bool

	app     snowflake.ID
	token   string
	private atomic.Bool // see ExpectPrivate
}

// A Context is a kind of place.
type Context uint8

// The contexts, as Discord numbers them.
const (
	InGuild Context = iota
	InBotDM
	InOtherDM // with one person or a group
)

// IsPress reports whether a button was pressed.
func (in *Interaction) IsPress() bool { return in.Message != 0 }

// Source names the command or the button, for the log. A button's ID holds no user's.
func (in *Interaction) Source() slog.Attr {
	if in.IsPress() {
		return slog.String("button", in.CustomID)
	}
	return slog.String("command", in.Command)
}

// ExpectPrivate says that the reply will be private. If it comes late, the
// placeholder that stands in for it is then private too.
func (in *Interaction) ExpectPrivate() { in.private.Store(true) }

// wireInteraction is decoded from the raw event. discordgo's own type lacks the
// upload limit, and comes out empty if a message holds a newer component.
type wireInteraction struct {
	ID          snowflake.ID
	App         snowflake.ID `json:"application_id"`
	Guild       snowflake.ID `json:"guild_id"`
	ChannelID   snowflake.ID `json:"channel_id"` // Discord may deprecate it for Channel.ID
	Type        discordgo.InteractionType
	Token       string
	Context     Context
	Locale      string
	UploadLimit int64  `json:"attachment_size_limit"`
	Allowed     uint64 `json:"app_permissions,string"`
	Channel     struct {
		ID   snowflake.ID
		Type discordgo.ChannelType
	}
	User   User
	Member struct {
		User        wireUser
		Nick        string
		Permissions uint64 `json:",string"`
	}
	Message struct {
		ID    snowflake.ID
		Flags discordgo.MessageFlags
	}
	Data struct {
		Name     string
		CustomID string       `json:"custom_id"`
		TargetID snowflake.ID `json:"target_id"`
		Options  []wireOption
		Resolved wireResolved
	}
}

type wireUser struct {
	ID         snowflake.ID
	Username   string
	GlobalName string `json:"global_name"`
}

// DecodeInteraction reads an INTERACTION_CREATE. It leaves [Interaction.Member] to its caller.
func DecodeInteraction(e *discordgo.Event, now time.Time) (*Interaction, error) {
	const defaultUploadLimit = 10 << 20
	var w wireInteraction
	if err := json.Unmarshal(e.RawData, &w); err != nil {
		return nil, err
	}

	user := cmp.Or(w.Member.User.ID, w.User.ID) // the first in a server, the second in a DM
	typing := w.Type == discordgo.InteractionApplicationCommandAutocomplete
	knownType := typing || w.Type == discordgo.InteractionApplicationCommand || w.Type == discordgo.InteractionMessageComponent
	if user == 0 || !knownType {
		return nil, errors.New("it is neither a user's command nor a press")
	}

	in := &Interaction{
		ID:      w.ID,
		User:    user,
		Guild:   w.Guild,
		Channel: cmp.Or(w.Channel.ID, w.ChannelID),
		Context: w.Context,
		CanPost: w.botCanPost(),
		NeedsMore: slices.Contains([]discordgo.ChannelType{
			discordgo.ChannelTypeGuildPrivateThread, discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildStageVoice,
		}, w.Channel.Type),
		Name:        w.displayName(),
		Locale:      w.Locale,
		Received:    now,
		Moderator:   permits(w.Member.Permissions, discordgo.PermissionManageMessages),
		Manager:     permits(w.Member.Permissions, discordgo.PermissionManageServer),
		UploadLimit: cmp.Or(w.UploadLimit, defaultUploadLimit),

		Command: w.Data.Name,
		Typing:  typing,
		Options: Options{given: w.Data.Options, resolved: w.Data.Resolved},
		Target:  w.Data.Resolved.Messages[w.Data.TargetID].target(),

		CustomID:       w.Data.CustomID,
		Message:        w.Message.ID,
		MessagePrivate: w.Message.Flags&discordgo.MessageFlagsEphemeral != 0,

		app:   w.App,
		token: w.Token,
	}

	// Discord may leave the context out, which reads as InGuild.
	if in.Guild == 0 && in.Context == InGuild {
		in.Context = InBotDM
	}

	// A subcommand comes as the command's only option, and holds the real ones.
	given := w.Data.Options
	if len(given) == 1 && given[0].Type == discordgo.ApplicationCommandOptionSubCommand {
		in.Command += " " + given[0].Name
		in.Options.given = given[0].Options
	}
	return in, nil
}

// displayName returns the first of a member's names that does not look blank.
func (w *wireInteraction) displayName() string {
	for _, name := range []string{w.Member.Nick, w.Member.User.GlobalName, w.Member.User.Username} {
		if InertName(name) != "" {
			return name
		}
	}
	return ""
}

// botCanPost reports whether the bot may see the channel or thread, and send to it.
func (w *wireInteraction) botCanPost() bool {
	channel := discordgo.Channel{Type: w.Channel.Type}
	if channel.IsThread() {
		return permits(w.Allowed, discordgo.PermissionViewChannel|discordgo.PermissionSendMessagesInThreads)
	}
	return permits(w.Allowed, discordgo.PermissionViewChannel|discordgo.PermissionSendMessages)
}

// permits reports whether a set of permissions has all that are needed, as an administrator's does.
func permits(granted, needed uint64) bool {
	return granted&needed == needed || granted&discordgo.PermissionAdministrator != 0
}
