package cards

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/sente-bot/sente/games"
)

// MaxExceptions is the most that a [Strategy] asks anyone to memorise.
const MaxExceptions = 8

// Reasons why [Table.Strategy] finds nothing. It tries no rule of another kind
// than a [Strategy].
var (
	ErrNoShortRule = errors.New(`no winning rule ` +
		`of the kind "make a key total, or else take one fixed card" has eight exceptions or fewer`)
	ErrSearchTooLarge = errors.New("this variant is too large to search for a rule")
)

// A Strategy is a winning rule short enough to memorise: play the opening;
// then play an exception if one applies, else make a key total if you can,
// with the highest card that does, else take the fallback card.
type Strategy struct {
	Winner     games.Seat
	Opening    games.Move // 0 if the winner is not the one to move
	KeyTotals  []int      // those that the rule can reach, ascending
	Fallback   games.Move // 0 if the rule never needs one
	Exceptions []Exception
	Defences   uint64 // how many ways the opponent can play; the rule beats all. 0 if the deck is endless
}

// An Exception overrides the rule in one position.
type Exception struct {
	State State
	Card  games.Move
}

// Winner returns who wins the solved state.
func (t *Table) Winner() games.Seat {
	answer, _ := t.Verdict(t.root) // a table always covers its own root
	return answer.Winner
}

// Strategy searches for the rule with the fewest exceptions, and proves it by
// playing it against every defence. It fails with [ErrNoShortRule] or
// [ErrSearchTooLarge]. An endless deck always has a rule, with no fallback or exception.
func (t *Table) Strategy(ctx context.Context) (Strategy, error) {
	if _, over := t.root.Outcome(); over {
		return Strategy{}, games.ErrGameOver
	}
	if t.root.endless {
		return t.endlessStrategy(), nil
	}
	rule, err := searchRule(ctx, t)
	if err != nil {
		return Strategy{}, err
	}
	slices.SortFunc(rule.Exceptions, func(a, b Exception) int { return byTotal(a.State, b.State) })

	start := t.root.opened(rule.Opening)
	p := proof{rule: rule, keys: start.keyCards(), beaten: map[counts]uint64{}}
	if rule.Defences, err = p.defences(start); err != nil {
		return Strategy{}, err
	}
	if !p.usedFallback {
		rule.Fallback = 0
	}
	rule.KeyTotals = start.keyTotalsAhead()
	rule.Winner = t.Winner()
	return rule, nil
}

// opened returns the state in which the loser first moves.
func (s State) opened(opening games.Move) State {
	if opening == 0 {
		return s
	}
	return s.after(opening)
}

// keyTotalsAhead returns the key totals that a reply and then a card, or more of
// both, could make from s if no rank ran out. A rule needs no others.
func (s State) keyTotalsAhead() []int {
	plies := make([]int, s.limit+1) // the most cards that make each total; 0 if none do
	cards := s.Cards()
	for total := s.total; total < s.limit; total++ {
		for _, card := range cards {
			if next := total + int(card); next <= s.limit && (total == s.total || plies[total] > 0) {
				plies[next] = max(plies[next], plies[total]+1)
			}
		}
	}
	var ahead []int
	for _, total := range s.KeyTotals() {
		if plies[total] >= 2 {
			ahead = append(ahead, total)
		}
	}
	return ahead
}

func byTotal(a, b State) int {
	return cmp.Or(cmp.Compare(a.total, b.total), slices.Compare(a.played[:], b.played[:]))
}

// A proof plays a rule out by the rules of the game alone, without the table.
type proof struct {
	rule         Strategy
	keys         keyCards
	beaten       map[counts]uint64
	usedFallback bool
}

// defences counts the games from s, with the opponent to move. It fails if the
// rule is left without a legal card in any of them.
func (p *proof) defences(s State) (uint64, error) {
	if n, ok := p.beaten[s.played]; ok {
		return n, nil
	}
	var all uint64
	for _, reply := range s.Moves() {
		mine := s.after(reply)
		card := p.card(mine)
		if !mine.legal(card) {
			return 0, fmt.Errorf("the rule that was found fails at %s", mine.Code())
		}
		n, err := p.defences(mine.after(card))
		if err != nil {
			return 0, err
		}
		var carry uint64
		if all, carry = bits.Add64(all, n, 0); carry != 0 {
			return 0, ErrSearchTooLarge
		}
	}
	all = max(all, 1) // no reply fits: one finished game
	p.beaten[s.played] = all
	return all, nil
}

func (p *proof) card(s State) games.Move {
	for _, e := range p.rule.Exceptions {
		if e.State == s {
			return e.Card
		}
	}
	if card := p.keys.in(s); card != 0 {
		return card
	}
	p.usedFallback = true
	return p.rule.Fallback
}
