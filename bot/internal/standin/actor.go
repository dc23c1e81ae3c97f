package standin

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"mime"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// ErrOffline means that no shard of the bot has a session to receive an interaction.
var ErrOffline = errors.New("the bot is offline")

// An Actor is a user in a channel.
type Actor struct {
	User           snowflake.ID
	Guild, Channel snowflake.ID // Guild is 0 in a DM
	Locale         string
	Moderator      bool
	Manager        bool `json:",omitzero"` // of the server
	// Others see the first of these that is set.
	Nick, GlobalName, Username string `json:",omitzero"`
	// OwnInstall is set if only the user has the application: a DM is then one
	// with other people.
	OwnInstall bool `json:",omitzero"`
	// PrivateThread is set if Channel is one. The bot's permissions then say nothing of a bar.
	PrivateThread bool `json:",omitzero"`
	// Muted is set if they may not use it in public, so that every reply is ephemeral.
	Muted bool `json:",omitzero"`
}

// Actor returns the user with this name, in the first channel.
func (s *Server) Actor(name string) Actor {
	s.mu.Lock()
	defer s.mu.Unlock()
	name = strings.ToLower(name)
	if s.users[name] == 0 {
		s.users[name] = s.newID()
	}
	return Actor{User: s.users[name], Guild: Guild, Channel: Channel, Locale: "en-US", Username: name}
}

// Names returns every user's name, by ID.
func (s *Server) Names() map[snowflake.ID]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	names := map[snowflake.ID]string{}
	for name, id := range s.users {
		names[id] = name
	}
	return names
}

// An Interaction is a command or a press on its way to the bot.
type Interaction struct {
	ID       snowflake.ID
	server   *Server
	token    string
	actor    Actor
	created  time.Time
	pressed  snowflake.ID // the message, or 0 for a command
	typing   bool
	answered chan struct{}

	acknowledged bool
	original     snowflake.ID // the message that the token edits as @original
	followUps    int
	events       []Event
}

// Answered is closed once the bot has responded in time.
func (in *Interaction) Answered() <-chan struct{} { return in.answered }

// Events returns what the bot has done with the interaction's token so far.
func (in *Interaction) Events() []Event {
	in.server.mu.Lock()
	defer in.server.mu.Unlock()
	return slices.Clone(in.events)
}

// Forget ends the token early and frees the interaction's memory.
func (in *Interaction) Forget() {
	in.server.mu.Lock()
	defer in.server.mu.Unlock()
	delete(in.server.interactions, in.token)
}

// Press presses a button on a message as the actor last saw it. The button need
// not be there any more, or ever have been.
func (s *Server) Press(a Actor, m Message, customID string) (*Interaction, error) {
	const componentInteraction = 3
	return s.interact(a, m.ID, object{
		"type":    componentInteraction,
		"message": m.wire(),
		"data":    object{"component_type": buttonComponent, "custom_id": customID},
	})
}

// Menu uses a message command on somebody's message, with these files attached.
func (s *Server) Menu(a Actor, name, content string, paths ...string) (*Interaction, error) {
	attachments := []object{}
	for _, path := range paths {
		attachment, err := s.Upload(path)
		if err != nil {
			return nil, err
		}
		attachments = append(attachments, attachment)
	}

	// Other bots' messages have components that discordgo does not know, so this has one too.
	const separatorComponent = 14
	return s.MenuOn(a, name, object{
		"id":          "1",
		"content":     content,
		"attachments": attachments,
		"components":  []object{{"type": separatorComponent}},
	})
}

// MenuOn uses a message command on a message, given as Discord would send it.
func (s *Server) MenuOn(a Actor, name string, target object) (*Interaction, error) {
	if _, err := s.findCommand(a, MessageCommand, name); err != nil {
		return nil, err
	}
	return s.sendCommand(a, commandInteraction, object{
		"type":      MessageCommand,
		"name":      name,
		"target_id": "1",
		"resolved":  object{"messages": object{"1": target}},
	})
}

func (s *Server) sendCommand(a Actor, interactionType int, data object) (*Interaction, error) {
	data["id"] = App
	return s.interact(a, 0, object{"type": interactionType, "data": data})
}

// Discord's permission bits.
const (
	manageServer   = 1 << 5
	viewChannel    = 1 << 10
	sendMessages   = 1 << 11
	manageMessages = 1 << 13
	sendInThreads  = 1 << 38

	memberPermissions = viewChannel | sendMessages
)

// interact adds to an event what every interaction has, and sends it to the bot.
func (s *Server) interact(a Actor, pressed snowflake.ID, event object) (*Interaction, error) {
	in := &Interaction{
		server:   s,
		token:    "interaction-token-" + rand.Text(),
		actor:    a,
		pressed:  pressed,
		typing:   event["type"] == typingInteraction,
		answered: make(chan struct{}),
	}
	a.describeIn(event)
	event["application_id"] = App
	event["token"] = in.token
	event["attachment_size_limit"] = UploadLimit
	event["version"] = 1

	s.mu.Lock()
	defer s.mu.Unlock()
	in.ID = s.newID()
	in.created = s.config.Clock.Now()
	event["id"] = in.ID
	event["app_permissions"] = fmt.Sprint(int64(memberPermissions | sendInThreads))
	if s.world.Barred[a.Channel] && !a.PrivateThread {
		event["app_permissions"] = "0"
	}

	botHasLeft := a.Guild != 0 && !s.world.Guilds[a.Guild]
	if a.OwnInstall || botHasLeft {
		s.foreign[a.Channel] = true
	}

	if s.world.Settings.Endpoint != "" {
		return nil, ErrOffline
	}
	sent := s.send(a.Guild, "INTERACTION_CREATE", event)
	if !sent {
		return nil, ErrOffline
	}
	s.interactions[in.token] = in
	return in, nil
}

// describeIn writes into an interaction's event who the actor is, and where.
func (a Actor) describeIn(event object) {
	event["locale"] = a.Locale
	if a.Guild == 0 {
		event["user"] = a.user()
	} else {
		event["guild_id"] = a.Guild
		event["member"] = object{"user": a.user(), "nick": orNull(a.Nick), "permissions": fmt.Sprint(a.permissions())}
	}

	context, install := a.context()
	owner := a.Guild
	if install == userInstall {
		owner = a.User
	}
	channelTypes := map[int]int{inGuild: 0, inBotDM: 1, inOtherDM: 3}
	if a.PrivateThread {
		channelTypes[inGuild] = 12
	}
	event["channel"] = object{"id": a.Channel, "type": channelTypes[context]}
	event["channel_id"] = a.Channel
	event["context"] = context
	event["authorizing_integration_owners"] = object{fmt.Sprint(install): owner}
}

func (a Actor) permissions() int {
	permissions := memberPermissions
	if a.Moderator {
		permissions |= manageMessages
	}
	if a.Manager {
		permissions |= manageServer
	}
	return permissions
}

// Upload puts a file on the CDN. It is read only if the bot fetches it.
func (s *Server) Upload(path string) (map[string]any, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, locale.Refuse("try.no_file", locale.Args{"Name": path})
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	id := s.newID()
	address := "/attachments/" + id.String()
	s.uploads[address] = path
	return object{
		"id":           id,
		"filename":     info.Name(),
		"size":         info.Size(),
		"url":          "http://" + s.address + address,
		"content_type": mime.TypeByExtension(filepath.Ext(path)),
	}, nil
}

// ChannelNamed returns the channel with this name. The first is "general".
func (s *Server) ChannelNamed(name string) snowflake.ID {
	s.mu.Lock()
	defer s.mu.Unlock()
	name = strings.ToLower(name)
	if s.channels[name] == 0 {
		s.channels[name] = s.newID()
	}
	return s.channels[name]
}

// ChannelName returns the name that ChannelNamed was given, if it was.
func (s *Server) ChannelName(id snowflake.ID) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	for name, channel := range s.channels {
		if channel == id {
			return name
		}
	}
	return ""
}

func (a Actor) user() object {
	return object{"id": a.User, "username": cmp.Or(a.Username, "user"), "global_name": orNull(a.GlobalName)}
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
