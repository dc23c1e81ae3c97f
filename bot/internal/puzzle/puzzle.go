// Package puzzle makes the daily puzzle, dealt exercises and the puzzles of a run,
// all with one generator that is asked for a grade. A day's puzzle is a pure function
// of the day, so it is the same on every machine and after every restart.
//
// So a change to the generator, to the level's tie-breaks or to the list of games changes
// every day's puzzle, and a test that pins some dates then fails. No daily repeats within
// 1,000 days: each day draws from its own [kind.Lot] of the games.
package puzzle

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// ForDay returns a day's puzzle as a match that lacks only its player, who
// takes the Host seat.
func ForDay(ctx context.Context, kinds kind.Set, day int) (match.Match, error) {
	k, seed := KindOn(kinds, day), int64(day)
	p, err := ofTier(ctx, k, TierOn(day), lotOn(day), seed)
	if err != nil {
		return match.Match{}, fmt.Errorf("making the puzzle of day %d: %w", day, err)
	}
	start, err := k.Start(p.Setup)
	if err != nil {
		return match.Match{}, err
	}

	m := match.Match{
		Kind:  k.Name(),
		Mode:  match.Daily,
		Level: games.Perfect,
		Day:   day,
		Seed:  seed,
		Plan:  p.Setup,
		Setup: p.Setup,
		Moves: p.Moves,
		Host:  p.ToMove(),
	}
	return m.ReplayedFrom(start)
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
	return generate(ctx, k, candidates, seededReply(seed), grades)
}

// seededReply gives the one reply that the bot makes in a match with this seed.
func seededReply(seed int64) replyPolicy {
	return func(s games.State, sol games.Solution, ply int) ([]games.Move, error) {
		m, err := games.Perfect.Choose(s, sol, match.Dice(seed, ply))
		return []games.Move{m}, err
	}
}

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
