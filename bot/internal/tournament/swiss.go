package tournament

import (
	"math/bits"
	"slices"
)

// Bye is the number of the opponent of whoever has none. It is stored.
const Bye = MaxPlayers

// lookAhead bounds the steps spent on the rounds after this one. It counts work
// and not time, so that every process pairs alike.
const lookAhead = 300_000

// A Game is two players, by their numbers, and what each got from meeting.
type Game struct {
	Players [2]int     `json:"players"`
	Points  [2]float64 `json:"points"`
}

// IsBye reports whether the first player has no opponent.
func (g Game) IsBye() bool { return g.Players[1] == Bye }

func (g Game) has(player int) bool { return slices.Contains(g.Players[:], player) }

// RoundRobin returns how many rounds it takes for everyone to meet.
func RoundRobin(players int) int { return players - 1 + players%2 }

// pairRound returns the next round for these players, given the results so far and how
// many more rounds are to follow. A bye, if there is one, comes last and has its point.
// It is nil if they are fewer than two, or if the bye would have to go to somebody who
// has had one or is in noBye.
//
// As few pairs as can be meet again. Within that, the bye goes as low as it can,
// and each player from the top down meets the next best. A round after which the
// later ones could not avoid a repeat is passed over.
func pairRound(players, noBye []int, results []Game, roundsAfter int) []Game {
	if len(players) < 2 {
		return nil
	}
	s := search{}
	for _, standing := range rank(slices.Sorted(slices.Values(players)), results) {
		s.order = append(s.order, standing.Player)
	}
	if len(s.order)%2 == 1 {
		s.order = append(s.order, Bye)
	}
	for _, g := range results {
		s.noteMeeting(g.Players[0], g.Players[1])
	}
	for _, player := range noBye {
		s.noteMeeting(player, Bye)
	}
	for repeats := 0; repeats <= len(s.order)/2; repeats++ {
		if round := s.bestRound(repeats, roundsAfter); round != nil {
			return withByeLast(round)
		}
	}
	return nil
}

// A placeSet has bit i set for place i of a search's order.
type placeSet uint32

func (s placeSet) has(place int) bool         { return s>>place&1 != 0 }
func (s placeSet) with(place int) placeSet    { return s | 1<<place }
func (s placeSet) without(place int) placeSet { return s &^ (1 << place) }

// A search tries the ways to pair a round, by backtracking.
type search struct {
	order []int                // the players, the best first, and then any Bye
	met   [MaxPlayers]placeSet // by place: the places of those whom they have met
	steps int
}

func (s *search) everyone() placeSet { return 1<<len(s.order) - 1 }

func (s *search) noteMeeting(player, opponent int) {
	a, b := slices.Index(s.order, player), slices.Index(s.order, opponent)
	if a >= 0 && b >= 0 {
		s.met[a] = s.met[a].with(b)
		s.met[b] = s.met[b].with(a)
	}
}

// bestRound returns the first round with at most so many repeats that leaves the later
// rounds free of them, or else simply the first, or nil if there is none.
func (s *search) bestRound(repeats, roundsAfter int) (best []Game) {
	s.eachRound(s.everyone(), repeats, nil, func(round []Game) (stop bool) {
		good := repeats > 0 || s.canGoOn(roundsAfter)
		if good || best == nil {
			best = slices.Clone(round)
		}
		return good || s.steps > lookAhead
	})
	return best
}

// eachRound calls visit with each way to complete a round from the free places, the best
// first, until it says to stop. Meanwhile that round's pairs count as having met.
func (s *search) eachRound(free placeSet, repeats int, round []Game, visit func([]Game) (stop bool)) (stopped bool) {
	if free == 0 {
		return visit(round)
	}
	// The bye picks first, from the bottom up. Then the best player does, from the top down.
	last := len(s.order) - 1
	pickingBye := s.order[last] == Bye && free.has(last)
	for i := range s.order {
		a, b := bits.TrailingZeros32(uint32(free)), i
		if pickingBye {
			a, b = last, last-i
		}
		if b == a || !free.has(b) {
			continue
		}
		repeatsLeft := repeats
		if s.met[a].has(b) {
			if repeats == 0 || pickingBye {
				continue
			}
			repeatsLeft--
		}

		metByA, metByB := s.met[a], s.met[b]
		s.met[a], s.met[b] = metByA.with(b), metByB.with(a)
		game := Game{Players: [2]int{s.order[min(a, b)], s.order[max(a, b)]}}
		stopped = s.eachRound(free.without(a).without(b), repeatsLeft, append(round, game), visit)
		s.met[a], s.met[b] = metByA, metByB
		s.steps++
		if stopped {
			return true
		}
	}
	return false
}

// canGoOn reports whether so many more rounds were found in which nobody meets again.
func (s *search) canGoOn(rounds int) (can bool) {
	for place := range s.order { // nobody can play more rounds than they have opponents
		opponentsLeft := len(s.order) - 1 - bits.OnesCount32(uint32(s.met[place]))
		rounds = min(rounds, opponentsLeft)
	}
	if rounds <= 0 {
		return true
	}
	s.eachRound(s.everyone(), 0, nil, func([]Game) (stop bool) {
		can = s.canGoOn(rounds - 1)
		return can || s.steps > lookAhead
	})
	return can
}

// withByeLast gives a bye, which the search picks first, its point and its place.
func withByeLast(round []Game) []Game {
	if !round[0].IsBye() {
		return round
	}
	round[0].Points[0] = 1
	return append(round[1:], round[0])
}
