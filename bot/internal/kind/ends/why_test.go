package ends

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind/kindtest"
	"github.com/sente-bot/sente/games/ends"
)

func lead(row []int64) int64 {
	if len(row) == 0 {
		return 0
	}
	return max(row[0]-lead(row[1:]), row[len(row)-1]-lead(row[:len(row)-1]))
}

// facing returns the row turned so that the end which a sentence names first
// is at its front, and by how much taking that beats taking the other end.
func facing(s ends.State, said []int64) (row []int64, gain int64) {
	row = s.Row()
	last := len(row) - 1
	if row[0] != said[0] || row[0] == row[last] && said[len(said)-1] == 1 {
		slices.Reverse(row)
	}
	return row, row[0] - lead(row[1:]) - (row[last] - lead(row[:last]))
}

func randomRow(rng *rand.Rand) string {
	row := make([]int64, 1+rng.IntN(9))
	for i := range row {
		row[i] = rng.Int64N(15) - 4
	}
	return setup(row)
}

func TestEveryHintInEndsIsTrue(t *testing.T) {
	kindtest.CheckHints(t, Kind{}, randomRow, kindtest.Claims[ends.State]{
		"Only # is left.": func(s ends.State, said []int64) bool { return slices.Equal(s.Row(), said) },
		"Both ends lead to the same final score.": func(s ends.State, _ []int64) bool {
			_, gain := facing(s, []int64{0})
			return gain == 0
		},
		"Taking # uncovers #.": func(s ends.State, said []int64) bool {
			row, gain := facing(s, said)
			return row[0] == said[0] && row[1] == said[1] && gain < 0
		},
		"This time the larger end is better: taking # instead costs # of the final margin.": func(s ends.State, said []int64) bool {
			row, gain := facing(s, said)
			return row[0] == said[0] && row[0] < row[len(row)-1] && gain == -said[1]
		},
		"Taking # gains nothing on # now, but adds # to the final margin.": func(s ends.State, said []int64) bool {
			row, gain := facing(s, said)
			return row[0] == said[0] && row[len(row)-1] == said[1] && said[0] <= said[1] && gain == said[2] && gain > 0
		},
	})
}
