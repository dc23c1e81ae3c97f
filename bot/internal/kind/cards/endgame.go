package cards

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// Candidates implements [kind.Kind]. Each is a Game of 31 on one to four copies of
// the ace to 6, a few cards in, so the key totals are always the ones that people know.
//
// The endgames of a size are numbered, and a lot has every Count-th of them.
func (Kind) Candidates(size kind.Size, _ int, lot kind.Lot, rng *rand.Rand) iter.Seq2[kind.Candidate, error] {
	return func(yield func(kind.Candidate, error) bool) {
		shape := shapeOf(size)
		var numbers []int
		for number, count := lot.Index, shape.countEndgames(); number < count; number += lot.Count {
			numbers = append(numbers, number)
		}
		rng.Shuffle(len(numbers), func(i, j int) { numbers[i], numbers[j] = numbers[j], numbers[i] })

		for _, number := range numbers {
			e := shape.endgame(number)
			if !e.isGame() {
				continue
			}
			given, found := e.findOpening(shape.maxOpening, rng)
			if found && !yield(e.candidate(given)) {
				return
			}
		}
	}
}

// A shape bounds the puzzles of one size. No room is a multiple of 7, so the player
// never starts on a key total.
type shape struct {
	minRoom, maxRoom int
	maxOpening       int // in cards
}

func shapeOf(size kind.Size) shape {
	switch size {
	case kind.Short:
		return shape{minRoom: 10, maxRoom: 13, maxOpening: 6}
	case kind.Middling:
		return shape{minRoom: 16, maxRoom: 19, maxOpening: 5}
	default:
		return shape{minRoom: 22, maxRoom: 26, maxOpening: 3}
	}
}

// An endgame is a game that is left to play. It has no more copies of a card than fit
// its room, so two endgames that differ are different games.
type endgame struct {
	room int // the limit less the total so far
	left cards.Pack
}

// countsThatFit returns how many counts, from none up, an endgame may have of a rank.
func countsThatFit(room, rank int) int { return 1 + min(cards.Classic().Copies, room/rank) }

func endgamesWithRoom(room int) int {
	count := 1
	for rank := 1; rank <= cards.Classic().Ranks; rank++ {
		count *= countsThatFit(room, rank)
	}
	return count
}

func (s shape) countEndgames() (count int) {
	for room := s.minRoom; room <= s.maxRoom; room++ {
		count += endgamesWithRoom(room)
	}
	return count
}

// endgame returns the endgame with this number. They go by room, and within a room the
// number's digits are the cards left, with the aces lowest.
func (s shape) endgame(number int) endgame {
	e := endgame{room: s.minRoom}
	for number >= endgamesWithRoom(e.room) {
		number -= endgamesWithRoom(e.room)
		e.room++
	}
	for rank := 1; rank <= cards.Classic().Ranks; rank++ {
		base := countsThatFit(e.room, rank)
		e.left[rank] = uint8(number % base)
		number /= base
	}
	return e
}

// isGame reports whether the cards left add up to more than the room, so that
// somebody gets stuck.
func (e endgame) isGame() bool {
	total := 0
	for rank, copies := range e.left {
		total += rank * int(copies)
	}
	return total > e.room
}

// findOpening returns at most maxCards random cards that lead to the endgame from a deck
// with one to four of each rank. So a card that has run out was seen to be played.
func (e endgame) findOpening(maxCards int, rng *rand.Rand) (given []games.Move, found bool) {
	classic := cards.Classic()
	deck, rest := e.left, classic.Limit-e.room
	for rank := 1; rank <= classic.Ranks; rank++ {
		if deck[rank] == 0 {
			given = append(given, games.Move(rank))
			deck[rank]++
			rest -= rank
		}
	}

	more, found := findCards(deck, rest, maxCards-len(given), rng)
	given = slices.Concat(given, more)
	rng.Shuffle(len(given), func(i, j int) { given[i], given[j] = given[j], given[i] })
	return given, found
}

// findCards returns at most maxCards random cards that add up to total, and that deck
// can gain without passing four of a rank.
func findCards(deck cards.Pack, total, maxCards int, rng *rand.Rand) (chosen []games.Move, found bool) {
	classic := cards.Classic()
	if total < 0 || total > maxCards*classic.Ranks {
		return nil, false
	}
	if total == 0 {
		return nil, true
	}

	first := rng.IntN(classic.Ranks)
	for step := range classic.Ranks {
		rank := 1 + (first+step)%classic.Ranks
		if int(deck[rank]) == classic.Copies {
			continue
		}
		larger := deck
		larger[rank]++
		others, found := findCards(larger, total-rank, maxCards-1, rng)
		if found {
			return append(others, games.Move(rank)), true
		}
	}
	return nil, false
}

func (e endgame) candidate(given []games.Move) (kind.Candidate, error) {
	deck := e.left
	for _, card := range given {
		deck[card]++
	}
	start, err := deck.Start(cards.Classic().Limit)
	if err != nil {
		return kind.Candidate{}, err
	}
	return kind.Candidate{Setup: setupFor(start), Given: given}, nil
}

// learnerSight is the most room that a learner can work out to the end.
const learnerSight = 13

func (Kind) Obvious(s games.State) []games.Move { return s.(cards.State).Obvious() }

// Glance favours the player who can make a key total.
func (k Kind) Glance(s games.State) int64 {
	if len(k.Obvious(s)) > 0 {
		return 1
	}
	return -1
}

// Learner makes a key total if it can, until the end is in sight.
func (k Kind) Learner(s games.State, winning []games.Move) []games.Move {
	if roomOf(s.(cards.State)) <= learnerSight {
		return winning
	}
	return k.Obvious(s)
}

// Recipes always take the lowest card, the highest, or one that makes a key total.
func (k Kind) Recipes() []kind.Recipe {
	return []kind.Recipe{kind.LowestMove, kind.HighestMove, k.Obvious}
}

// Tip names the key totals that lie ahead.
func (Kind) Tip(p *locale.Printer, s games.State) string {
	state := s.(cards.State)
	var ahead []string
	for _, total := range state.KeyTotals() {
		if total > state.Total() {
			ahead = append(ahead, locale.Int(total))
		}
	}
	return p.T("cards.tip", locale.Args{"Totals": strings.Join(ahead, ", ")})
}
