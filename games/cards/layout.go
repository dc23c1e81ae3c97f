package cards

// A layout says where each position of a game lies in a table of bits. A
// position is the number of cards of each rank played since the solved state,
// and the ranks fall into three tiers:
//
//	rank     K Q J 10 9 8 7 6 │ 5 4 3          │ 2 A
//	picks    a block          │ a word in it   │ a bit (lane) in that
//	by       counting         │ mixed radix    │ mixed radix
//
// That is the split at four copies. There, after A, 2, 2, 4 the position is in
// block 0, word 1×5 = 5, lane 1 + 2×5 = 11. A rank that the pack lacks is a
// digit of radix 1, which takes no room: with 2 3 5, the 2 and the 3 pick the lane.
//
// Blocks are numbered in lexicographic order, but only those whose cards fit
// the limit exist, so a large deck with a low limit has a small table. In all
// three tiers, playing a card leads to a higher index.
type layout struct {
	room     int               // what may be added to the solved state's total
	most     counts            // copies of each rank that are left and could fit
	stride   [MaxRanks + 1]int // of each rank in the two mixed-radix tiers
	ranks    int
	lastLane int // the highest rank that picks a lane
	lastWord int // the highest rank that picks a word
	lanes    int // used in each word
	words    int // in each block
	wordBits int
	// blocks[r][room] is the number of ways to play the block ranks up to r
	// for a sum of at most room.
	blocks [MaxRanks + 1][]int64
}

// minBlockWords makes a block long enough that finding its successors is cheap
// beside filling it.
const minBlockWords = 1 << maxWordRanks

// maxWordRanks bounds the ranks of the pack that pick a word, since each at
// least doubles the block.
const maxWordRanks = 6

// newLayout takes the tiers from the pack alone, so that a later state
// never needs a larger table than the start.
func newLayout(s State) *layout {
	l := &layout{room: max(0, s.room()), ranks: int(s.ranks), wordBits: wordBits(s.pack), lanes: 1, words: 1}
	for r := 1; r <= l.ranks; r++ {
		l.most[r] = uint8(min(int(s.pack[r]-s.played[r]), l.room/r))
	}
	r := 1
	for span := 1; r <= l.ranks && span*s.pack.radix(r) <= l.wordBits; r++ {
		span *= s.pack.radix(r)
		l.stride[r], l.lanes = l.lanes, l.lanes*int(l.most[r]+1)
	}
	l.lastLane = r - 1
	for span := 1; r <= l.ranks && span < minBlockWords; r++ {
		span *= s.pack.radix(r)
		l.stride[r], l.words = l.words, l.words*int(l.most[r]+1)
	}
	l.lastWord = r - 1

	l.blocks[l.lastWord] = oneWay(l.room)
	for ; r <= l.ranks; r++ {
		l.blocks[r] = withRank(l.blocks[r-1], r, int(l.most[r]))
	}
	return l
}

// radix returns in how many ways the cards of a rank can have been played.
func (p Pack) radix(rank int) int { return int(p[rank]) + 1 }

// wordBits returns a word size that the lowest ranks fill well: 32 if they use
// half of it, else the fuller of 64 and 16. With equal copies that makes
//
//	copies    1   2   3   4 │  5   6   7 │  8   9
//	lanes    32  27  16  25 │ 36  49  64 │  9  10
//	bits           32       │     64     │   16
func wordBits(p Pack) int {
	lanes := func(bits int) int {
		n := 1
		for r := 1; r <= MaxRanks && n*p.radix(r) <= bits; r++ {
			n *= p.radix(r)
		}
		return n
	}
	switch {
	case lanes(32) >= 16:
		return 32
	case lanes(64) >= 4*lanes(16):
		return 64
	default:
		return 16
	}
}

// oneWay counts the ways to play no ranks within each room.
func oneWay(room int) []int64 {
	ways := make([]int64, room+1)
	for i := range ways {
		ways[i] = 1
	}
	return ways
}

// withRank extends such a count by up to most cards of one more rank.
func withRank(ways []int64, rank, most int) []int64 {
	next := make([]int64, len(ways))
	for room := range next {
		for n := range min(most, room/rank) + 1 {
			next[room] += ways[room-n*rank]
		}
	}
	return next
}

func (l *layout) size() int64 { return l.blocks[l.ranks][l.room] * int64(l.words) }

// block returns the index of the first word in the block of a position.
func (l *layout) block(played *counts) int {
	var before int64
	room := l.room
	for r := l.ranks; r > l.lastWord; r-- {
		for range played[r] {
			before += l.blocks[r-1][room]
			room -= r
		}
	}
	return int(before) * l.words
}

// locate returns the word and the lane of a position within the limit.
func (l *layout) locate(played *counts) (word, lane int) {
	word = l.block(played)
	for r := 1; r <= l.lastLane; r++ {
		lane += int(played[r]) * l.stride[r]
	}
	for r := l.lastLane + 1; r <= l.lastWord; r++ {
		word += int(played[r]) * l.stride[r]
	}
	return word, lane
}

// digit returns how many cards of rank r a lane or word index stands for.
func (l *layout) digit(index, r int) int { return index / l.stride[r] % int(l.most[r]+1) }
