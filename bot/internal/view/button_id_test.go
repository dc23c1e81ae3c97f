package view

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
	"github.com/sente-bot/sente/games/ends"
)

func TestTheStoredFormat(t *testing.T) {
	for customID, want := range map[string]ButtonID{
		"move:1y2p0ij32e8e7:12:1": {ButtonMove, math.MaxInt64, 12, 1, ""},
		"retry:z:2147483647:255":  {ButtonRetry, 35, math.MaxInt32, 255, ""},
		"explore:z:1:1000":        {ButtonExplore, 35, 1, 1000, ""},
		"delete:0:0:0":            {Action: ButtonDelete},
		"newer:1:2:3":             {"newer", 1, 2, 3, ""},
		"step:1:2:3:Zz":           {ButtonStep, 1, 2, 3, "Zz"},
	} {
		if got, ok := ParseButton(customID); !ok || got != want || want.String() != customID {
			t.Errorf("%s is read as %+v, %v, and written as %s", customID, got, ok, want)
		}
	}
}

func TestMalformedIDsAreRefused(t *testing.T) {
	for name, customID := range map[string]string{
		"empty":                  "",
		"a part short":           "move:1:1",
		"a part too many":        "move:1:1:1:1:1",
		"no match":               "move::1:1",
		"a match past 63 bits":   "move:1y2p0ij32e8e8:1:1",
		"a negative version":     "move:1:-1:1",
		"a version past 31 bits": "move:1:2147483648:1",
		"an argument past 255":   "move:1:1:256",
	} {
		if got, ok := ParseButton(customID); ok {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTheLongestGamesFitACustomID(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	for ranks := 1; ranks <= cards.MaxRanks; ranks++ {
		for copies := 2; copies <= cards.MaxCopies; copies++ {
			v := cards.Variant{Ranks: ranks, Copies: copies, Limit: copies*ranks*(ranks+1)/2 - 1}
			start, err := cards.New(v)
			for ; err != nil; start, err = cards.New(v) {
				v.Limit = v.Limit * 9 / 10
			}
			// Low cards make a game long, and random ones keep every rank on offer.
			for _, among := range []int{1, 4, cards.MaxRanks} {
				var moves []games.Move
				for s := games.State(start); len(s.Moves()) > 0; s, _ = s.Play(moves[len(moves)-1]) {
					moves = append(moves, s.Moves()[rng.IntN(min(among, len(s.Moves())))])
				}
				customID := ButtonID{Action: ButtonPlayFrom, Match: math.MaxInt64, Arg: 255}.WithMoves(start, moves).String()
				id, _ := ParseButton(customID)
				if got, ok := id.Moves(start); !ok || !slices.Equal(got, moves) || len(customID) > 100 {
					t.Fatalf("%v: %v became %s, and then %v", v, moves, customID, got)
				}
			}
		}
	}
}

func TestAPathThatIsNoGameIsRefused(t *testing.T) {
	start, _ := ends.New([]int64{1, 2})
	for _, id := range []ButtonID{{}, {Path: "-1", Version: 1}, {Path: "!"}, {Path: "2", Version: 1}, {Path: "0", Version: 3}, {Path: "0", Version: math.MaxInt32}} {
		if moves, ok := id.Moves(start); ok {
			t.Errorf("%+v is read as %v", id, moves)
		}
	}
}
