// Package cards implements the Game of 31 and its variants. The cards lie face
// up, the players take turns adding one to a shared total, and whoever must
// push it past the limit loses. A move is the card's rank, with 1 for the ace.
//
// States never change once built, so goroutines may share them.
package cards

import "github.com/sente-bot/sente/games"

// counts holds a number for each rank. Index 0 is unused.
type counts [MaxRanks + 1]uint8

// A State is a position in a game of cards. It implements [games.State].
type State struct {
	variant Variant
	played  counts
	total   int
	toMove  games.Seat
}

// New returns the start of a game. It fails with a [*games.InputError] if the
// variant is out of range, or its table would take more than 256 MB.
func New(v Variant) (State, error) {
	if err := v.checkRanges(); err != nil {
		return State{}, err
	}
	s := State{variant: v}
	if size := s.SolveBytes(); size > maxTableBytes {
		return State{}, refusal(TableTooLarge, "", int((size-1)>>20+1), maxTableBytes>>20)
	}
	return s, nil
}

// Variant returns the deck and the limit.
func (s State) Variant() Variant { return s.variant }

// Total returns the sum of the cards played.
func (s State) Total() int { return s.total }

// Left returns how many copies of a card have not been played.
func (s State) Left(card games.Move) int {
	if card < 1 || int(card) > s.variant.Ranks {
		return 0
	}
	return s.variant.Copies - int(s.played[card])
}

// ToMove returns the seat whose turn it is.
func (s State) ToMove() games.Seat { return s.toMove }

// Moves returns the cards that are left and that fit.
func (s State) Moves() []games.Move {
	moves := make([]games.Move, 0, s.variant.Ranks)
	for card := games.Move(1); int(card) <= s.variant.Ranks; card++ {
		if s.legal(card) {
			moves = append(moves, card)
		}
	}
	return moves
}

// Play returns the state after a card that fits.
func (s State) Play(card games.Move) (games.State, error) {
	if !s.legal(card) {
		return nil, games.ErrIllegalMove
	}
	return s.after(card), nil
}

// Outcome returns the result, and whether the game is over.
func (s State) Outcome() (games.Outcome, bool) {
	switch {
	case s.room() < 0: // only ReadHistory lets a card bust
		return games.Outcome{Winner: s.toMove}, true
	case len(s.Moves()) == 0:
		return games.Outcome{Winner: s.toMove.Other()}, true
	default:
		return games.Outcome{}, false
	}
}

// Obvious returns the card that makes a key total, if there is one left. The
// key totals differ from the limit by a multiple of ranks + 1; with an endless
// deck, whoever makes one could make all the later ones.
func (s State) Obvious() []games.Move {
	if card := s.keyCard(); s.legal(card) {
		return []games.Move{card}
	}
	return nil
}

// keyCard is 0, which is never legal, when the total is already a key total.
func (s State) keyCard() games.Move {
	return games.Move(max(0, s.room()) % (s.variant.Ranks + 1))
}

func (s State) room() int { return s.variant.Limit - s.total }

func (s State) legal(card games.Move) bool { return s.Left(card) > 0 && int(card) <= s.room() }

func (s State) after(card games.Move) State {
	s.played[card]++
	s.total += int(card)
	s.toMove = s.toMove.Other()
	return s
}

// Cards returns the ranks that the deck has, ascending.
func (s State) Cards() []games.Move {
	cards := make([]games.Move, s.variant.Ranks)
	for i := range cards {
		cards[i] = games.Move(i + 1)
	}
	return cards
}

// KeyTotals returns, ascending, the totals from 0 to the limit at which the player
// to move would lose if the deck's ranks never ran out.
func (s State) KeyTotals() (totals []int) {
	for total := s.variant.Limit % (s.variant.Ranks + 1); total <= s.variant.Limit; total += s.variant.Ranks + 1 {
		totals = append(totals, total)
	}
	return totals
}
