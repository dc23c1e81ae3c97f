package match

import "testing"

func TestTheStakeFallsAsPuzzlesArePlayed(t *testing.T) {
	for puzzles, want := range map[int]int{0: 333, 14: 100, 30: 55, 56: 32, 1000: 32} {
		if got := (Match{}).OnLadder(Ladder{Puzzles: puzzles}).Stake; got != want {
			t.Errorf("after %d puzzles: got %d, want %d", puzzles, got, want)
		}
	}
}
