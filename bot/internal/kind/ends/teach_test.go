package ends

import (
	"slices"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind/kindtest"
	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games/ends"
)

func forcesBoth(s ends.State) bool {
	_, _, left := shadow(s, ends.Left)
	_, _, right := shadow(s, ends.Right)
	return left && right
}

func TestEveryNudgeInEndsIsTrueAndKeepsTheSecret(t *testing.T) {
	answer := func(s ends.State) string {
		larger := s.Obvious()
		switch {
		case len(larger) > 1 || wins(s, ends.Left) == wins(s, ends.Right):
			return ""
		case wins(s, larger[0]):
			return "the larger end"
		default:
			return "the smaller end"
		}
	}
	kindtest.CheckNudges(t, Kind{}, randomRow, answer, kindtest.Nudges[ends.State]{
		"An even count is left, so you can force every second number, starting from either end. Add up both sets: is one enough, with your points so far? If not, fold the row, which merges each peak with its neighbours.": forcesBoth,
		"See what each end uncovers. Then fold the row, which merges each peak with its neighbours, and compare the two ends of what is left.":                                                                               func(s ends.State) bool { return len(s.Row())%2 == 1 },
	})
}

func TestARowAndItsMirrorImageGetTheSameNudge(t *testing.T) {
	p, k := Must(locale.Load()).English, Kind{}
	for s := range kindtest.Positions(t, k, randomRow) {
		row := s.(ends.State).Row()
		straight := Must(ends.New(row))
		slices.Reverse(row)
		mirrored := Must(ends.New(row))
		if k.Nudge(p, straight) != k.Nudge(p, mirrored) {
			t.Fatalf("the nudge tells the ends of %v apart", row)
		}
	}
}
