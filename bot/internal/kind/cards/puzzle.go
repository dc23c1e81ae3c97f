package cards

import (
	"math/rand/v2"
	"slices"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// The bounds of a puzzle, which keep its board and its table small.
const (
	maxPuzzleRanks  = 8
	maxPuzzleCopies = 4
	maxGiven        = 9
)

// A daily puzzle's room, plus a code for the cards left of the codedRanks lowest
// ranks, equals its day modulo dailyCycle. All those cards fit the least room, so
// the sum depends only on the game that is left to play, and two days can share
// a game only if they are a multiple of dailyCycle apart.
const (
	dailyCycle   = 1009
	codedRanks   = 6
	minDailyRoom = codedRanks * maxPuzzleCopies
	dailyRooms   = 20
)

// DailyCandidate implements [kind.Puzzler], as does the rest of this file.
func (Kind) DailyCandidate(day, _ int, rng *rand.Rand) (kind.Candidate, error) {
	for {
		o := drawOpening(6+rng.IntN(maxPuzzleRanks-5), 3+rng.IntN(maxGiven-2), rng)
		extra := ((day-minDailyRoom-o.code())%dailyCycle + dailyCycle) % dailyCycle
		if room := minDailyRoom + extra; extra < dailyRooms && o.canPass(room) {
			return o.candidate(room), nil
		}
	}
}

// RunCandidate starts with ace to 4 and room for three or four cards. Both grow.
func (Kind) RunCandidate(stage, _ int, rng *rand.Rand) (kind.Candidate, error) {
	for {
		o := drawOpening(4+stage/5, 2+rng.IntN(min(2+stage, maxGiven-1)), rng)
		if room := 5 + 2*stage + rng.IntN(5); o.canPass(room) {
			return o.candidate(room), nil
		}
	}
}

func (Kind) Obvious(s games.State) []games.Move { return s.(cards.State).Obvious() }

// Glance favours the player who can make a key total.
func (k Kind) Glance(s games.State) int64 {
	if len(k.Obvious(s)) > 0 {
		return 1
	}
	return -1
}

// An opening is a deck and the cards played from it, before there is a limit.
type opening struct {
	ranks, copies int
	left          [maxPuzzleRanks + 1]int // by rank
	given         [maxGiven]games.Move
	plies, total  int
}

// drawOpening plays at most plies random cards: it skips any that has run out.
func drawOpening(ranks, plies int, rng *rand.Rand) opening {
	o := opening{ranks: ranks, copies: 2 + rng.IntN(maxPuzzleCopies-1)}
	for rank := 1; rank <= ranks; rank++ {
		o.left[rank] = o.copies
	}
	for range plies {
		if rank := 1 + rng.IntN(ranks); o.left[rank] > 0 {
			o.left[rank]--
			o.given[o.plies] = games.Move(rank)
			o.plies++
			o.total += rank
		}
	}
	return o
}

// code scatters the low cards left over the cycle, so that every day has many openings.
func (o *opening) code() (code int) {
	for _, n := range o.left[1 : codedRanks+1] {
		code = (code + n) * 37 % dailyCycle
	}
	return code
}

// canPass reports whether the cards left add up to more than room, as a game needs.
func (o *opening) canPass(room int) bool {
	return o.copies*o.ranks*(o.ranks+1)/2-o.total > room
}

func (o *opening) candidate(room int) kind.Candidate {
	v := cards.Variant{Ranks: o.ranks, Copies: o.copies, Limit: o.total + room}
	return kind.Candidate{Setup: setupOf(v), Given: slices.Clone(o.given[:o.plies])}
}
