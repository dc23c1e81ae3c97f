package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/cli"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

// withTiles has every tile ready before the test begins, and draws none.
func withTiles(h *harness) {
	h.deps.Tiles = true
	h.server.AddEmojis(picture.TileNames()...)
}

func (p *process) hasTiles() bool {
	_, ok := p.Tiles.Text(picture.Tile{Face: "7", Look: picture.Open})
	return ok
}

func TestTilesAreReadyOnlyWhenAskedFor(t *testing.T) {
	t.Parallel()
	equal(t, "with tiles", startSerial(t, withTiles).hasTiles(), true)
	startSerial(t, func(h *harness) {
		h.server.Break("/emojis", 1, func(http.ResponseWriter, *http.Request, http.Handler) { t.Error("it asked about emojis") })
	}).say(standin.Actor{User: 1, Guild: standin.Guild, Channel: standin.Channel}, longRow).public()
}

func TestOneProcessUploadsAndAnotherPicksUp(t *testing.T) {
	h := start(t, withTiles, func(h *harness) {
		h.config.ShardCount, h.config.ShardIDs = 2, []int{1}
		h.server.RemoveEmoji(picture.TileNames()[5])
	})
	requests := h.server.Break("/emojis", 0, nil)
	Until(t, "shard 1 has looked three more times", func() bool { h.clock.Advance(time.Second); return requests.Load() >= 3 })
	equal(t, "emojis without shard 0", len(h.server.Emojis()), len(picture.TileNames())-1)
	equal(t, "tiles without shard 0", h.hasTiles(), false)

	even := h.config
	even.ShardIDs = []int{0}
	uploader := h.launch(even)
	Until(t, "both have tiles", func() bool { h.clock.Advance(time.Second); return uploader.hasTiles() && h.hasTiles() })
}

func TestGamesGoOnWhileAnUploadHangs(t *testing.T) {
	h := start(t, withTiles, func(h *harness) { h.server.RemoveEmoji(picture.TileNames()[5]) })
	requests := h.server.Break("/emojis", 1, func(http.ResponseWriter, *http.Request, http.Handler) { <-t.Context().Done() })
	Until(t, "the upload has begun", func() bool { h.clock.Advance(time.Second); return requests.Load() > 0 })
	board := h.say(h.alice, longRow).message()
	h.press(h.alice, board, "Left")
	equal(t, "moves", len(h.match(board).Moves), 2)
}

func TestTryHasColourOnlyWhenInteractiveAndAllowed(t *testing.T) {
	for _, test := range []struct {
		name, noColour    string
		interactive, want bool
	}{
		{"in a terminal", "", true, true},
		{"piped", "", false, false},
		{"with NO_COLOR", "1", true, false},
	} {
		t.Setenv("NO_COLOR", test.noColour)
		var out strings.Builder
		Must(0, cli.Try(t.Context(), cli.TryConfig{In: strings.NewReader("/play ends\n"), Out: &out, Interactive: test.interactive}))
		equal(t, "colour "+test.name, strings.Contains(out.String(), "\x1b["), test.want)
		equal(t, "tiles "+test.name, strings.Contains(out.String(), "▸"), test.want)
		equal(t, "raw emojis "+test.name, strings.Contains(out.String(), "sente_"), false)
	}
}
