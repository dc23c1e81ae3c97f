package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"mime"
	"net/http"
	"path"
	"strconv"
	"time"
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

func (m Message) fileBytes() (largest, all int64) {
	for _, f := range m.Files {
		largest, all = max(largest, int64(len(f.Data))), all+int64(len(f.Data))
	}
	return largest, all
}

// withoutFiles ends the text with a note, making room for it if need be.
func (m Message) withoutFiles(note string) Message {
	text := []rune(m.Text)
	for !Fits(string(text) + "\n" + note) {
		text = text[:len(text)-1]
	}
	m.Text, m.Files = string(text)+"\n"+note, nil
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

// payload is a message on the wire. discordgo's own types leave out empty
// fields, and then an edit keeps the old buttons and files and pings everyone.
type payload struct {
	Content     string                 `json:"content"`
	Components  []payloadRow           `json:"components"`
	Attachments []payloadFile          `json:"attachments"`
	Mentions    payloadMentions        `json:"allowed_mentions"`
	Flags       discordgo.MessageFlags `json:"flags,omitempty"`
	Nonce       string                 `json:"nonce,omitempty"`
	Once        bool                   `json:"enforce_nonce,omitempty"`
}

type payloadRow struct {
	Type    discordgo.ComponentType `json:"type"`
	Buttons []payloadButton         `json:"components"`
}

type payloadButton struct {
	Type     discordgo.ComponentType `json:"type"`
	ID       string                  `json:"custom_id"`
	Label    string                  `json:"label"`
	Style    Style                   `json:"style"`
	Disabled bool                    `json:"disabled,omitempty"`
}

type payloadFile struct {
	ID          string `json:"id"`
	Name        string `json:"filename"`
	Description string `json:"description,omitempty"`
}

type payloadMentions struct {
	Parse [0]string      `json:"parse"`
	Users []snowflake.ID `json:"users,omitempty"`
}

func (m Message) payload(private bool) payload {
	p := payload{Content: m.Text, Components: []payloadRow{}, Attachments: []payloadFile{}}
	for _, buttons := range m.Buttons {
		row := payloadRow{Type: discordgo.ActionsRowComponent}
		for _, b := range buttons {
			row.Buttons = append(row.Buttons, payloadButton{discordgo.ButtonComponent, b.ID, b.Label, b.Style, b.Disabled})
		}
		p.Components = append(p.Components, row)
	}
	for i, f := range m.Files {
		p.Attachments = append(p.Attachments, payloadFile{strconv.Itoa(i), f.Name, f.Description})
	}
	p.Mentions.Users = m.Pings
	if private {
		p.Flags = discordgo.MessageFlagsEphemeral
	}
	return p
}

// send makes a request with a body and files, and returns the message
// that Discord's answer names, if it names one.
func send[Body any](ctx context.Context, c *Client, r request, body Body, files []File) (posted, error) {
	var err error
	if len(files) == 0 {
		r.contentType = "application/json"
		r.body, err = json.Marshal(body)
	} else {
		parts := make([]*discordgo.File, len(files))
		for i, f := range files {
			parts[i] = &discordgo.File{Name: f.Name, ContentType: mime.TypeByExtension(path.Ext(f.Name)), Reader: bytes.NewReader(f.Data)}
		}
		r.contentType, r.body, err = discordgo.MultipartBodyWithJSON(body, parts)
	}
	if err != nil {
		return posted{}, err
	}
	answer, err := c.do(ctx, r)
	return readPosted(answer), err
}

// A posted is a message that Discord has taken.
type posted struct {
	id      snowflake.ID
	private bool
}

// readPosted reads a message, or the answer to a callback.
func readPosted(answer []byte) posted {
	type message struct {
		ID    snowflake.ID
		Flags discordgo.MessageFlags
	}
	var parsed struct {
		message
		Interaction struct {
			Ephemeral bool `json:"response_message_ephemeral"`
		}
		Resource struct{ Message message }
	}
	if len(answer) == 0 || json.Unmarshal(answer, &parsed) != nil {
		return posted{}
	}
	m := cmp.Or(parsed.Resource.Message, parsed.message)
	return posted{m.ID, m.Flags&discordgo.MessageFlagsEphemeral != 0 || parsed.Interaction.Ephemeral}
}

// Edit replaces a public message, with the bot's own token.
func (c *Client) Edit(ctx context.Context, channel, message snowflake.ID, m Message) error {
	r := request{method: http.MethodPatch, path: "/channels/" + channel.String() + "/messages/" + message.String(), asBot: true}
	_, err := send(ctx, c, r, m.payload(false), m.Files)
	return err
}

// NonceLife is how long Discord can be trusted to remember a nonce.
const NonceLife = 2 * time.Minute

// Post sends a public message, with the bot's own token. Given a nonce of up to 25
// characters, it returns the earlier message if one had the same within [NonceLife].
func (c *Client) Post(ctx context.Context, channel snowflake.ID, nonce string, m Message) (snowflake.ID, error) {
	r := request{method: http.MethodPost, path: "/channels/" + channel.String() + "/messages", asBot: true, once: nonce == ""}
	body := m.payload(false)
	body.Nonce, body.Once = nonce, nonce != ""
	p, err := send(ctx, c, r, body, m.Files)
	return p.id, err
}

// Delete removes a public message, with the bot's own token.
func (c *Client) Delete(ctx context.Context, channel, message snowflake.ID) error {
	_, err := c.do(ctx, request{method: http.MethodDelete, path: "/channels/" + channel.String() + "/messages/" + message.String(), asBot: true})
	return err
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

// Wait pauses by the client's clock, or until ctx ends.
func (c *Client) Wait(ctx context.Context, d time.Duration) { _ = c.sleep(ctx, d) }
