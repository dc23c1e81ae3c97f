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

func (m wireMessage) target() (t Target) {
	t.add(m.Content)
	t.Attachments = m.Attachments
	for _, forward := range m.Forwards {
		inner := forward.Message.target()
		t.Texts, t.Attachments = append(t.Texts, inner.Texts...), append(t.Attachments, inner.Attachments...)
	}
	t.addComponents(m.Components, len(m.Attachments) == 0)
	for _, e := range m.Embeds {
		t.add(e.Description)
		for _, field := range e.Fields {
			t.add(field.Value)
		}
		t.add(e.Title)
		t.add(e.Footer.Text)
	}
	return t
}

func (t *Target) addComponents(components []wireComponent, withFiles bool) {
	for _, c := range components {
		t.add(c.Content)
		t.addComponents(c.Components, withFiles)
		if c.File.URL != "" && withFiles {
			c.File.Size = cmp.Or(c.File.Size, c.Size)
			t.Attachments = append(t.Attachments, c.File)
		}
	}
}

var (
	maskedLink = regexp.MustCompile(`\[([^\[\]]*)\]\(<?https?://[^\s)]+\)`)
	// notText matches what Discord shows as something else.
	notText = regexp.MustCompile(`<(a?:\w+:|@[!&]?|#|/[^:<>]+:)\d+>|<t:-?\d+(:\w)?>|<?https?://\S+|` +
		`[\d#*]\x{FE0F}?\x{20E3}|[\x{1F000}-\x{1FAFF}\x{231A}-\x{23FF}\x{2600}-\x{27BF}\x{2B00}-\x{2BFF}\x{FE0F}\x{200D}]`)
)

func (t *Target) add(text string) {
	if text = strings.TrimSpace(notText.ReplaceAllString(maskedLink.ReplaceAllString(text, "$1"), " ")); text != "" {
		t.Texts = append(t.Texts, text)
	}
}
