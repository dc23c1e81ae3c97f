package puzzle

import (
	"math"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/games"
)

// maxDepth is as far as people see, and bounds the search.
const maxDepth = 6

// won outweighs any glance.
const won = math.MaxInt64

// depth returns how many plies a player must look ahead, up to maxDepth, before
// the winning move looks better than the obvious one.
func (t trap) depth(k kind.Puzzler) (int, error) {
	for plies := 1; plies < maxDepth; plies++ {
		lure, err := lookAhead(k, t.state, t.obvious, plies, -won, won)
		if err != nil {
			return 0, err
		}
		if lure == won {
			continue
		}
		truth, err := lookAhead(k, t.state, []games.Move{t.winning}, plies, lure, lure+1)
		if err != nil || truth > lure {
			return plies, err
		}
	}
	return maxDepth, nil
}

// lookAhead returns how good the best of moves looks to the player to move in s,
// who looks so many plies ahead. It is an alpha-beta search, so a result outside
// floor and ceiling says only on which side the value lies.
func lookAhead(k kind.Puzzler, s games.State, moves []games.Move, plies int, floor, ceiling int64) (int64, error) {
	if len(moves) == 0 {
		if o, _ := s.Outcome(); o.Winner == s.ToMove() {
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
		if floor = max(floor, -theirs); floor >= ceiling {
			break
		}
	}
	return floor, nil
}
