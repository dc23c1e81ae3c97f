package puzzle

import (
	"math/rand/v2"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind"
	endskind "github.com/sente-bot/sente/bot/internal/kind/ends"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

func TestAPrizeUncoveredAtOnceIsTwoPliesDeep(t *testing.T) {
	s := Must(ends.New([]int64{8, 15, 3, 7}))
	if got := Must(trap{s, ends.Right, s.Obvious()}.depth(endskind.Kind{})); got != 2 {
		t.Errorf("the depth is %d", got)
	}
}

// minimax rates m for its mover, without pruning.
func minimax(k kind.Kind, s games.State, m games.Move, plies int) int64 {
	next := Must(s.Play(m))
	switch o, over := next.Outcome(); {
	case over && o.Winner == s.ToMove():
		return won
	case over:
		return -won
	case plies == 1:
		return -k.Glance(next)
	}
	worst := int64(won)
	for _, reply := range next.Moves() {
		worst = min(worst, -minimax(k, next, reply, plies-1))
	}
	return worst
}

func TestDepthAgreesWithPlainMinimax(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 5))
	for _, k := range puzzlers() {
		depths := map[int]bool{}
		for range 40 {
			for turn := Must(newGrader(t.Context(), k, Must(k.LadderCandidate(1500, rng)), 1)).first; turn != nil; turn = turn.next[0] {
				tr, isTrap := turn.trap(k)
				if !isTrap {
					continue
				}
				want := 1
				for want < maxDepth && minimax(k, tr.state, tr.winning, want) <= minimax(k, tr.state, tr.obvious[0], want) {
					want++
				}
				if got := Must(tr.depth(k)); got != want {
					t.Fatalf("%v: depth %d, want %d", tr.state, got, want)
				}
				depths[want] = true
			}
		}
		if len(depths) < 2 {
			t.Errorf("%s: only the depths %v were tried", k.Name(), depths)
		}
	}
}
