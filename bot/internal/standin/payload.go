package standin

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// UploadLimit is the size of the largest file that the bot may send.
const UploadLimit = 10 << 20

const maxRequest = 25 << 20

// A Body is a request's JSON, and the files that came with it.
type Body struct {
	JSON  []byte
	files []File
}

// ParseBody reads a JSON or multipart body.
func ParseBody(contentType string, raw []byte) (body Body, err error) {
	mediaType, params, _ := mime.ParseMediaType(contentType)
	if len(raw) == 0 || mediaType == "application/json" {
		return Body{JSON: raw}, nil
	}
	if mediaType != "multipart/form-data" {
		return body, fmt.Errorf("a body of type %q", contentType)
	}

	parts := multipart.NewReader(bytes.NewReader(raw), params["boundary"])
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return body, nil
		}
		if err != nil {
			return body, err
		}
		data, err := io.ReadAll(part)
		switch {
		case err != nil:
			return body, err
		case part.FormName() == "payload_json":
			body.JSON = data
		case part.FormName() != fmt.Sprintf("files[%d]", len(body.files)) || len(data) > UploadLimit:
			return body, fmt.Errorf("the part %q, of %d bytes, is misnamed or too large", part.FormName(), len(data))
		default:
			body.files = append(body.files, File{Name: part.FileName(), Data: data})
		}
	}
}

// decodeStrictly refuses a misspelt field, which Discord would silently ignore.
func decodeStrictly[T any](data []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// A payload creates or edits a message. An edit keeps whatever is nil.
type payload struct {
	Content      *string
	Components   []actionRow
	Attachments  []struct{ ID, Filename, Description string }
	Mentions     *allowedMentions `json:"allowed_mentions"`
	Flags        int
	Nonce        string
	EnforceNonce bool `json:"enforce_nonce"`
	TTS          bool
	Embeds       []struct{} // Sente sends none, so any that has a field is refused
}

type actionRow struct {
	Type       int      `json:"type"`
	Components []Button `json:"components"`
}

type allowedMentions struct{ Parse, Users []string }

// length counts in UTF-16 units, as the strictest of Discord's clients does.
func length(s string) int { return len(utf16.Encode([]rune(s))) }

func within(n, low, high int) bool { return low <= n && n <= high }

// The types of components.
const (
	actionRowComponent = 1
	buttonComponent    = 2
)

// apply writes a body into a message, and checks the result.
func apply(m *Message, body Body) (p payload, err error) {
	if err := decodeStrictly(body.JSON, &p); err != nil {
		return p, err
	}

	if p.Content != nil {
		m.Content = *p.Content
	}
	if err := p.applyButtons(m); err != nil {
		return p, err
	}
	if err := p.applyFiles(m, body.files); err != nil {
		return p, err
	}

	if err := p.check(); err != nil {
		return p, err
	}
	return p, checkMessage(*m)
}

func (p payload) applyButtons(m *Message) error {
	if p.Components == nil {
		return nil
	}
	m.Rows = nil
	for _, row := range p.Components {
		if row.Type != actionRowComponent {
			return errors.New("a button outside an action row")
		}
		m.Rows = append(m.Rows, row.Components)
	}
	return nil
}

// applyFiles replaces the message's files with those that the payload lists. If it has
// no list, the uploads are added to them.
func (p payload) applyFiles(m *Message, uploads []File) error {
	if p.Attachments == nil {
		m.Files = slices.Concat(m.Files, uploads)
		return nil
	}

	m.Files = nil
	for _, a := range p.Attachments {
		i, err := strconv.Atoi(a.ID)
		isUploaded := err == nil && within(i, 0, len(uploads)-1)
		if !isUploaded || length(a.Description) > 1024 {
			return fmt.Errorf("attachment %q is not uploaded, or its description is too long", a.ID)
		}
		m.Files = append(m.Files, File{Name: a.Filename, Description: a.Description, Data: uploads[i].Data})
	}
	return nil
}

// check checks the fields that do not become part of the message's content.
func (p payload) check() error {
	const suppressEmbeds, silent = 4, 4096
	switch {
	case p.Flags&^(ephemeral|suppressEmbeds|silent) != 0:
		return fmt.Errorf("flags %d", p.Flags)
	case length(p.Nonce) > 25:
		return fmt.Errorf("the nonce %q", p.Nonce)
	case p.Mentions != nil && len(p.Mentions.Users) > 0 && slices.Contains(p.Mentions.Parse, "users"):
		return errors.New("allowed_mentions both parses and lists users")
	default:
		return nil
	}
}

func checkMessage(m Message) error {
	switch {
	case length(m.Content) > 2000:
		return fmt.Errorf("content of %d characters", length(m.Content))
	case len(m.Rows) > 5 || len(m.Files) > 10:
		return fmt.Errorf("%d rows and %d files", len(m.Rows), len(m.Files))
	case strings.TrimSpace(m.Content) == "" && len(m.Rows)+len(m.Files) == 0 && !m.Loading:
		return errors.New("an empty message")
	}

	seen := map[string]bool{}
	for _, row := range m.Rows {
		if !within(len(row), 1, 5) {
			return fmt.Errorf("a row of %d buttons", len(row))
		}
		for _, b := range row {
			knownKind := b.Type == buttonComponent && within(b.Style, 1, 4)
			textsFit := within(length(b.Label), 1, 80) && within(length(b.CustomID), 1, 100)
			if !knownKind || !textsFit || seen[b.CustomID] {
				return fmt.Errorf("the button %+v is malformed, or its custom_id is not unique", b)
			}
			seen[b.CustomID] = true
		}
	}
	return nil
}
