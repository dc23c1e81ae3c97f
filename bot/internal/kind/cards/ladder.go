package cards

import (
	"math/rand/v2"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// The bounds of the ladder's puzzle, which keep its board and its table small.
const (
	maxPuzzleCopies = 4
	maxGiven        = 9
)

// LadderCandidate starts with ace to 4, and room for two or three cards. Both grow with the difficulty.
func (Kind) LadderCandidate(difficulty int, rng *rand.Rand) (kind.Candidate, error) {
	stage := min(max((difficulty-1000)/45, 0), 28)
	for {
		ranks := min(4+stage/5, 8)
		plies := between(2, min(3+stage, maxGiven), rng)
		o := drawOpening(ranks, plies, rng)

		room := 3*stage/2 + between(3, 9, rng)
		if o.canPass(room) {
			return o.candidate(room), nil
		}
	}
}

// between returns a random number from low to high, both included.
func between(low, high int, rng *rand.Rand) int { return low + rng.IntN(high-low+1) }

// An opening is a deck and the cards played from it, before there is a limit.
type opening struct {
	ranks, copies int
	given         []games.Move
	total         int
}

// drawOpening plays at most plies random cards: it skips any that has run out.
func drawOpening(ranks, plies int, rng *rand.Rand) opening {
	o := opening{ranks: ranks, copies: between(2, maxPuzzleCopies, rng)}
	left := cards.Variant{Ranks: ranks, Copies: o.copies}.Pack()

	for range plies {
		rank := between(1, ranks, rng)
		if left[rank] == 0 {
			continue
		}
		left[rank]--
		o.given = append(o.given, games.Move(rank))
		o.total += rank
	}
	return o
}

// canPass reports whether the cards left add up to more than room, as a game needs.
func (o opening) canPass(room int) bool {
	deckTotal := o.copies * o.ranks * (o.ranks + 1) / 2
	return deckTotal-o.total > room
}

func (o opening) candidate(room int) kind.Candidate {
	v := cards.Variant{Ranks: o.ranks, Copies: o.copies, Limit: o.total + room}
	return kind.Candidate{Setup: setupOf(v), Given: o.given}
}
