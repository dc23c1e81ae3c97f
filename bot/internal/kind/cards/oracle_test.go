package cards

import (
	"fmt"
	"math/rand/v2"
	"slices"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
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

// makingKeys returns the cards that make a key total.
func makingKeys(s cards.State) []games.Move {
	return slices.DeleteFunc(s.Moves(), func(m games.Move) bool { return !isKey(play(s, int64(m))) })
}

// An instruction gives the cards that a plan's words allow.
type instruction func(s cards.State) []games.Move

// follows reports whether an instruction wins against the player to move, however
// they defend and whichever of its cards is chosen.
func follows(s cards.State, allowed instruction) bool {
	beaten := map[cards.State]bool{}
	var beats func(s cards.State) bool
	beats = func(s cards.State) bool {
		if beaten[s] {
			return true
		}
		for _, defence := range s.Moves() {
			mine := play(s, int64(defence))
			choices := allowed(mine)
			fails := func(card games.Move) bool {
				return !slices.Contains(mine.Moves(), card) || !beats(play(mine, int64(card)))
			}
			if len(choices) == 0 || slices.ContainsFunc(choices, fails) {
				return false
			}
		}
		beaten[s] = true
		return true
	}
	return beats(s)
}

// keysOr is the instruction to make a key total whenever a card does, and otherwise to take this card.
func keysOr(card int64) instruction {
	return func(s cards.State) []games.Move {
		if keys := makingKeys(s); len(keys) > 0 {
			return keys
		}
		return []games.Move{games.Move(card)}
	}
}

// lacks is told some ranks, and then the key total that each would make. The player to
// move has none of them, and so no way to a key total.
func lacks(s cards.State, said []int64) bool {
	ranks, totals := said[:len(said)/2], said[len(said)/2:]
	for i, rank := range ranks {
		if s.Left(games.Move(rank)) > 0 || int64(s.Total())+rank != totals[i] || !keyAt(s, int(totals[i])) {
			return false
		}
	}
	return !reachesKey(s)
}
