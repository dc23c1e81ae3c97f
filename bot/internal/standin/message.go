package standin

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

const ephemeral = 64

const nonceLife = 3 * time.Minute

type nonce struct {
	at      time.Time
	message snowflake.ID
}

// A Message is one of the bot's messages, as a user sees it.
type Message struct {
	ID, Channel snowflake.ID
	OnlyFor     snowflake.ID // who sees it, if it is ephemeral
	Loading     bool
	Content     string
	Rows        [][]Button
	Files       []File
}

// A Button is a button under a message.
type Button struct {
	Type     int    `json:"type"`
	Style    int    `json:"style"`
	Label    string `json:"label"`
	CustomID string `json:"custom_id"`
	Disabled bool   `json:"disabled,omitempty"`
}

// A File is an attachment from the bot.
type File struct {
	Name, Description string
	Data              []byte
}

// Buttons returns a message's buttons in reading order.
func (m Message) Buttons() []Button { return slices.Concat(m.Rows...) }

// An EventKind is what happened to a message.
type EventKind string

// The kinds of event.
const (
	Posted  EventKind = "posted"
	Edited  EventKind = "edited"
	Deleted EventKind = "deleted"
)

// An Event is a change to a message.
type Event struct {
	Kind EventKind
	Message
	Pinged []string // the mentions that notified somebody
}

func (s *Server) record(in *Interaction, e Event) {
	if in != nil {
		in.events = append(in.events, e)
	}
	if s.config.OnEvent != nil {
		s.config.OnEvent(e)
	}
}

// create stores a new message; in is nil for one sent with the bot's token.
func (s *Server) create(m *Message, in *Interaction, body Body) (json.Marshaler, *APIError) {
	p, err := apply(m, body)
	if err := cmp.Or(err, s.checkEmojis(m.Content)); err != nil {
		return nil, s.invalid(err)
	}
	if in != nil && (p.Flags&ephemeral != 0 || in.actor.Muted) {
		m.OnlyFor = in.actor.User
	}
	if earlier, ok := s.nonces[p.Nonce]; ok && p.EnforceNonce && s.config.Clock.Since(earlier.at) < nonceLife {
		first, exists := s.world.Messages[earlier.message]
		if !exists {
			return nil, notFound(10008, "Message")
		}
		return answer[object]{first.receipt()}, nil
	}
	m.ID = s.newID()
	if p.Nonce != "" {
		s.nonces[p.Nonce] = nonce{at: s.config.Clock.Now(), message: m.ID}
	}
	s.world.Messages[m.ID] = m
	s.record(in, Event{Kind: Posted, Message: *m, Pinged: pings(m.Content, p.Mentions, in == nil)})
	return answer[object]{m.receipt()}, nil
}

// edit changes neither who sees a message nor who is notified.
func (s *Server) edit(m *Message, in *Interaction, body Body) (json.Marshaler, *APIError) {
	edited := *m
	edited.Loading = false
	_, err := apply(&edited, body)
	if err = cmp.Or(err, s.checkEmojis(edited.Content)); err != nil {
		return nil, s.invalid(err)
	}
	*m = edited
	s.record(in, Event{Kind: Edited, Message: *m})
	return answer[object]{m.receipt()}, nil
}

func (s *Server) remove(m *Message, in *Interaction) (json.Marshaler, *APIError) {
	delete(s.world.Messages, m.ID)
	s.record(in, Event{Kind: Deleted, Message: *m})
	return nil, nil
}

func (m Message) receipt() object {
	return object{"id": m.ID, "channel_id": m.Channel, "flags": m.flags()}
}

func (m Message) flags() int {
	if m.OnlyFor != 0 {
		return ephemeral
	}
	return 0
}

var mention = regexp.MustCompile(`<@&?\d+>|@everyone|@here`)

// pings follows Discord's defaults: without allowed_mentions an interaction's
// reply notifies users, and a channel message notifies everything.
func pings(content string, allowed *allowedMentions, inChannel bool) (pinged []string) {
	if allowed == nil {
		allowed = &allowedMentions{Parse: []string{"users"}}
		if inChannel {
			allowed.Parse = []string{"users", "roles", "everyone"}
		}
	}
	for _, found := range mention.FindAllString(content, -1) {
		class := "users"
		if found[0] == '@' {
			class = "everyone"
		} else if found[2] == '&' {
			class = "roles"
		}
		listed := class == "users" && slices.Contains(allowed.Users, found[2:len(found)-1])
		if (listed || slices.Contains(allowed.Parse, class)) && !slices.Contains(pinged, found) {
			pinged = append(pinged, found)
		}
	}
	return pinged
}

// wire returns the message as it comes with a press.
func (m Message) wire() object {
	rows := make([]actionRow, len(m.Rows))
	for i, buttons := range m.Rows {
		rows[i] = actionRow{Type: actionRowComponent, Components: buttons}
	}
	return object{
		"id": m.ID, "channel_id": m.Channel, "content": m.Content, "components": rows, "flags": m.flags(),
		"author": object{"id": App, "username": "Sente", "bot": true},
	}
}
