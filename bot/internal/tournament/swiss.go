package tournament

import (
	"math/bits"
	"slices"
)

// lookAhead bounds the steps spent on the rounds after this one. It counts work
// and not time, so that every process pairs alike.
const lookAhead = 300_000

// pairRound returns the next round for the players who are left, given the games so
// far and how many more rounds are to follow. A bye, if there is one, comes last
// and has its point. It is nil if they are fewer than two, or one of them would
// need a second bye.
//
// As few pairs as can be meet again. Within that, the bye goes as low as it can,
// and each player from the top down meets the next best. A round after which the
// later ones could not avoid a repeat is passed over.
func pairRound(left []int, games []Game, roundsAfter int) []Game {
	s := search{}
	for _, standing := range scores(MaxPlayers, games) {
		if slices.Contains(left, standing.Player) {
			s.order = append(s.order, standing.Player)
		}
	}
	if len(s.order) < 2 {
		return nil
	}
	if len(s.order)%2 == 1 {
		s.order = append(s.order, Bye)
	}
	for _, g := range games {
		if a, b := slices.Index(s.order, g.Players[0]), slices.Index(s.order, g.Players[1]); a >= 0 && b >= 0 {
			s.met[a], s.met[b] = s.met[a]|1<<b, s.met[b]|1<<a
		}
	}
	for repeats := 0; repeats <= len(s.order)/2; repeats++ {
		var first, best []Game
		s.match(s.everyone(), repeats, nil, func(round []Game) bool {
			if first == nil {
				first = slices.Clone(round)
			}
			if repeats > 0 || s.canGoOn(roundsAfter) {
				best = slices.Clone(round)
			}
			return best != nil || s.steps > lookAhead
		})
		if best == nil {
			best = first
		}
		if best != nil {
			return byeLast(best)
		}
	}
	return nil
}

// A set holds places in a search's order.
type set = uint32

type search struct {
	order []int           // the players, the best first, and then any Bye
	met   [MaxPlayers]set // by place
	steps int
}

func (s *search) everyone() set { return 1<<len(s.order) - 1 }

// match calls done with each way to pair the free places, the best first, until it
// returns true. Meanwhile those pairs count as having met.
func (s *search) match(free set, repeats int, round []Game, done func([]Game) bool) bool {
	if free == 0 {
		return done(round)
	}
	a, last := bits.TrailingZeros32(free), len(s.order)-1
	bye := s.order[last] == Bye && free>>last != 0
	for i := range last + 1 {
		b, cost := i, 0
		if bye {
			a, b = last, last-i
		}
		if s.met[a]>>b&1 != 0 {
			cost = 1
		}
		if b == a || free>>b&1 == 0 || cost > repeats || bye && cost > 0 {
			continue
		}
		metA, metB := s.met[a], s.met[b]
		s.met[a], s.met[b] = metA|1<<b, metB|1<<a
		found := s.match(free&^(1<<a|1<<b), repeats-cost, append(round, Game{Players: [2]int{s.order[min(a, b)], s.order[max(a, b)]}}), done)
		if s.met[a], s.met[b], s.steps = metA, metB, s.steps+1; found {
			return true
		}
	}
	return false
}

// canGoOn reports whether so many more rounds were found in which nobody meets again.
func (s *search) canGoOn(rounds int) (can bool) {
	for place := range s.order { // nobody can play more rounds than they have opponents
		rounds = min(rounds, len(s.order)-1-bits.OnesCount32(s.met[place]))
	}
	if rounds <= 0 {
		return true
	}
	s.match(s.everyone(), 0, nil, func([]Game) bool {
		can = s.canGoOn(rounds - 1)
		return can || s.steps > lookAhead
	})
	return can
}

func byeLast(round []Game) []Game {
	if round[0].Players[1] != Bye {
		return round
	}
	round[0].Points[0] = 1
	return append(round[1:], round[0])
}
