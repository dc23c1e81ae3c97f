package picture

import (
	"strconv"
	"sync/atomic"

	"github.com/sente-bot/sente/bot/internal/discord"
)

// A Look is the part that a number or a card plays on a board.
type Look uint8

// The looks.
const (
	Plain      Look = iota // still in play
	Open                   // an end that may be taken now
	First                  // taken by the first player: a circle, ●
	Second                 // taken by the second: a diamond, ◆
	FirstLast              // taken by the first player on the last move
	SecondLast             // taken by the second on the last move
)

// A Tile is a face with a look. The faces are 1 to 20, A, J, Q and K. First and
// Second also come blank, to stand for a player.
type Tile struct {
	Face string
	Look Look
}

// MaxTileText is the most characters that a tile takes in a message.
const MaxTileText = 35

// version ends every name. An emoji's image cannot be replaced, so change this
// with the drawing: old boards then keep the old tiles.
const version = "1"

// lookLetters has a letter for each Look, in order.
const lookLetters = "pofsxy"

// name returns the tile's name as an emoji, such as sente_12f1.
func (t Tile) name() string { return "sente_" + t.Face + string(lookLetters[t.Look]) + version }

// all returns every tile.
func all() []Tile {
	tiles := []Tile{{Look: First}, {Look: Second}}
	for look := Plain; look <= SecondLast; look++ {
		for n := 1; n <= 20; n++ {
			tiles = append(tiles, Tile{strconv.Itoa(n), look})
		}
		if look != Open { // only a row of numbers has ends
			for _, letter := range "AJQK" {
				tiles = append(tiles, Tile{string(letter), look})
			}
		}
	}
	return tiles
}

// TileNames returns the name of every tile's emoji.
func TileNames() (names []string) {
	for _, t := range all() {
		names = append(names, t.name())
	}
	return names
}

// TileNamed returns the tile that an emoji's name stands for, if any.
func TileNamed(name string) (Tile, bool) {
	for _, t := range all() {
		if t.name() == name {
			return t, true
		}
	}
	return Tile{}, false
}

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
