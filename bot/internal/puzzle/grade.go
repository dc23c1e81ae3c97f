package puzzle

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// A grade is what a puzzle must be like. The player to move can always win it.
type grade struct {
	// The easiest win passes from minTraps to maxTraps traps.
	minTraps, maxTraps int
	// Its difficulty is within these, unless they are 0.
	minDifficulty, maxDifficulty int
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

// A grader measures one candidate.
type grader struct {
	kind   kind.Kind
	first  *turn // nil if the candidate is lost
	traps  int
	graded bool // by its game
}

func newGrader(ctx context.Context, k kind.Kind, c kind.Candidate, seed int64) (grader, error) {
	root, err := kind.StateOf(k, match.Position{Setup: c.Setup, Moves: c.Given})
	if err != nil {
		return grader{}, err
	}
	solution, err := root.Solve(ctx)
	if err != nil {
		return grader{}, err
	}
	first, err := turnAt(root, solution, seed, len(c.Given))
	return grader{kind: k, first: first, traps: first.fewestTraps(k), graded: c.Graded}, err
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
	switch {
	case g.first == nil:
		return false, nil
	case g.graded:
		return g.traps > 0, nil
	case g.traps < want.minTraps || g.traps > want.maxTraps:
		return false, nil
	case want.maxDifficulty > 0:
		difficulty := g.difficulty()
		return difficulty > kind.Difficulty(1, 0) && want.minDifficulty <= difficulty && difficulty <= want.maxDifficulty, nil
	case want.play == (playGrade{}):
		return true, nil
	default:
		return g.playsAs(want.play)
	}
}

func (g grader) difficulty() int { return kind.Difficulty(g.first.byGuesses(), g.traps) }

func (g grader) playsAs(want playGrade) (bool, error) {
	first := g.first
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
