package puzzle

import (
	"context"
	"fmt"
	"iter"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
)

const (
	// patience is how many candidates are tried before a lesser grade will do.
	patience = 600
	// maxCandidates ends the search in a game whose candidates never qualify.
	maxCandidates = 100_000
)

// generate returns the first candidate that meets the first grade. The candidates or
// the patience may run out first, so the later grades are what to settle for, in order.
func generate(
	ctx context.Context, k kind.Kind, candidates iter.Seq2[kind.Candidate, error], replies replyPolicy, grades []grade,
) (match.Position, error) {
	var best match.Position
	bestRank, tried := len(grades), 0
	for c, err := range candidates {
		if err != nil {
			return match.Position{}, err
		}
		g, err := newGrader(ctx, k, c, replies)
		if err != nil {
			return match.Position{}, err
		}
		rank, err := g.firstMet(grades[:bestRank])
		if err != nil {
			return match.Position{}, err
		}
		if rank < bestRank {
			best = match.Position{Kind: k.Name(), Setup: c.Setup, Moves: c.Given}
			bestRank = rank
		}

		tried++
		settles := bestRank < len(grades) && tried >= patience
		if bestRank == 0 || settles || tried == maxCandidates {
			break
		}
	}
	if bestRank == len(grades) {
		return match.Position{}, fmt.Errorf("none of %d candidates makes a %s puzzle", tried, k.Name())
	}
	return best, nil
}
