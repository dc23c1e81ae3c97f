package cards

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind/kindtest"
	. "github.com/sente-bot/sente/bot/internal/try/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func randomDeck(rng *rand.Rand) string {
	ranks, copies := 3+rng.IntN(4), 2+rng.IntN(3)
	if rng.IntN(2) == 0 {
		deck, total := "", 0
		for _, rank := range rng.Perm(8)[:ranks] {
			n := 1 + rng.IntN(copies)
			deck, total = deck+fmt.Sprintf("%dx%d ", rank+1, n), total+(rank+1)*n
		}
		if start, err := Must(cards.ReadPack(deck, 1)).Start(rng.IntN(total)); err == nil {
			return setupFor(start)
		}
	}
	v := cards.Deck(ranks, copies)
	v.Limit = 1 + rng.IntN(copies*ranks*(ranks+1)/2-1)
	return setupOf(v)
}

func play(s cards.State, card int64) cards.State { return Must(s.Play(games.Move(card))).(cards.State) }

// keyAt works out, apart from the library, whether a total loses with endless cards.
func keyAt(s cards.State, total int) bool {
	limit := s.Limit()
	lost := make([]bool, limit+1)
	for t := limit; t >= total; t-- {
		lost[t] = !slices.ContainsFunc(s.Cards(), func(c games.Move) bool { return t+int(c) <= limit && lost[t+int(c)] })
	}
	return total <= limit && lost[total]
}

func isKey(s cards.State) bool { return keyAt(s, s.Total()) }

func reachesKey(s cards.State) bool {
	return slices.ContainsFunc(s.Moves(), func(m games.Move) bool { return isKey(play(s, int64(m))) })
}

// An oracle is plain minimax, with a memory.
type oracle map[games.State]bool

func (o oracle) wins(s games.State) bool {
	won, ok := o[s]
	if !ok {
		won = slices.ContainsFunc(s.Moves(), func(m games.Move) bool { return !o.wins(Must(s.Play(m))) })
		o[s] = won
	}
	return won
}

// drain returns how many times a winning card must be played before its answer is
// missing, and the key total that is then missed; or 0 if that does not happen.
func (o oracle) drain(s cards.State, card, answer int64) (times int, missed int64) {
	for slices.Contains(s.Moves(), games.Move(card)) {
		s, times = play(s, card), times+1
		if o.wins(s) || !keyAt(s, s.Total()+int(answer)) {
			break
		}
		if s.Left(games.Move(answer)) == 0 && !reachesKey(s) {
			return times, int64(s.Total()) + answer
		}
		s = play(s, answer)
	}
	return 0, 0
}

// gone and runsOut are told a card, its answer and the total missed.
func (o oracle) gone(s cards.State, said []int64) bool {
	times, missed := o.drain(s, said[0], said[1])
	return times == 1 && missed == said[2]
}

func (o oracle) runsOut(s cards.State, said []int64) bool {
	times, missed := o.drain(s, said[0], said[1])
	return times > 1 && missed == said[2]
}

func TestEveryHintInCardsIsTrue(t *testing.T) {
	o := oracle{}
	makesSaid := func(s cards.State, said []int64) bool { return int64(play(s, said[0]).Total()) == said[1] }
	refuted := func(s cards.State, said []int64) bool {
		return makesSaid(s, said) && isKey(play(s, said[0])) && !o.wins(play(play(s, said[0]), said[2]))
	}
	kindtest.CheckHints(t, Kind{}, randomDeck, kindtest.Claims[cards.State]{
		"# makes #, and then no card fits.": func(s cards.State, said []int64) bool {
			return makesSaid(s, said) && len(play(s, said[0]).Moves()) == 0
		},
		"# makes #, a key total, and from there every reply loses.": func(s cards.State, said []int64) bool {
			return makesSaid(s, said) && isKey(play(s, said[0])) && !o.wins(play(s, said[0]))
		},
		"# makes #, a key total, but Sente's # then beats it.": refuted,
		"# makes #, a key total, but if Sente keeps playing #, the #s then run out.": func(s cards.State, said []int64) bool {
			n, _ := o.drain(play(s, said[0]), said[2], said[3])
			return refuted(s, said) && n > 1
		},
		"# makes #, a key total, but after Sente's # no # is left to make #.": func(s cards.State, said []int64) bool {
			return refuted(s, said) && o.gone(play(s, said[0]), said[2:])
		},
		"No card makes a key total, but after # makes #, every reply loses.": func(s cards.State, said []int64) bool {
			return !reachesKey(s) && makesSaid(s, said) && !o.wins(play(s, said[0]))
		},
		"No card makes a key total, and Sente has an answer to each of them.": func(s cards.State, _ []int64) bool {
			return !reachesKey(s) && !o.wins(s)
		},
	})
}
