package view

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// playOn adds at most n random low cards to the moves made from start.
func playOn(start games.State, moves []games.Move, n int, rng *rand.Rand) []games.Move {
	moves = slices.Clone(moves)
	s, _ := games.Replay(start, moves)
	for ; n > 0 && len(s.Moves()) > 0; n-- {
		move := s.Moves()[rng.IntN(min(2, len(s.Moves())))]
		moves = append(moves, move)
		s, _ = s.Play(move)
	}
	return moves
}

func TestABranchOfAHundredMovesFitsAnywhereOnALine(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 4))
	for ranks := 1; ranks <= cards.MaxRanks; ranks++ {
		start, _ := cards.NewEndless(ranks, 1000)
		line := playOn(start, nil, 1000, rng)
		for _, fork := range []int{0, 5, 256, len(line) - 100, len(line)} {
			moves := playOn(start, line[:fork], 100, rng)
			written, fits := ButtonID{Action: ButtonPlayFrom, Match: math.MaxInt64, Arg: 255}.Along(start, line, moves)
			id, _ := ParseButton(written.String())
			got, ok := id.MovesAlong(start, line)
			if !fits || !ok || !slices.Equal(got, moves) || len(written.String()) > 100 {
				t.Fatalf("%d ranks, from move %d: %s fits %v, and reads back %v", ranks, fork, written, fits, ok)
			}
		}
	}
}

func TestAShortGameKeepsItsReleasedPath(t *testing.T) {
	start, _ := cards.New(cards.Classic())
	line := []games.Move{5, 2, 3}
	if got, _ := (ButtonID{}).Along(start, line, line); got != (ButtonID{}).WithMoves(start, line) {
		t.Errorf("got %s", got)
	}
}

func TestABranchFromNowhereIsRefused(t *testing.T) {
	start, _ := cards.NewEndless(2, 3)
	for _, id := range []ButtonID{{Path: "3.0"}, {Path: "-1.0"}, {Path: ".0"}, {Path: "1."}, {Path: "1.0.0"}, {Path: "2.0", Version: 1}} {
		if moves, ok := id.MovesAlong(start, []games.Move{1, 2}); ok {
			t.Errorf("%+v is read as %v", id, moves)
		}
	}
}
