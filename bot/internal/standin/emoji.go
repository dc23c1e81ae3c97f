package standin

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Discord's limits on an application's emojis.
const (
	MaxEmojis     = 2000
	maxEmojiBytes = 256 << 10
	maxEmojiSide  = 128
)

var emojiName = regexp.MustCompile(`^\w{2,32}$`)

// An Emoji is one of the application's.
type Emoji struct {
	ID    snowflake.ID `json:"id"`
	Name  string       `json:"name"`
	Image []byte       `json:"-"` // nil unless it was uploaded
}

// AddEmojis gives the application those of these emojis that it lacks, with no image.
func (s *Server) AddEmojis(names ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, name := range names {
		if s.emojiNamed(name) == 0 {
			s.addEmoji(name, nil)
		}
	}
}

// SortedEmojis returns the emojis, oldest first.
func (w *World) SortedEmojis() []Emoji {
	list := slices.AppendSeq([]Emoji{}, maps.Values(w.Emojis)) // never nil, which would be null in JSON
	slices.SortFunc(list, func(a, b Emoji) int { return cmp.Compare(a.ID, b.ID) })
	return list
}

func (s *Server) emojiNamed(name string) snowflake.ID {
	for id, e := range s.world.Emojis {
		if e.Name == name {
			return id
		}
	}
	return 0
}

func (s *Server) addEmoji(name string, image []byte) Emoji {
	e := Emoji{ID: s.newID(), Name: name, Image: image}
	s.world.Emojis[e.ID] = e
	return e
}

// ownApp refuses a request about any other application.
func ownApp(next endpoint) endpoint {
	return func(r *http.Request, body Body) (json.Marshaler, *APIError) {
		if pathID(r, "app") != App {
			return nil, notFound(10002, "Application")
		}
		return next(r, body)
	}
}

func (s *Server) listEmojis(*http.Request, Body) (json.Marshaler, *APIError) {
	return answer[object]{object{"items": s.world.SortedEmojis()}}, nil
}

func (s *Server) createEmoji(_ *http.Request, body Body) (json.Marshaler, *APIError) {
	name, image, err := readEmoji(body)
	switch {
	case err != nil:
		return nil, s.invalid(err)
	case s.emojiNamed(name) != 0: // no violation: two processes may race for a name
		return nil, &APIError{Status: http.StatusBadRequest, Code: 50035, Message: "Invalid Form Body: the name is taken"}
	case len(s.world.Emojis) >= MaxEmojis:
		return nil, &APIError{Status: http.StatusBadRequest, Code: 30008, Message: "Maximum number of emojis reached (2000)"}
	}
	return answer[Emoji]{s.addEmoji(name, image)}, nil
}

// readEmoji checks an upload. Of the formats that Discord takes, it takes only PNG.
func readEmoji(body Body) (name string, image []byte, err error) {
	var upload struct{ Name, Image string }
	if err := decodeStrictly(body.JSON, &upload); err != nil {
		return "", nil, err
	}
	if !emojiName.MatchString(upload.Name) {
		return "", nil, fmt.Errorf("the emoji name %q is not 2 to 32 letters, digits or underscores", upload.Name)
	}

	encoded, isURI := strings.CutPrefix(upload.Image, "data:image/png;base64,")
	image, err = base64.StdEncoding.DecodeString(encoded)
	if err != nil || !isURI {
		return "", nil, errors.New("an emoji's image is not a data URI")
	}

	size, err := png.DecodeConfig(bytes.NewReader(image))
	if err != nil {
		return "", nil, err
	}
	if len(image) > maxEmojiBytes || max(size.Width, size.Height) > maxEmojiSide {
		return "", nil, fmt.Errorf("an emoji of %d×%d and %d bytes is too large", size.Width, size.Height, len(image))
	}
	return upload.Name, image, nil
}

// checkEmojis refuses a message with an emoji that the application lacks, where Discord
// would show the bare name. It uses no regular expression, since it runs under the lock
// for every board of a load test.
func (s *Server) checkEmojis(content string) error {
	for {
		_, rest, found := strings.Cut(content, "<:")
		if !found {
			return nil
		}
		content = rest

		inside, _, closed := strings.Cut(rest, ">")
		name, digits, _ := strings.Cut(inside, ":")
		id, err := strconv.ParseInt(digits, 10, 64)
		isEmoji := closed && err == nil
		if isEmoji && s.world.Emojis[snowflake.ID(id)].Name != name {
			return fmt.Errorf("the application has no emoji <:%s>", inside)
		}
	}
}
