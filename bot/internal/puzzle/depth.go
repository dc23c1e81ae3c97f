package puzzle

import (
	"math"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/games"
)

// maxDepth is the most plies that people look ahead, and bounds the search.
const maxDepth = 6

// won is the score of a finished game for its winner. It is above any [kind.Kind.Glance].
const won = math.MaxInt64

// depth returns how many plies a player must look ahead, up to maxDepth, before
// the winning move looks better than the obvious one.
func (t trap) depth(k kind.Kind) (int, error) {
	for plies := 1; plies < maxDepth; plies++ {
		obviousScore, err := lookAhead(k, t.state, t.obvious, plies, -won, won)
		if err != nil {
			return 0, err
		}
		if obviousScore == won { // nothing can look better
			continue
		}

		// The narrow window only asks whether the winning move scores higher.
		winningScore, err := lookAhead(k, t.state, []games.Move{t.winning}, plies, obviousScore, obviousScore+1)
		if err != nil {
			return 0, err
		}
		if winningScore > obviousScore {
			return plies, nil
		}
	}
	return maxDepth, nil
}

// lookAhead returns how good the best of moves looks to the player to move in s,
// who looks so many plies ahead. It is an alpha-beta search, so a result outside
// floor and ceiling says only on which side the value lies.
func lookAhead(k kind.Kind, s games.State, moves []games.Move, plies int, floor, ceiling int64) (int64, error) {
	if len(moves) == 0 {
		outcome, _ := s.Outcome()
		if outcome.Winner == s.ToMove() {
			return won, nil
		}
		return -won, nil
	}
	if plies == 0 {
		return k.Glance(s), nil
	}

	for _, m := range moves {
		next, err := s.Play(m)
		if err != nil {
			return 0, err
		}
		theirs, err := lookAhead(k, next, next.Moves(), plies-1, -ceiling, -floor)
		if err != nil {
			return 0, err
		}
		floor = max(floor, -theirs)
		if floor >= ceiling {
			break
		}
	}
	return floor, nil
}
