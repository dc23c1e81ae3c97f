package ends

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games/ends"
)

// Short rows turn up inside unrelated games by chance, and give little away.
const (
	// minAsked is the shortest row that counts when it is asked about by itself.
	minAsked = 2
	// minInsideAnother is the shortest that counts as a part of some other row.
	minInsideAnother = 4
	// minDisguised is the shortest that has a shape: any two numbers can be scaled into any other two.
	minDisguised = 3
)

// GivesAway implements [kind.Kind]. An answer gives a game away if what is left of its
// row is a stretch of the game's, or has the game's row inside it. Either may be reversed,
// and its numbers may all be multiplied, or all raised, by one amount.
func (Kind) GivesAway(game match.Position) func(asked match.Position) bool {
	gameRow := numbersLeft(game)
	minShape := max(minDisguised, min(len(gameRow), minInsideAnother))
	return func(asked match.Position) bool {
		askedRow := numbersLeft(asked)
		shortest := minAsked
		if len(asked.Moves) > 0 {
			shortest = minInsideAnother
		}
		isPartOfGame := len(askedRow) >= shortest && hasStretch(gameRow, askedRow, len(askedRow) >= minShape)
		holdsGame := len(gameRow) >= minInsideAnother && hasStretch(askedRow, gameRow, true)
		return asked.Setup == game.Setup || isPartOfGame || holdsGame
	}
}

// numbersLeft returns the row of a position.
func numbersLeft(position match.Position) []int64 {
	row, _ := parseRow(position.Setup) // a plan that is still to be dealt has no row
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
// With byShape, numbers of the same [shape] will do.
func hasStretch(row, stretch []int64, byShape bool) bool {
	key := slices.Clone[[]int64]
	if byShape {
		key = shape
	}

	reversed := slices.Clone(stretch)
	slices.Reverse(reversed)
	forwards, backwards := key(stretch), key(reversed)
	for i := 0; i+len(stretch) <= len(row); i++ {
		if part := key(row[i : i+len(stretch)]); slices.Equal(part, forwards) || slices.Equal(part, backwards) {
			return true
		}
	}
	return false
}

// shape returns the steps between a row's numbers in lowest terms, which neither scaling
// nor raising changes. That of 8 15 1 and of 26 40 12 is 1 -2.
func shape(row []int64) (steps []int64) {
	var unit int64
	for i := 1; i < len(row); i++ {
		steps = append(steps, row[i]-row[i-1])
		unit = kind.GCD(unit, row[i]-row[i-1])
	}
	for i := range steps {
		steps[i] /= max(unit, 1)
	}
	return steps
}
