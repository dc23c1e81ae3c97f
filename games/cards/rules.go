// Package cards implements the Game of 31 and its variants. The cards lie face
// up, the players take turns adding one to a shared total, and whoever must
// push it past the limit loses. A move is the card's rank, with 1 for the ace.
//
// States never change once built, so goroutines may share them.
package cards

import (
	"github.com/sente-bot/sente/games"
)

// counts holds a number for each rank. Index 0 is unused.
type counts [MaxRanks + 1]uint8

// A State is a position in a game of cards. It implements [games.State].
type State struct {
	pack    Pack
	played  counts // all 0 if the deck is endless
	ranks   uint8  // the highest in the pack
	toMove  games.Seat
	endless bool
	limit   int
	total   int
}

// New returns the start of a game. It fails with a [*games.InputError] if the
// variant is out of range, or its table would take more than 256 MB.
// For any other deck, use [Pack.Start] or [Pack.StartEndless].
func New(v Variant) (State, error) {
	if err := v.checkRanges(); err != nil {
		return State{}, err
	}
	return v.Pack().start(v.Limit)
}

// Limit returns the highest total allowed.
func (s State) Limit() int { return s.limit }

// Pack returns the whole deck, with the cards that have been played. That of an
// endless deck has one card of each rank.
func (s State) Pack() Pack { return s.pack }

// Cards returns the ranks that the deck has, ascending.
func (s State) Cards() []games.Move { return s.pack.cards() }

// Start returns the state of the same game before any card was played.
func (s State) Start() State {
	return State{pack: s.pack, ranks: s.ranks, endless: s.endless, limit: s.limit}
}

// Total returns the sum of the cards played.
func (s State) Total() int { return s.total }

// Left returns how many copies of a card have not been played, which is
// [Inexhaustible] for every rank that an endless deck has.
func (s State) Left(card games.Move) int {
	if !s.pack.has(int(card)) {
		return 0
	}
	if s.endless {
		return Inexhaustible
	}
	return int(s.pack[card] - s.played[card])
}

// ToMove returns the seat whose turn it is.
func (s State) ToMove() games.Seat { return s.toMove }

// Moves returns the cards that are left and that fit.
func (s State) Moves() []games.Move {
	moves := make([]games.Move, 0, s.ranks)
	for card := games.Move(1); uint8(card) <= s.ranks; card++ {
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
	case s.room() < 0: // only a history or a code that was read can pass the limit
		return games.Outcome{Winner: s.toMove}, true
	case len(s.Moves()) == 0:
		return games.Outcome{Winner: s.toMove.Other()}, true
	default:
		return games.Outcome{}, false
	}
}

func (s State) room() int { return s.limit - s.total }

func (s State) legal(card games.Move) bool { return s.Left(card) > 0 && int(card) <= s.room() }

// lowestLegal returns the lowest card that can be played, or 0 if none can.
func (s State) lowestLegal() games.Move {
	for card := games.Move(1); uint8(card) <= s.ranks; card++ {
		if s.legal(card) {
			return card
		}
	}
	return 0
}

func (s State) after(card games.Move) State {
	if !s.endless {
		s.played[card]++
	}
	s.total += int(card)
	s.toMove = s.toMove.Other()
	return s
}
