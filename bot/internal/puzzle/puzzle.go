// Package puzzle makes the daily puzzle, dealt exercises and the ladder's puzzles, all with
// one generator that is asked for a grade. A day's puzzle is stored when it is first
// opened, so a change here affects only the days to come. No daily repeats within
// 1,000 days: each day draws from its own [kind.Lot] of the games.
package puzzle

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// A Puzzle is a position that the player to move can win, and the seed of the replies that it is graded against.
type Puzzle struct {
	match.Position
	Seed       int64
	Difficulty int // only on the ladder
}

// Terms returns a puzzle as a match for a player.
func (p Puzzle) Terms(mode match.Mode, player snowflake.ID) match.Match {
	return match.Match{Mode: mode, Seed: p.Seed, Difficulty: p.Difficulty}.Against(p.Position, player)
}

// ForDay makes a day's puzzle.
func ForDay(ctx context.Context, kinds kind.Set, day int) (Puzzle, error) {
	position, err := ofTier(ctx, KindOn(kinds, day), TierOn(day), lotOn(day), int64(day))
	if err != nil {
		return Puzzle{}, fmt.Errorf("making the puzzle of day %d: %w", day, err)
	}
	return Puzzle{Position: position, Seed: int64(day)}, nil
}

// Deal returns a puzzle like a daily of this tier. The player to move can win it, and
// it is graded against the replies of a match with this seed.
func Deal(ctx context.Context, k kind.Kind, tier Tier, seed int64) (match.Position, error) {
	return ofTier(ctx, k, tier, kind.Lot{Count: 1}, seed)
}

// candidateStream keeps the numbers that choose a puzzle apart from [match.Dice],
// whose streams are counts of plies.
const candidateStream = 1 << 32

func ofTier(ctx context.Context, k kind.Kind, tier Tier, lot kind.Lot, seed int64) (match.Position, error) {
	rng := rand.New(rand.NewPCG(uint64(seed), candidateStream))
	grades := tier.drawGrades(rng)
	candidates := k.Candidates(tier.size(), grades[0].minTraps, lot, rng)
	return generate(ctx, k, candidates, seed, grades, dailyPatience)
}

const (
	// So many candidates are tried before a lesser grade will do.
	dailyPatience, ladderPatience = 600, 40
	// maxCandidates ends the search in a game whose candidates never qualify.
	maxCandidates = 100_000
)

// generate returns the first candidate that meets the first grade. The candidates or
// the patience may run out first, so the later grades are what to settle for, in order.
func generate(
	ctx context.Context, k kind.Kind, candidates iter.Seq2[kind.Candidate, error], seed int64, grades []grade, patience int,
) (match.Position, error) {
	var best match.Position
	bestRank, tried := len(grades), 0
	for c, err := range candidates {
		if err != nil {
			return match.Position{}, err
		}
		g, err := newGrader(ctx, k, c, seed)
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

// ForLadder makes a puzzle of about a difficulty, or as near as the game allows.
func ForLadder(ctx context.Context, k kind.Kind, difficulty int, seed int64) (Puzzle, error) {
	const lowest, highest = 1000, 2300 // beyond these, a search would only use up its patience
	difficulty = min(max(difficulty, lowest), highest)
	var grades []grade
	for _, slack := range []int{45, 80, 120, 200, 400, highest} {
		grades = append(grades, grade{maxTraps: math.MaxInt, minDifficulty: difficulty - slack,
			maxDifficulty: difficulty + slack})
	}
	rng := rand.New(rand.NewPCG(uint64(seed), candidateStream))
	candidates := func(yield func(kind.Candidate, error) bool) {
		for {
			if !yield(k.LadderCandidate(difficulty, rng)) {
				return
			}
		}
	}
	position, err := generate(ctx, k, candidates, seed, grades, ladderPatience)
	if err != nil {
		return Puzzle{}, err
	}

	g, err := newGrader(ctx, k, kind.Candidate{Setup: position.Setup, Given: position.Moves}, seed)
	return Puzzle{Position: position, Seed: seed, Difficulty: g.difficulty()}, err
}
