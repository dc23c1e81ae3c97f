// Package tile draws numbers and cards as application emojis, and knows which
// of them Discord has.
package tile

// A Look is the part that a number or a card plays on a board.
type Look uint8

// The looks.
const (
	Plain      Look = iota // still in play
	Open                   // an end that may be taken now
	First                  // taken by the first player: a circle, ●
	Second                 // taken by the second: a diamond, ◆
	FirstLast              // likewise, on the last move
	SecondLast             // likewise
)

// A Tile is a face with a look. The faces are 1 to 20, A, J, Q and K. First and
// Second also come blank, to stand for a player.
type Tile struct {
	Face string
	Look Look
}

// MaxText is the most characters that a tile takes in a message.
const MaxText = 35

// A Set holds the tiles that can be used. A nil one holds none.
type Set struct{}

// Text returns how a tile is written in a message, and whether it can be.
func (s *Set) Text(Tile) (string, bool) { return "", false }
