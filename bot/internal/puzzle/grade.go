package puzzle

import (
	"slices"

	"github.com/sente-bot/sente/games"
)

// A grade is what a puzzle must be like. The player to move can always win it.
type grade struct {
	// The easiest win passes from minTraps to maxTraps traps.
	minTraps, maxTraps int
	// On every win, the depths of the traps add up to minDepth or more.
	minDepth int
	// play is how people must fare. Its zero value asks nothing.
	play playGrade
}

// A playGrade bounds how people fare with [lives] lives. To be clean is to solve a
// puzzle with none lost.
type playGrade struct {
	learnerClean, learnerSolves span
	guesserClean, guesserSolves span
	beatsRecipes                bool // whether every recipe must cost a life
	maxTrapDepth                int  // so that a person can find the reason for each trap
}

// firstMet returns the index of the first grade that the candidate meets, or
// len(grades) if it meets none.
func (g grader) firstMet(grades []grade) (int, error) {
	for i, want := range grades {
		met, err := g.meets(want)
		if err != nil || met {
			return i, err
		}
	}
	return len(grades), nil
}

// meets makes the cheapest checks first, since most candidates fail one.
func (g grader) meets(want grade) (bool, error) {
	enough, err := g.hasTraps(want.minTraps)
	if err != nil || !enough {
		return false, err
	}
	tooMany, err := g.hasTraps(want.maxTraps + 1)
	if err != nil || tooMany {
		return false, err
	}
	if want.minDepth > 0 {
		deepEnough, err := g.hasDepth(want.minDepth)
		if err != nil || !deepEnough {
			return false, err
		}
	}
	if want.play == (playGrade{}) {
		return true, nil
	}
	return g.playsAs(want.play)
}

func (g grader) playsAs(want playGrade) (bool, error) {
	first, err := g.turnAt(g.root, g.given)
	if err != nil {
		return false, err
	}

	learner := first.oddsOf(func(t *turn) []games.Move { return g.kind.Learner(t.state, t.winning) })
	if !want.learnerClean.has(learner.clean()) || !want.learnerSolves.has(learner.solves()) {
		return false, nil
	}
	guesser := first.oddsOf(func(*turn) []games.Move { return nil })
	if !want.guesserClean.has(guesser.clean()) || !want.guesserSolves.has(guesser.solves()) {
		return false, nil
	}
	if want.beatsRecipes && slices.ContainsFunc(g.kind.Recipes(), first.fallsTo) {
		return false, nil
	}
	deepest, err := first.deepestTrap(g.kind)
	return deepest <= want.maxTrapDepth, err
}
