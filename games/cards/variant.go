package cards

import (
	"strconv"

	"github.com/sente-bot/sente/games"
)

// The limits on a [Variant] and a [Pack].
const (
	MaxRanks  = 13
	MaxCopies = 9
)

// maxTableBytes covers every limit on a 52-card pack.
const maxTableBytes = 256 << 20

// A Variant is a deck and a limit. A [Pack] stands for decks that it cannot.
type Variant struct {
	Ranks  int // the cards are 1 (the ace) to Ranks
	Copies int // of each rank
	Limit  int // the highest total allowed
}

// Classic returns the Game of 31: ace to 6, four of each.
func Classic() Variant { return Deck(6, 4) }

// Deck returns the variant on this deck with the default limit: 31, or half
// the deck's total if that is less.
func Deck(ranks, copies int) Variant {
	v := Variant{Ranks: ranks, Copies: copies}
	v.Limit = defaultLimit(v.deckTotal())
	return v
}

// Pack returns the variant's deck. It is empty if Ranks or Copies is out of range.
func (v Variant) Pack() Pack {
	hasRanks := v.Ranks >= 1 && v.Ranks <= MaxRanks
	hasCopies := v.Copies >= 1 && v.Copies <= MaxCopies
	if !hasRanks || !hasCopies {
		return Pack{}
	}
	return uniformPack(v.Ranks, v.Copies)
}

func defaultLimit(deckTotal int) int { return min(31, deckTotal/2) }

func (v Variant) deckTotal() int { return v.Copies * v.Ranks * (v.Ranks + 1) / 2 }

// checkRanges refuses a variant that is no game.
func (v Variant) checkRanges() error {
	switch {
	case v.Ranks < 1 || v.Ranks > MaxRanks:
		return refusal(BadRanks, "", v.Ranks, MaxRanks)
	case v.Copies < 1 || v.Copies > MaxCopies:
		return refusal(BadCopies, "", v.Copies, MaxCopies)
	case v.deckTotal() == 1:
		return refusal(LoneCard, "", 0, 0)
	case v.Limit < 1 || v.Limit >= v.deckTotal():
		return refusal(BadLimit, "", v.Limit, v.deckTotal()-1)
	}
	return nil
}

// Name returns the face of a card: A, 2 to 10, J, Q or K.
func Name(card games.Move) string {
	switch card {
	case 1:
		return "A"
	case 11:
		return "J"
	case 12:
		return "Q"
	case 13:
		return "K"
	default:
		return strconv.Itoa(int(card))
	}
}
