package discord

import (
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
