package ends

import (
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games/ends"
)

// Short rows turn up inside unrelated games by chance, and give little away.
const (
	// minAsked is the shortest row that counts when it is asked about by itself.
	minAsked = 2
	// minInsideAnother is the shortest that counts as a part of some other row.
	minInsideAnother = 4
)

// GivesAway implements [kind.Kind]. An answer gives a game away if what is left of its
// row is a stretch of the game's, or has the game's row inside it. Either may be reversed.
func (Kind) GivesAway(game match.Position) func(asked match.Position) bool {
	gameRow := numbersLeft(game)
	return func(asked match.Position) bool {
		askedRow := numbersLeft(asked)
		shortest := minAsked
		if len(asked.Moves) > 0 {
			shortest = minInsideAnother
		}
		isPartOfGame := len(askedRow) >= shortest && hasStretch(gameRow, askedRow)
		holdsGame := len(gameRow) >= minInsideAnother && hasStretch(askedRow, gameRow)
		return asked.Setup == game.Setup || isPartOfGame || holdsGame
	}
}

// numbersLeft returns the row of a position, in the digits of its set-up.
func numbersLeft(position match.Position) []string {
	row := strings.Fields(position.Setup)
	for _, move := range position.Moves[:min(len(position.Moves), len(row))] {
		if move == ends.Left {
			row = row[1:]
		} else {
			row = row[:len(row)-1]
		}
	}
	return row
}

// hasStretch reports whether a row holds these numbers side by side, in either direction.
func hasStretch(row, stretch []string) bool {
	reversed := slices.Clone(stretch)
	slices.Reverse(reversed)
	for i := 0; i+len(stretch) <= len(row); i++ {
		if part := row[i : i+len(stretch)]; slices.Equal(part, stretch) || slices.Equal(part, reversed) {
			return true
		}
	}
	return false
}
