package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"mime"
	"path"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// payload is a message on the wire. discordgo's own types leave out empty
// fields, and then an edit keeps the old buttons and files and pings everyone.
type payload struct {
	Content      string                 `json:"content"`
	Components   []payloadRow           `json:"components"`
	Attachments  []payloadFile          `json:"attachments"`
	Mentions     payloadMentions        `json:"allowed_mentions"`
	Flags        discordgo.MessageFlags `json:"flags,omitempty"`
	Nonce        string                 `json:"nonce,omitempty"`
	EnforceNonce bool                   `json:"enforce_nonce,omitempty"`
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
			row.Buttons = append(row.Buttons, payloadButton{Type: discordgo.ButtonComponent,
				ID: b.ID, Label: b.Label, Style: b.Style, Disabled: b.Disabled})
		}
		p.Components = append(p.Components, row)
	}
	for i, f := range m.Files {
		p.Attachments = append(p.Attachments, payloadFile{ID: strconv.Itoa(i), Name: f.Name, Description: f.Description})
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
			parts[i] = &discordgo.File{
				Name: f.Name, ContentType: mime.TypeByExtension(path.Ext(f.Name)), Reader: bytes.NewReader(f.Data),
			}
		}
		r.contentType, r.body, err = discordgo.MultipartBodyWithJSON(body, parts)
	}
	if err != nil {
		return posted{}, err
	}
	answer, err := c.do(ctx, r)
	return readPosted(answer), err
}

// posted is a message that Discord has taken.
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
	private := m.Flags&discordgo.MessageFlagsEphemeral != 0 || parsed.Interaction.Ephemeral
	return posted{id: m.ID, private: private}
}
