package puzzle

import (
	"context"
	"math/rand/v2"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// ForRun returns puzzle 1, 2, … of a run. The player to move can win it, and
// meets its traps however the perfect level breaks its ties. Puzzles get harder
// up to number [kind.TopStage].
func ForRun(ctx context.Context, k kind.Kind, number int, rng *rand.Rand) (match.Position, error) {
	stage := min(max(number, 1), kind.TopStage)
	traps := 1 + (stage+2)/6 // from 1 to 4
	depth := 2 + (stage-1)/2 // from 2 to 11
	want := grade{minTraps: traps, maxTraps: traps, minDepth: depth}

	candidates := func(yield func(kind.Candidate, error) bool) {
		for {
			if !yield(k.RunCandidate(stage, traps, rng)) {
				return
			}
		}
	}
	return generate(ctx, k, candidates, trickiestReplies, []grade{want})
}

// trickiestReplies gives every reply that the perfect level may make, whatever its seed.
func trickiestReplies(s games.State, sol games.Solution, _ int) ([]games.Move, error) {
	return games.Trickiest(s, sol)
}
