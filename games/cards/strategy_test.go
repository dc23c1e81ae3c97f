package cards

import (
	"cmp"
	"errors"
	"slices"
	"testing"

	"github.com/sente-bot/sente/games"
)

// firstLoss returns the winner's states in one game that the rule loses.
func firstLoss(s State, fallback games.Move, exceptions map[State]games.Move) []State {
	for _, reply := range s.Moves() {
		mine := s.after(reply)
		card, ok := exceptions[mine]
		if !ok {
			card = slices.Max(append(mine.Obvious(), 0))
			card = cmp.Or(card, fallback)
		}
		if !mine.legal(card) {
			return []State{mine}
		}
		if rest := firstLoss(mine.after(card), fallback, exceptions); rest != nil {
			return append(rest, mine)
		}
	}
	return nil
}

// mendable is a brute-force search that uses no table and no bounds.
func mendable(s State, fallback games.Move, exceptions map[State]games.Move, budget int) bool {
	loss := firstLoss(s, fallback, exceptions)
	for _, here := range loss {
		if _, taken := exceptions[here]; taken || budget == 0 {
			continue
		}
		for _, card := range here.Moves() {
			exceptions[here] = card
			ok := mendable(s, fallback, exceptions, budget-1)
			delete(exceptions, here)
			if ok {
				return true
			}
		}
	}
	return loss == nil
}

func TestTheRuleWinsAndNoShorterOneDoes(t *testing.T) {
	withExceptions := 0
	for _, v := range []Variant{{3, 3, 0}, {4, 2, 0}, {4, 3, 0}, {5, 1, 0}, {5, 2, 0}, {6, 1, 0}} {
		for v.Limit = 1; v.Limit < v.deckTotal(); v.Limit++ {
			table := solved(v)
			rule, err := table.Strategy(t.Context())
			fewest := len(rule.Exceptions)
			if errors.Is(err, ErrNoShortRule) {
				fewest = MaxExceptions + 1
			} else if err != nil {
				t.Fatalf("%+v: %v", v, err)
			}
			exceptions := map[State]games.Move{}
			for _, e := range rule.Exceptions {
				exceptions[e.State] = e.Card
			}
			if err == nil && firstLoss(table.root.opened(rule.Opening), rule.Fallback, exceptions) != nil {
				t.Fatalf("%+v: %+v can lose", v, rule)
			}
			if fewest == 0 {
				continue
			}
			withExceptions++
			for _, opening := range append(table.root.Moves(), 0) {
				for fallback := games.Move(1); int(fallback) <= v.Ranks; fallback++ {
					if mendable(table.root.opened(opening), fallback, map[State]games.Move{}, min(fewest-1, 3)) {
						t.Fatalf("%+v: opening %d with fallback %d needs fewer than %d exceptions", v, opening, fallback, fewest)
					}
				}
			}
		}
	}
	if withExceptions < 20 {
		t.Errorf("only %d variants needed exceptions", withExceptions)
	}
}

func TestSomeVariantsHaveNoShortRule(t *testing.T) {
	if _, err := solved(Variant{10, 4, 100}).Strategy(t.Context()); !errors.Is(err, ErrNoShortRule) {
		t.Errorf("got %v", err)
	}
}
