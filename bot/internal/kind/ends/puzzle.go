package ends

import (
	"iter"
	"math/rand/v2"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// Candidates implements [kind.Kind]. Its rows are odd in length, since taking every second number
// wins any even one. There are so many that chance alone keeps two lots from getting the same.
func (Kind) Candidates(size kind.Size, traps int, _ kind.Lot, rng *rand.Rand) iter.Seq2[kind.Candidate, error] {
	return func(yield func(kind.Candidate, error) bool) {
		for {
			row, found := dailyRow(size, traps, rng)
			if found && !yield(kind.Candidate{Setup: setup(row), Graded: size != kind.Short}, nil) {
				return
			}
		}
	}
}

func dailyRow(size kind.Size, traps int, rng *rand.Rand) (row []int64, found bool) {
	switch size {
	case kind.Short: // good rows of 7 are so few that they would repeat
		return anneal(9, rng, func(c *climb) int { return c.tensionShort(traps) })
	case kind.Middling:
		return anneal(13, rng, func(c *climb) int { return c.livesShort(cheapRules(), 1) + c.tensionShort(0) })
	default:
		return anneal(17, rng, func(c *climb) int { return c.livesShort(cheapRules(), match.PuzzleLives) })
	}
}

// LadderCandidate implements [kind.Kind]. As rows grow harder, more of the cheap rules must fail on them.
func (Kind) LadderCandidate(difficulty int, rng *rand.Rand) (kind.Candidate, error) {
	const perTurn, closeEnough = 115, 30 // a turn that matters adds 75, and nearly half of those are traps
	turns := min(max((difficulty-1000)/perTurn+1, 2), 11)
	var beaten []cheapRule
	switch {
	case difficulty > 1500:
		beaten = cheapRules()
	case difficulty > 1300:
		beaten = []cheapRule{sameSide}
	}
	row, _ := anneal(2*turns+1, rng, func(c *climb) int { // the best that it found will be graded anyway
		guessed, traps := c.byGuesses(c.start())
		got := kind.Difficulty(guessed, traps)
		return max(got-difficulty, difficulty-got)/closeEnough + 4*c.livesShort(beaten, 1)
	})
	return kind.Candidate{Setup: setup(row)}, nil
}

func (Kind) Obvious(s games.State) []games.Move { return s.(ends.State).Obvious() }

// Glance is the mover's lead in points.
func (Kind) Glance(s games.State) int64 {
	totals := s.(ends.State).Totals()
	return totals[s.ToMove()] - totals[s.ToMove().Other()]
}

// Learner looks two plies ahead.
func (Kind) Learner(s games.State, _ []games.Move) []games.Move {
	return ends.LookAhead.Moves(s.(ends.State))
}

// Recipes always take the left end, the right, the larger or the smaller.
func (k Kind) Recipes() []kind.Recipe {
	return []kind.Recipe{kind.LowestMove, kind.HighestMove, k.Obvious, smallerEnd}
}

func smallerEnd(s games.State) []games.Move {
	row := s.(ends.State).Row()
	switch left, right := row[0], row[len(row)-1]; {
	case left < right:
		return []games.Move{ends.Left}
	case left > right:
		return []games.Move{ends.Right}
	default:
		return s.Moves()
	}
}

func (Kind) Tip(p *locale.Printer, _ games.State) string { return p.T("ends.tip") }
