package cards

import (
	"strconv"
	"strings"

	"github.com/sente-bot/sente/games"
)

// A Pack is any deck: how many copies it has of each rank, from none to
// [MaxCopies]. It is indexed by rank, so Pack{2: 4, 13: 1} is four twos and a
// king. Index 0 is no card, and must stay 0.
type Pack [MaxRanks + 1]uint8

// Start returns the start of a game on this pack. It fails with a
// [*games.InputError] if the pack or the limit is out of range, or the table
// would take more than 256 MB.
func (p Pack) Start(limit int) (State, error) {
	if err := p.check(limit); err != nil {
		return State{}, err
	}
	return p.start(limit)
}

func (p Pack) start(limit int) (State, error) {
	s := State{pack: p, limit: limit}
	for r, n := range p {
		if n > 0 {
			s.ranks = uint8(r)
		}
	}
	if size := s.SolveBytes(); size > maxTableBytes {
		return State{}, refusal(TableTooLarge, "", int((size-1)>>20+1), maxTableBytes>>20)
	}
	return s, nil
}

// check refuses a pack and a limit that are no game: somebody must be able to
// move, and somebody must get stuck.
func (p Pack) check(limit int) error {
	if p[0] > 0 {
		return refusal(PackCard, "0", 0, MaxRanks)
	}
	cards := p.cards()
	for _, card := range cards {
		if p[card] > MaxCopies {
			return refusal(PackCopies, p.piece(card), 0, MaxCopies)
		}
	}
	if len(cards) == 0 {
		return refusal(EmptyPack, "", 0, 0)
	}
	switch lowest, total := int(cards[0]), p.total(); {
	case total == lowest:
		return refusal(OneCardPack, p.String(), 0, 0)
	case limit < lowest || limit >= total:
		return refusal(PackLimit, strconv.Itoa(lowest), limit, total-1)
	}
	return nil
}

// DefaultLimit returns 31, or half the pack's total if that is less.
func (p Pack) DefaultLimit() int { return defaultLimit(p.total()) }

// Uniform reports whether a [Variant] can stand for the pack: it has every rank
// from the ace to its highest, and as many of each.
func (p Pack) Uniform() bool { return p[1] > 0 && p == uniformPack(len(p.cards()), int(p[1])) }

// Variant returns the variant that has this pack and this limit. There is none
// unless the pack is [Pack.Uniform].
func (p Pack) Variant(limit int) (v Variant, ok bool) {
	if !p.Uniform() {
		return Variant{}, false
	}
	return Variant{Ranks: len(p.cards()), Copies: int(p[1]), Limit: limit}, true
}

// String returns the pack as [ReadPack] reads it, such as "2x4 3x2 Kx1".
func (p Pack) String() string {
	var pieces []string
	for _, card := range p.cards() {
		pieces = append(pieces, p.piece(card))
	}
	return strings.Join(pieces, " ")
}

func (p Pack) piece(card games.Move) string { return Name(card) + "x" + strconv.Itoa(int(p[card])) }

func uniformPack(ranks, copies int) (p Pack) {
	for r := 1; r <= ranks; r++ {
		p[r] = uint8(copies)
	}
	return p
}

func (p Pack) has(rank int) bool { return rank >= 1 && rank <= MaxRanks && p[rank] > 0 }

func (p Pack) cards() []games.Move {
	cards := make([]games.Move, 0, MaxRanks)
	for r := 1; r <= MaxRanks; r++ {
		if p[r] > 0 {
			cards = append(cards, games.Move(r))
		}
	}
	return cards
}

func (p Pack) total() (total int) {
	for r, n := range p {
		total += r * int(n)
	}
	return total
}
