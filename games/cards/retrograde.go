package cards

import (
	"context"
	"slices"
)

type word interface{ uint16 | uint32 | uint64 }

// lostBits has a bit for each position of a layout, set if the player to move
// loses it. Positions past the limit stay clear, so nobody wins by busting.
type lostBits[W word] []W

func (b lostBits[W]) isSet(word, lane int) bool { return b[word]>>lane&1 != 0 }

// A filler computes lostBits.
//
// A position is lost unless some card leads to a lost one. Every card leads to
// a higher index, so filling from the last word down meets successors first.
// A card of a block or word rank keeps the lane, so one OR of the successor's
// word handles all lanes at once; cards of the lane ranks are left to settle.
// Cost: O(ranks) word operations for each word.
type filler[W word] struct {
	*layout
	lost   lostBits[W]
	played counts // the block being filled

	fits      []W           // by room: the lanes whose cards add up to no more
	laneMoves []laneMove[W] // one for each lane rank with a card to play; the first shifts by 1
	inBlock   []wordFacts   // by word
	won       []W           // by word: lanes won by a card of a block rank
}

// A laneMove is playing a card of a lane rank.
type laneMove[W word] struct {
	shift uint // how many lanes up it leads
	from  W    // the lanes that have such a card left
}

type wordFacts struct {
	sum   int   // of the cards of word ranks that it stands for
	steps []int // how many words up each such card that is left leads
}

func fill[W word](ctx context.Context, l *layout) (lostBits[W], error) {
	f := filler[W]{layout: l, lost: make(lostBits[W], l.size()), won: make([]W, l.words)}
	f.prepareLanes()
	f.prepareWords()
	return f.lost, f.fillBlocks(ctx, l.ranks, l.room)
}

func (f *filler[W]) prepareLanes() {
	f.fits = make([]W, f.room+1)
	f.laneMoves = make([]laneMove[W], f.lastLane)
	for lane := range f.lanes {
		sum := 0
		for r := 1; r <= f.lastLane; r++ {
			n, move := f.digit(lane, r), &f.laneMoves[r-1]
			sum += n * r
			if n < int(f.most[r]) {
				move.shift = uint(f.stride[r])
				move.from |= 1 << lane
			}
		}
		for room := sum; room <= f.room; room++ {
			f.fits[room] |= 1 << lane
		}
	}
	f.laneMoves = slices.DeleteFunc(f.laneMoves, func(m laneMove[W]) bool { return m.from == 0 })
}

func (f *filler[W]) prepareWords() {
	f.inBlock = make([]wordFacts, f.words)
	steps := make([]int, 0, f.words*(f.lastWord-f.lastLane))
	for w := range f.inBlock {
		for r := f.lastLane + 1; r <= f.lastWord; r++ {
			n := f.digit(w, r)
			f.inBlock[w].sum += n * r
			if n < int(f.most[r]) {
				steps = append(steps, f.stride[r])
			}
		}
		f.inBlock[w].steps, steps = steps, steps[len(steps):]
	}
}

// fillBlocks fills, last first, every block that shares f.played above rank r.
func (f *filler[W]) fillBlocks(ctx context.Context, r, room int) error {
	if r == f.lastWord {
		f.fillBlock(room)
		return ctx.Err()
	}
	for n := min(int(f.most[r]), room/r); n >= 0; n-- {
		f.played[r] = uint8(n)
		if err := f.fillBlocks(ctx, r-1, room-n*r); err != nil {
			return err
		}
	}
	return nil
}

func (f *filler[W]) fillBlock(room int) {
	won := f.won
	clear(won)
	for r := f.lastWord + 1; r <= min(f.ranks, room); r++ {
		if f.played[r] < f.most[r] {
			f.played[r]++
			for w, lost := range f.lost[f.block(&f.played):][:len(won)] {
				won[w] |= lost
			}
			f.played[r]--
		}
	}
	block := f.lost[f.block(&f.played):][:len(won)]
	for w := len(block) - 1; w >= 0; w-- {
		facts := &f.inBlock[w]
		if facts.sum > room {
			continue
		}
		open := f.fits[room-facts.sum] &^ won[w]
		for _, step := range facts.steps {
			open &^= block[w+step]
		}
		block[w] = settle(open, f.laneMoves)
	}
}

// settle returns which of the open lanes, those that no higher card wins, are
// lost. Each round fixes the lanes one card further from the top, so it ends.
func settle[W word](open W, moves []laneMove[W]) W {
	if len(moves) == 2 { // the usual case, with the moves kept in registers
		low, high, shift := moves[0].from, moves[1].from, moves[1].shift&63
		for lost := open; ; {
			next := open &^ (lost>>1&low | lost>>shift&high)
			if next == lost {
				return lost
			}
			lost = next
		}
	}
	for lost := open; ; {
		next := open
		for _, m := range moves {
			next &^= lost >> (m.shift & 63) & m.from
		}
		if next == lost {
			return lost
		}
		lost = next
	}
}
