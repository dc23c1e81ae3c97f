package cards

import (
	"slices"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// Where cards are missing, other totals take the place of the key totals. This file looks for a few
// such that whoever always makes the highest that they can wins.

const (
	// maxTargets is how many a person can hold in mind.
	maxTargets = 8
	// maxTargetSteps bounds the search.
	maxTargetSteps = 400
)

// findTargets returns totals that beat the player to move in s, in order.
func (v prover) findTargets(s cards.State) (totals []int, found bool) {
	steps := 0
	var extend func(totals []int) ([]int, bool)
	extend = func(totals []int) ([]int, bool) {
		steps++
		stuck, holds := v.followTargets(s, totals, map[cards.State]bool{})
		if holds || stuck == nil || len(totals) == maxTargets || steps > maxTargetSteps {
			return totals, holds
		}
		// Any further total must be one that wins there, and is higher than whatever the others would make.
		for _, card := range slices.Backward(stuck.Moves()) {
			total := stuck.Total() + int(card)
			if slices.Contains(totals, total) {
				break
			}
			if value, err := v.sol.Value(*stuck, card); err != nil || !value.Win {
				continue
			}
			if more, found := extend(append(slices.Clip(totals), total)); found {
				return more, true
			}
		}
		return nil, false
	}
	totals, found = extend(nil)
	return slices.Sorted(slices.Values(totals)), found
}

// followTargets plays the totals against every defence from s. If they fail, it returns a position in
// which they give no card or a losing one, unless there are too many positions to try.
func (v prover) followTargets(s cards.State, totals []int, beaten map[cards.State]bool) (stuck *cards.State, holds bool) {
	if beaten[s] {
		return nil, true
	}
	if len(beaten) >= maxPlanPositions {
		return nil, false
	}
	for _, defence := range slices.Backward(s.Moves()) {
		mine := after(s, defence)
		moves := slices.DeleteFunc(mine.Moves(),
			func(card games.Move) bool { return !slices.Contains(totals, mine.Total()+int(card)) })
		if len(moves) == 0 {
			return &mine, false
		}
		card := slices.Max(moves)
		if value, err := v.sol.Value(mine, card); err != nil || !value.Win {
			return &mine, false
		}
		if stuck, holds := v.followTargets(after(mine, card), totals, beaten); !holds {
			return stuck, false
		}
	}
	beaten[s] = true
	return nil, true
}
