package discord

import (
	"cmp"
	"regexp"
	"strings"
)

// A Target is what a person sees in the message that a message command was used on.
type Target struct {
	// Texts holds each part that has a text of its own, the message's first. Their
	// mentions, emojis, timestamps and links are blanked out.
	Texts       []string
	Attachments []Attachment
}

// A wireMessage is a message as Discord sends it, with each part that can hold a text or a file.
type wireMessage struct {
	Content     string
	Attachments []Attachment
	Components  []wireComponent
	Embeds      []struct {
		Title, Description string
		Fields             []struct{ Value string }
		Footer             struct{ Text string }
	}
	Forwards []struct{ Message wireMessage } `json:"message_snapshots"`
}

// A wireComponent is any component. Text displays have content, files a file,
// and containers and sections hold others.
type wireComponent struct {
	Content    string
	Components []wireComponent
	Size       int64
	File       Attachment
}

// target gathers the texts and files of a message, and of whatever it forwards or embeds.
func (m wireMessage) target() Target {
	t := Target{Attachments: m.Attachments}
	t.addText(m.Content)

	for _, forward := range m.Forwards {
		forwarded := forward.Message.target()
		t.Texts = append(t.Texts, forwarded.Texts...)
		t.Attachments = append(t.Attachments, forwarded.Attachments...)
	}

	// If the message lists attachments, its file components are those same files.
	withFiles := len(m.Attachments) == 0
	t.addComponents(m.Components, withFiles)

	for _, embed := range m.Embeds {
		t.addText(embed.Description)
		for _, field := range embed.Fields {
			t.addText(field.Value)
		}
		t.addText(embed.Title)
		t.addText(embed.Footer.Text)
	}
	return t
}

func (t *Target) addComponents(components []wireComponent, withFiles bool) {
	for _, c := range components {
		t.addText(c.Content)
		t.addComponents(c.Components, withFiles)
		if c.File.URL != "" && withFiles {
			c.File.Size = cmp.Or(c.File.Size, c.Size)
			t.Attachments = append(t.Attachments, c.File)
		}
	}
}

var (
	// maskedLink matches [text](address), of which only the text shows.
	maskedLink = regexp.MustCompile(`\[([^\[\]]*)\]\(<?https?://[^\s)]+\)`)
	// notText matches what a reader does not see as text.
	notText = regexp.MustCompile(strings.Join([]string{
		`<(a?:\w+:|@[!&]?|#|/[^:<>]+:)\d+>`, // a custom emoji, or a mention of a user, role, channel or command
		`<t:-?\d+(:\w)?>`,                   // a timestamp
		`<?https?://\S+`,                    // a link
		`[\d#*]\x{FE0F}?\x{20E3}`,           // a keycap, whose digit is no number
		`[\x{1F000}-\x{1FAFF}\x{231A}-\x{23FF}\x{2600}-\x{27BF}\x{2B00}-\x{2BFF}\x{FE0F}\x{200D}]`, // any other emoji
	}, "|"))
)

// addText keeps what a reader sees as text, if there is any.
func (t *Target) addText(text string) {
	text = maskedLink.ReplaceAllString(text, "$1")
	text = notText.ReplaceAllString(text, " ")
	text = strings.TrimSpace(text)
	if text != "" {
		t.Texts = append(t.Texts, text)
	}
}
