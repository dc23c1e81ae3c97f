package ends

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sente-bot/sente/games"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

// mostFreeTurns walks every win from s against every perfect reply.
func mostFreeTurns(s State, table *Table) int {
	if s.left() < 2 {
		return 0
	}
	moves, _, _ := games.Best(s, table)
	here := 0
	if s.ToMove() == games.First {
		moves = slices.DeleteFunc(s.Moves(), func(m games.Move) bool { return !Must(table.Value(s, m)).Win })
		here = len(moves) - 1
	}
	most := 0
	for _, m := range moves {
		most = max(most, mostFreeTurns(s.after(m), table))
	}
	return here + most
}

func TestATenseRowHasItsTension(t *testing.T) {
	for length, want := range map[int]Tension{7: {1, 0}, 10: {1, 2}, 15: {2, 1}} {
		rng := rand.New(rand.NewPCG(3, 15))
		for range 20 {
			row, found := DealTense(length, want, rng)
			if !found || len(row) != length || plainLead(row) <= 0 {
				t.Fatalf("length %d: got %v, %t", length, row, found)
			}
			s := Must(New(row))
			table := Must(s.Table(t.Context()))
			if fewestTraps(s, table) < want.MinTraps || mostFreeTurns(s, table) > want.MaxFreeTurns {
				t.Errorf("%v lacks %+v", row, want)
			}
		}
	}
}

func TestAnImpossibleTenseRowIsNotFound(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 5))
	for _, length := range []int{MinDeal - 1, 5, MaxDeal + 1} {
		if row, found := DealTense(length, Tension{MinTraps: 9}, rng); found {
			t.Errorf("got %v", row)
		}
	}
}
