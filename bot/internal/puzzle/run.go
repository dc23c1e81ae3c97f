package puzzle

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// ForRun returns puzzle 1, 2, … of a run. The player to move can win it, and
// meets its traps however the perfect level breaks its ties. Puzzles get harder
// up to number [kind.TopStage].
func ForRun(ctx context.Context, k kind.Puzzler, number int, rng *rand.Rand) (match.Position, error) {
	stage := min(max(number, 1), kind.TopStage)
	traps := 1 + (stage+2)/6 // from 1 to 4
	depth := 2 + (stage-1)/2 // from 2 to 11
	for range maxCandidates {
		c, err := k.RunCandidate(stage, traps, rng)
		if err != nil {
			return match.Position{}, err
		}
		g, err := newGrader(ctx, k, c, trickiestReplies)
		if err != nil {
			return match.Position{}, err
		}
		suits, err := g.hasDifficulty(traps, depth)
		if err != nil {
			return match.Position{}, err
		}
		if suits {
			return match.Position{Kind: k.Name(), Setup: c.Setup, Moves: c.Given}, nil
		}
	}
	return match.Position{}, fmt.Errorf("no %s puzzle was found for stage %d", k.Name(), stage)
}

// hasDifficulty reports whether the easiest win has exactly so many traps, and whether
// their depths add up to depth or more on every win.
func (g grader) hasDifficulty(traps, depth int) (bool, error) {
	enough, err := g.hasTraps(traps)
	if err != nil || !enough {
		return false, err
	}
	tooMany, err := g.hasTraps(traps + 1)
	if err != nil || tooMany {
		return false, err
	}
	return g.hasDepth(depth)
}

// trickiestReplies gives every reply that the perfect level may make, whatever its seed.
func trickiestReplies(s games.State, sol games.Solution, _ int) ([]games.Move, error) {
	return games.Trickiest(s, sol)
}
