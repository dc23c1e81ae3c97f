package ends

import (
	"math/rand/v2"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// DailyCandidate implements [kind.Puzzler]. There are so many deals of 11 or 13
// numbers that chance alone keeps two days from getting the same one.
func (Kind) DailyCandidate(_, traps int, rng *rand.Rand) (kind.Candidate, error) {
	length := 11 + 2*rng.IntN(2)
	return dealCandidate(length, traps, rng)
}

// RunCandidate grows from 5 numbers to 17, and hurries to 9: the first length
// with room for two traps.
func (Kind) RunCandidate(stage, traps int, rng *rand.Rand) (kind.Candidate, error) {
	lengths := [kind.TopStage]int{5, 5, 7, 9, 9, 9, 11, 11, 11, 13, 13, 13, 13, 15, 15, 15, 15, 17, 17, 17}
	return dealCandidate(lengths[stage-1], traps, rng)
}

func dealCandidate(length, traps int, rng *rand.Rand) (kind.Candidate, error) {
	row, err := ends.DealWithTraps(length, traps, rng)
	return kind.Candidate{Setup: setup(row)}, err
}

func (Kind) Obvious(s games.State) []games.Move { return s.(ends.State).Obvious() }

// Glance is the mover's lead in points.
func (Kind) Glance(s games.State) int64 {
	totals := s.(ends.State).Totals()
	return totals[s.ToMove()] - totals[s.ToMove().Other()]
}
