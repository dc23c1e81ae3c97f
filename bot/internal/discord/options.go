package discord

import (
	"encoding/json"
	"math"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// An Attachment is a file that a user sent.
type Attachment struct {
	URL         string
	Size        int64
	ContentType string `json:"content_type"`
}

// A User is the value of a user option.
type User struct {
	ID     snowflake.ID
	Bot    bool
	Member bool // of the server in which the command was given
}

// Options are the values given to a command. Each getter reports whether there
// is one of its type, where discordgo's would panic.
type Options struct {
	given    []wireOption
	resolved wireResolved
}

// OptionsOf returns options that no interaction came with, from their values in JSON.
func OptionsOf(values map[string]string) (o Options) {
	for name, value := range values {
		o.given = append(o.given, wireOption{Name: name, Value: json.RawMessage(value)})
	}
	return o
}

// option returns the value of the option with this name, if it was given and is a T.
func option[T any](o Options, name string) (value T, ok bool) {
	for _, given := range o.given {
		if given.Name == name {
			err := json.Unmarshal(given.Value, &value)
			ok = err == nil
		}
	}
	return value, ok
}

// Has reports whether an option was given.
func (o Options) Has(name string) bool {
	_, ok := option[json.RawMessage](o, name)
	return ok
}

// Text returns a text option.
func (o Options) Text(name string) (string, bool) { return option[string](o, name) }

// Int returns an integer option, clamped so that it fits an int everywhere.
func (o Options) Int(name string) (int, bool) {
	n, ok := option[float64](o, name)
	return int(max(math.MinInt32, min(n, math.MaxInt32))), ok
}

// Bool returns a boolean option, which is false if it was not given.
func (o Options) Bool(name string) bool {
	b, _ := option[bool](o, name)
	return b
}

// User returns a user option.
func (o Options) User(name string) (User, bool) {
	id, ok := option[snowflake.ID](o, name)
	_, isMember := o.resolved.Members[id]
	return User{ID: id, Bot: o.resolved.Users[id].Bot, Member: isMember}, ok
}

// Channel returns a channel option.
func (o Options) Channel(name string) (snowflake.ID, bool) { return option[snowflake.ID](o, name) }

// Attachment returns a file option.
func (o Options) Attachment(name string) (Attachment, bool) {
	id, ok := option[snowflake.ID](o, name)
	return o.resolved.Attachments[id], ok
}

type wireOption struct {
	Name    string
	Type    discordgo.ApplicationCommandOptionType
	Value   json.RawMessage
	Options []wireOption
}

type wireResolved struct {
	Users       map[snowflake.ID]User
	Members     map[snowflake.ID]struct{}
	Attachments map[snowflake.ID]Attachment
	Messages    map[snowflake.ID]wireMessage
}
