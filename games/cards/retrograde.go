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
// a higher index, so filling from the last block down meets successors first.
// A card of a block or word rank keeps the lane, so one OR of the successor's
// word handles all lanes at once; cards of the lane ranks are left to settle.
// Filling a block writes to that block alone, so goroutines may share a filler.
// Cost: O(ranks) word operations for each word.
type filler[W word] struct {
	*layout
	laneRules[W]
	lost  lostBits[W]
	order []wordFacts
}

// wordFacts describes a word of any block.
type wordFacts struct {
	index uint16
	sum   uint16 // of the cards of word ranks that it stands for
	moves uint8  // how many of those ranks have a card left
	// steps[:moves] is how many words up each such card leads.
	steps [maxWordRanks]uint8
}

// fill solves a layout. With one worker it starts no goroutine.
func fill[W word](ctx context.Context, l *layout, workers int) (lostBits[W], error) {
	f := filler[W]{layout: l, laneRules: newLaneRules[W](l), lost: make(lostBits[W], l.size()), order: wordOrder(l)}
	if workers == 1 {
		return f.lost, f.fillSlab(ctx, l.whole())
	}
	shared := f // a copy, so that only this path moves a filler to the heap
	return f.lost, inWaves(l, workers, func(s slab) error { return shared.fillSlab(ctx, s) })
}

// minSortedWords is the size of table that repays sorting a block's words.
const minSortedWords = 1 << 13

// wordOrder lists a block's words so that each follows those its cards lead to.
// Falling index does that, but makes each word wait for the one just before it.
// Falling sum does it too, and lets the processor work on several at once.
func wordOrder(l *layout) []wordFacts {
	order := make([]wordFacts, l.words)
	for r := l.lastLane + 1; r <= l.lastWord; r++ {
		// The first stride words cover the lower ranks: repeat them for each count of r.
		stride, most := l.stride[r], int(l.most[r])
		for n := most; n >= 0; n-- {
			for lower := range stride {
				w := &order[n*stride+lower]
				*w = order[lower]
				w.index += uint16(n * stride)
				w.sum += uint16(n * r)
				if n < most {
					w.steps[w.moves] = uint8(stride)
					w.moves++
				}
			}
		}
	}
	slices.Reverse(order)
	if l.size() >= minSortedWords {
		slices.SortFunc(order, func(a, b wordFacts) int { return int(b.sum) - int(a.sum) })
	}
	return order
}

// fillSlab fills a slab's blocks, last first. The slabs that its cards lead to
// must be filled.
func (f *filler[W]) fillSlab(ctx context.Context, s slab) error {
	if s.free == f.lastWord {
		f.fillBlock(s.played, s.room)
		return ctx.Err()
	}
	for n := f.mostIn(s); n >= 0; n-- {
		if err := f.fillSlab(ctx, s.part(n)); err != nil {
			return err
		}
	}
	return nil
}

// fillBlock first gathers in each word the lanes that a card of a block rank
// wins, then replaces them with the lanes that are lost.
func (f *filler[W]) fillBlock(played counts, room int) {
	block := f.lost[f.block(&played):][:f.words]
	successors := make([]lostBits[W], 0, MaxRanks)
	for r := f.lastWord + 1; r <= min(f.ranks, room); r++ {
		if played[r] < f.most[r] {
			played[r]++
			successors = append(successors, f.lost[f.block(&played):])
			played[r]--
		}
	}
	block.union(successors)
	for i := range f.order {
		w := &f.order[i]
		if int(w.sum) > room {
			continue // and clear, as it is in every successor
		}
		won := block[w.index]
		for _, step := range w.steps[:w.moves] {
			won |= block[int(w.index)+int(step)]
		}
		block[w.index] = f.settle(f.fits[room-int(w.sum)] &^ won)
	}
}

// union sets b to the OR of the others. It takes four in a pass, so that their reads
// from memory overlap; a short last pass repeats one, which changes nothing.
func (b lostBits[W]) union(others []lostBits[W]) {
	clear(b) // also, a fresh page that is read before it is written faults twice
	for i := 0; i < len(others); i += 4 {
		at := func(j int) lostBits[W] { return others[min(i+j, len(others)-1)][:len(b)] }
		p, q, r, s := at(0), at(1), at(2), at(3)
		for w := range b {
			b[w] |= p[w] | q[w] | r[w] | s[w]
		}
	}
}
