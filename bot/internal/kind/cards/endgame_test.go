package cards

import (
	"math/rand/v2"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func TestNoTwoCandidatesLeaveTheSameGame(t *testing.T) {
	t.Parallel()
	const lots = 12
	rng, seen := rand.New(rand.NewPCG(1, 2)), map[endgame]bool{}
	for _, size := range []kind.Size{kind.Short, kind.Middling, kind.Long} {
		before := len(seen)
		for index := range lots {
			for c, err := range (Kind{}).Candidates(size, 1, kind.Lot{Index: index, Count: lots}, rng) {
				start := Must(parseSetup(Must(c, err).Setup))
				s := Must(games.Replay(start, c.Given)).(cards.State)

				game := endgame{room: s.Limit() - s.Total()}
				for rank := 1; rank <= 6; rank++ {
					if copies := start.Pack()[rank]; copies < 1 || copies > 4 {
						t.Fatalf("%q has %d of rank %d", c.Setup, copies, rank)
					}
					game.left[rank] = uint8(min(s.Left(games.Move(rank)), game.room/rank))
				}
				if seen[game] {
					t.Fatalf("%+v came up twice", game)
				}
				seen[game] = true
			}
		}
		if count := len(seen) - before; count < 5000 {
			t.Errorf("size %d has only %d games", size, count)
		}
	}
}
