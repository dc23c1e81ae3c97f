package standin

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// call makes a request as the bot, and returns the status.
func call(t *testing.T, s *Server, method, path, body string) int {
	r, w := httptest.NewRequestWithContext(t.Context(), method, "/api/v10"+path, strings.NewReader(body)), httptest.NewRecorder()
	r.Header.Set("Authorization", "Bot "+Token)
	r.Header.Set("Content-Type", "application/json")
	s.routes().ServeHTTP(w, r)
	return w.Code
}

func serverWith(t *testing.T, emoji string) (*Server, Emoji) {
	s, err := Start(Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	s.AddEmojis(emoji)
	return s, s.world.SortedEmojis()[0]
}

func TestEmojisThatDiscordWouldRefuse(t *testing.T) {
	s, _ := serverWith(t, "taken")
	uri := func(side, padding int) string {
		var file bytes.Buffer
		if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))); err != nil {
			t.Fatal(err)
		}
		file.Write(make([]byte, padding))
		return "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())
	}
	for _, test := range []struct {
		name, image string
		ok          bool
	}{
		{"fine", uri(128, 0), true},
		{"taken", uri(128, 0), false},
		{"x", uri(128, 0), false},
		{strings.Repeat("x", 33), uri(128, 0), false},
		{"a-dash", uri(128, 0), false},
		{"wide", uri(129, 0), false},
		{"heavy", uri(128, 256<<10), false},
		{"no_picture", "data:image/png;base64,AAAA", false},
	} {
		status := call(t, s, http.MethodPost, fmt.Sprintf("/applications/%d/emojis", App), fmt.Sprintf(`{"name":%q,"image":%q}`, test.name, test.image))
		if (status == http.StatusOK) != test.ok {
			t.Errorf("%s: got %d", test.name, status)
		}
	}
}

func TestAMessageMayUseOnlyTheApplicationsEmojis(t *testing.T) {
	s, e := serverWith(t, "known")
	m := Message{ID: 5, Channel: 1, Content: "old"}
	s.With(func(w *World) { w.Messages[m.ID] = &m })
	check := func(content string, want int) {
		t.Helper()
		for method, path := range map[string]string{http.MethodPost: "/channels/1/messages", http.MethodPatch: "/channels/1/messages/5"} {
			if got := call(t, s, method, path, fmt.Sprintf(`{"content":%q}`, content)); got != want {
				t.Errorf("%s %s: got %d, want %d", method, content, got, want)
			}
		}
	}
	known := fmt.Sprintf("<:known:%d>", e.ID)
	check(known+" <: is no emoji", http.StatusOK)
	check(known+"<:known:1>", http.StatusBadRequest)
	check(fmt.Sprintf("<:other:%d>", e.ID), http.StatusBadRequest)
	s.With(func(w *World) { delete(w.Emojis, e.ID) })
	check(known, http.StatusBadRequest)
}
