package ends

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sente-bot/sente/games"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

// fewestTraps walks every win from s against every perfect reply.
func fewestTraps(s State, table *Table) int {
	if s.left() < 2 {
		return 0
	}
	moves, _, _ := games.Best(s, table)
	here := 0
	if s.ToMove() == games.First {
		moves = slices.DeleteFunc(s.Moves(), func(m games.Move) bool { return !Must(table.Value(s, m)).Win })
		if len(moves) == 1 && !slices.Contains(s.Obvious(), moves[0]) {
			here = 1
		}
	}
	fewest := s.left()
	for _, m := range moves {
		fewest = min(fewest, fewestTraps(s.after(m), table))
	}
	return here + fewest
}

func TestMostRowsDealtWithTrapsHaveThem(t *testing.T) {
	const deals = 100
	rng, found := rand.New(rand.NewPCG(3, 13)), 0
	for range deals {
		s := Must(New(Must(DealWithTraps(13, 3, rng))))
		if fewestTraps(s, Must(s.Table(t.Context()))) >= 3 {
			found++
		}
	}
	if t.Logf("%d of %d", found, deals); 2*found < deals {
		t.Error("too few rows have three traps")
	}
}

func TestTooManyTrapsStillGiveADeal(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 5))
	if row := Must(DealWithTraps(5, 9, rng)); len(row) != 5 || plainLead(row) <= 0 {
		t.Errorf("got %v", row)
	}
	if _, err := DealWithTraps(MaxDeal+1, 1, rng); causeOf(err) != BadLength {
		t.Errorf("a row that is too long gave %v", err)
	}
}
