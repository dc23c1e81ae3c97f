package cards

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind/kindtest"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func TestEveryHintInCardsIsTrue(t *testing.T) {
	known := map[games.State]bool{}
	var wins func(s games.State) bool
	wins = func(s games.State) bool {
		won, ok := known[s]
		if !ok {
			won = slices.ContainsFunc(s.Moves(), func(m games.Move) bool { return !wins(Must(s.Play(m))) })
			known[s] = won
		}
		return won
	}
	play := func(s cards.State, card int64) cards.State { return Must(s.Play(games.Move(card))).(cards.State) }
	makes := func(s cards.State, said []int64) bool { return int64(play(s, said[0]).Total()) == said[1] }
	isKey := func(s cards.State) bool { return (s.Variant().Limit-s.Total())%(s.Variant().Ranks+1) == 0 }
	keyCard := func(s cards.State) int {
		return slices.IndexFunc(s.Moves(), func(m games.Move) bool { return isKey(play(s, int64(m))) })
	}
	refuted := func(s cards.State, said []int64) bool {
		return makes(s, said) && isKey(play(s, said[0])) && !wins(play(play(s, said[0]), said[2]))
	}
	kindtest.CheckHints(t, Kind{}, func(rng *rand.Rand) string {
		v := cards.Variant{Ranks: 3 + rng.IntN(4), Copies: 2 + rng.IntN(3)}
		v.Limit = 1 + rng.IntN(v.Copies*v.Ranks*(v.Ranks+1)/2-1)
		return setupOf(v)
	}, kindtest.Claims[cards.State]{
		"# makes #, and then no card fits.": func(s cards.State, said []int64) bool {
			return makes(s, said) && len(play(s, said[0]).Moves()) == 0
		},
		"# makes #, a key total, and from there every reply loses.": func(s cards.State, said []int64) bool {
			return makes(s, said) && isKey(play(s, said[0])) && !wins(play(s, said[0]))
		},
		"# makes #, a key total, but Sente's # then beats it.": refuted,
		"# makes #, a key total, but if Sente keeps playing #, the #s then run out.": func(s cards.State, said []int64) bool {
			end := play(play(s, said[0]), said[2])
			for keyCard(end) >= 0 {
				end = play(play(end, said[3]), said[2])
			}
			return refuted(s, said) && end.Left(games.Move(said[3])) == 0 && said[2]+said[3] == int64(s.Variant().Ranks+1)
		},
		"No card makes a key total, but after # makes #, every reply loses.": func(s cards.State, said []int64) bool {
			return keyCard(s) < 0 && makes(s, said) && !wins(play(s, said[0]))
		},
		"No card makes a key total, and Sente has an answer to each of them.": func(s cards.State, _ []int64) bool {
			return keyCard(s) < 0 && !wins(s)
		},
	})
}
