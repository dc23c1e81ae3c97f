package discord

import (
	"context"
	"errors"
	"slices"
	"unicode/utf16"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// A Message is all that a message shows. An edit replaces the whole of it.
type Message struct {
	Text    string
	Buttons [][]Button // at most five rows of five
	Files   []File
	Pings   []snowflake.ID // the only mentions that notify
}

// fileBytes returns the size of the largest file, and of them all.
func (m Message) fileBytes() (largest, all int64) {
	for _, f := range m.Files {
		size := int64(len(f.Data))
		largest = max(largest, size)
		all += size
	}
	return largest, all
}

// withoutFiles ends the text with a note, making room for it if need be.
func (m Message) withoutFiles(note string) Message {
	text := []rune(m.Text)
	for !Fits(string(text) + "\n" + note) {
		text = text[:len(text)-1]
	}
	m.Text = string(text) + "\n" + note
	m.Files = nil
	return m
}

// A Button is one button under a message.
type Button struct {
	ID, Label string
	Style     Style
	Disabled  bool
}

// A Style is a button's colour.
type Style discordgo.ButtonStyle

// The styles.
const (
	Primary = Style(discordgo.PrimaryButton)
	Plain   = Style(discordgo.SecondaryButton)
	Success = Style(discordgo.SuccessButton)
	Danger  = Style(discordgo.DangerButton)
)

// A File is an attachment to send.
type File struct {
	Name        string
	Description string // for screen readers
	Data        []byte
}

// Link returns the address of a message. A guild of 0 is a DM.
func Link(guild, channel, message snowflake.ID) string {
	server := "@me"
	if guild != 0 {
		server = guild.String()
	}
	return "https://discord.com/channels/" + server + "/" + channel.String() + "/" + message.String()
}

// Fits reports whether a text is short enough for a message.
func Fits(text string) bool { return len(utf16.Encode([]rune(text))) <= 2000 }

// A Place says where a reply goes.
type Place uint8

// The places.
const (
	Private Place = iota // a new message that only the user sees
	Public               // a new message in the channel
	InPlace              // the message that was pressed
)

// A Reply is the answer to an interaction.
type Reply struct {
	Suggestions []string // for an option that is being typed, in place of all the rest
	Message
	Place Place
	// Then holds further new messages, sent once this one has arrived.
	Then []Reply
	// Sent, if set, learns what became of the reply.
	Sent func(context.Context, Receipt)
	// Apologies serve for the replies in Then too.
	Apologies Apologies
}

// Apologies are what to say when Discord refuses a reply.
type Apologies struct{ NoFile, NoReply string }

// A Receipt says what became of a reply.
type Receipt struct {
	Message snowflake.ID // of a new public message, if Discord said
	// Hidden is set if it was to be public, but Discord shows it only to the user.
	Hidden bool
	Err    error
	Unsure bool // it failed, but may have arrived all the same
	// Amend replaces the message through the interaction's token, while that lives.
	Amend Editor
}

// An Editor replaces one message at once, in one try. It spends none of the
// channel's allowance of edits.
type Editor func(context.Context, Message) error

// Unseen reports whether a public reply is sure not to have reached the channel.
func (r Receipt) Unseen() bool { return r.Hidden || r.Err != nil && !r.Unsure }

// ErrExpired means that an interaction was acknowledged, but Discord now refuses its
// token, as it does after fifteen minutes.
var ErrExpired = errors.New("the interaction's token was refused")

// FirstThatFits returns the first of these texts that fits a message, or else the last.
func FirstThatFits(texts ...string) string {
	i := slices.IndexFunc(texts, Fits)
	if i < 0 {
		return texts[len(texts)-1]
	}
	return texts[i]
}

// FitOrAttach returns a message with the whole text if that fits. Otherwise it has the
// short text, and a file with the rest.
func FitOrAttach(whole, short string, rest File) Message {
	if Fits(whole) {
		return Message{Text: whole}
	}
	return Message{Text: short, Files: []File{rest}}
}
