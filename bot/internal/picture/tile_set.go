package picture

import (
	"sync/atomic"

	"github.com/sente-bot/sente/bot/internal/discord"
)

// A TileSet holds the tiles that can be used: all or none, so that a board does not
// go back and forth while they are being uploaded. A nil one holds none.
// Goroutines may share it.
type TileSet struct {
	texts atomic.Pointer[map[Tile]string]
}

// Text returns how a tile is written in a message, and whether it can be.
func (s *TileSet) Text(t Tile) (string, bool) {
	if s == nil {
		return "", false
	}
	texts := s.texts.Load()
	if texts == nil {
		return "", false
	}
	text, ok := (*texts)[t]
	return text, ok
}

// Update makes the set agree with an application's emojis, and returns the tiles
// that are missing from them.
func (s *TileSet) Update(emojis []discord.Emoji) (missing []Tile) {
	byName := map[string]discord.Emoji{}
	for _, e := range emojis {
		byName[e.Name] = e
	}

	texts := map[Tile]string{}
	for _, t := range all() {
		if e, ok := byName[t.name()]; ok {
			texts[t] = e.String()
		} else {
			missing = append(missing, t)
		}
	}

	if missing != nil {
		texts = nil // all or none
	}
	s.texts.Store(&texts)
	return missing
}
