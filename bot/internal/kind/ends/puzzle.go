package ends

import (
	"iter"
	"math/rand/v2"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// Candidates implements [kind.Kind]. In its rows, every turn but one has an end that
// loses. There are so many that chance alone keeps two lots from getting the same one.
func (Kind) Candidates(size kind.Size, traps int, _ kind.Lot, rng *rand.Rand) iter.Seq2[kind.Candidate, error] {
	tension := ends.Tension{MinTraps: traps, MaxFreeTurns: 1}
	return func(yield func(kind.Candidate, error) bool) {
		for {
			row, found := ends.DealTense(lengthOf(size), tension, rng)
			if !found || !yield(kind.Candidate{Setup: setup(row)}, nil) {
				return
			}
		}
	}
}

// lengthOf is always odd, since taking every second number wins any even row. Good rows
// of 7 are so few that they would repeat. A blind guesser with three lives solves rows
// of 11 or 13 at least half of the time.
func lengthOf(size kind.Size) int {
	switch size {
	case kind.Short:
		return 9
	case kind.Middling:
		return 15
	default:
		return 17
	}
}

// RunCandidate grows from 5 numbers to 17, and hurries to 9: the first length
// with room for two traps.
func (Kind) RunCandidate(stage, traps int, rng *rand.Rand) (kind.Candidate, error) {
	lengths := [kind.TopStage]int{5, 5, 7, 9, 9, 9, 11, 11, 11, 13, 13, 13, 13, 15, 15, 15, 15, 17, 17, 17}
	row, err := ends.DealWithTraps(lengths[stage-1], traps, rng)
	return kind.Candidate{Setup: setup(row)}, err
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
