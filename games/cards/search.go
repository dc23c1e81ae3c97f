package cards

import (
	"cmp"
	"context"
	"slices"

	"github.com/sente-bot/sente/games"
)

// Bounds on one search. They count work rather than time, so that every
// machine gives the same answer.
const (
	maxSearchSteps = 3_000_000
	maxRemembered  = 300_000 // positions, which is about 15 MB
)

// A search looks for the exceptions that make a rule win. All the states that
// it handles have the winner to move, and are won.
type search struct {
	table    *Table
	keys     keyCards
	fallback games.Move
	sound    map[counts]bool // whether the bare rule wins from a state
	steps    int
	err      error
}

// searchRule returns the opening, fallback and exceptions of the shortest rule.
// Each rule found lowers the allowance for the rest, and ties go to the lowest
// fallback, then the lowest opening.
func searchRule(ctx context.Context, t *Table) (Strategy, error) {
	openings := t.winning(t.root)
	if len(openings) == 0 {
		openings = []games.Move{0}
	}
	var best Strategy
	s := search{table: t, keys: t.root.keyCards(), sound: map[counts]bool{}}
	allowed := MaxExceptions
	for _, s.fallback = range t.root.Cards() {
		clear(s.sound)
		for _, opening := range openings {
			open := s.unsoundReplies(nil, t.root.opened(opening))
			for budget := 0; budget <= allowed; budget++ {
				if exceptions, ok := s.mend(ctx, open, budget); ok {
					best = Strategy{Opening: opening, Fallback: s.fallback, Exceptions: exceptions}
					allowed = budget - 1
				}
			}
		}
	}
	switch {
	case s.err != nil:
		return Strategy{}, s.err
	case best.Fallback == 0:
		return Strategy{}, ErrNoShortRule
	default:
		return best, nil
	}
}

// mend returns at most budget exceptions with which the rule wins from every
// open state. It decides the lowest total first, which no other open state can
// lead to, so that each state is decided once. An exception is tried even where
// the rule's card wins, since one early turn can save several later ones.
func (s *search) mend(ctx context.Context, open []State, budget int) ([]Exception, bool) {
	if s.err == nil {
		s.err = ctx.Err()
	}
	if s.err != nil || s.needs(open, budget) > budget {
		return nil, false
	}
	if len(open) == 0 {
		return nil, true
	}
	here, rest := open[0], open[1:]
	byRule := s.ruleCard(here)
	if s.table.wins(here, byRule) {
		if exceptions, ok := s.mend(ctx, s.unsoundReplies(rest, here.after(byRule)), budget); ok {
			return exceptions, true
		}
	}
	for _, card := range s.table.winning(here) {
		if card == byRule {
			continue
		}
		if exceptions, ok := s.mend(ctx, s.unsoundReplies(rest, here.after(card)), budget-1); ok {
			return append(exceptions, Exception{State: here, Card: card}), true
		}
	}
	return nil, false
}

// ruleCard returns what the rule plays if no exception applies. It may be illegal.
func (s *search) ruleCard(here State) games.Move { return cmp.Or(s.keys.in(here), s.fallback) }

// unsoundReplies returns open plus the replies to from that beat the bare rule,
// in order of total.
func (s *search) unsoundReplies(open []State, from State) []State {
	open = slices.Clone(open)
	for _, reply := range from.Moves() {
		if next := from.after(reply); !s.isSound(next) {
			if i, found := slices.BinarySearchFunc(open, next, byTotal); !found {
				open = slices.Insert(open, i, next)
			}
		}
	}
	return open
}

func (s *search) isSound(here State) bool {
	if s.steps++; s.steps > maxSearchSteps || len(s.sound) > maxRemembered {
		s.err = ErrSearchTooLarge
		return false
	}
	sound, known := s.sound[here.played]
	if known {
		return sound
	}
	if card := s.ruleCard(here); s.table.wins(here, card) {
		next := here.after(card)
		sound = !slices.ContainsFunc(next.Moves(), func(reply games.Move) bool {
			return !s.isSound(next.after(reply))
		})
	}
	s.sound[here.played] = sound
	return sound
}

// needs returns a lower bound on the exceptions for the open states, counting
// no further than budget+1. Each game that the bare rule loses must meet an
// exception, so games that share no state need one each.
func (s *search) needs(open []State, budget int) int {
	used := map[counts]bool{}
	var loses func(here State) bool
	loses = func(here State) bool {
		if used[here.played] || s.isSound(here) || s.err != nil {
			return false
		}
		used[here.played] = true
		card := s.ruleCard(here)
		if !s.table.wins(here, card) {
			return true
		}
		next := here.after(card)
		return slices.ContainsFunc(next.Moves(), func(reply games.Move) bool { return loses(next.after(reply)) })
	}
	n := 0
	for _, here := range slices.Backward(open) { // short games first: they block fewer others
		if n <= budget && loses(here) {
			n++
		}
	}
	return n
}
