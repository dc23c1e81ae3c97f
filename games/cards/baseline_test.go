package cards

import (
	"context"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	. "github.com/sente-bot/sente/games/internal/gametest"
)

// firstFiller is the first release's solver, trimmed to four copies: one
// goroutine, and lanes settled by rounds. It shares the layout, which for such
// a deck is the first release's too.
type firstFiller struct {
	*layout
	lost      []uint32
	played    counts
	fits      []uint32
	laneMoves []firstLaneMove
	inBlock   []firstWordFacts
	won       []uint32
}

type firstLaneMove struct {
	shift uint
	from  uint32
}

type firstWordFacts struct {
	sum   int
	steps []int
}

func firstTable(ctx context.Context, s State) (*Table, error) {
	l := newLayout(s)
	f := firstFiller{layout: l, lost: make([]uint32, l.size()), won: make([]uint32, l.words)}
	f.prepareLanes()
	f.prepareWords()
	return &Table{root: s, layout: l, lost: lostBits[uint32](f.lost)}, f.fillBlocks(ctx, l.ranks, l.room)
}

func (f *firstFiller) prepareLanes() {
	f.fits = make([]uint32, f.room+1)
	f.laneMoves = make([]firstLaneMove, f.lastLane)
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
}

func (f *firstFiller) prepareWords() {
	f.inBlock = make([]firstWordFacts, f.words)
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

func (f *firstFiller) fillBlocks(ctx context.Context, r, room int) error {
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

func (f *firstFiller) fillBlock(room int) {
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
		block[w] = firstSettle(open, f.laneMoves)
	}
}

func firstSettle(open uint32, moves []firstLaneMove) uint32 {
	aces, twos, shift := moves[0].from, moves[1].from, moves[1].shift&63
	for lost := open; ; {
		next := open &^ (lost>>1&aces | lost>>shift&twos)
		if next == lost {
			return lost
		}
		lost = next
	}
}

// cost returns the time that some calls of solve take, and the bytes that they allocate.
func cost(calls int, solve func()) (seconds, bytes float64) {
	debug.FreeOSMemory() // so that neither side inherits the other's pages
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	for range calls {
		solve()
	}
	seconds = time.Since(start).Seconds()
	runtime.ReadMemStats(&after)
	return seconds, float64(after.TotalAlloc - before.TotalAlloc)
}

func BenchmarkAgainstTheFirstRelease(b *testing.B) {
	for _, tt := range []struct {
		name  string
		state State
		calls int
	}{
		{"full pack", Must(New(Variant{Ranks: 13, Copies: 4, Limit: 182})), 1},
		{"classic", Must(New(Classic())), 5000},
		{"classic endgame", Must(Must(New(Classic())).ReadCode("444440")), 50_000},
	} {
		b.Run(tt.name, func(b *testing.B) {
			var oldTime, oldBytes, newTime, newBytes float64
			for b.Loop() {
				var old, table *Table
				seconds, bytes := cost(tt.calls, func() { old = Must(firstTable(b.Context(), tt.state)) })
				oldTime, oldBytes = oldTime+seconds, oldBytes+bytes
				seconds, bytes = cost(tt.calls, func() { table = Must(tt.state.Table(b.Context())) })
				newTime, newBytes = newTime+seconds, newBytes+bytes
				if !slices.Equal(old.lost.(lostBits[uint32]), table.lost.(lostBits[uint32])) {
					b.Fatal("the tables disagree")
				}
			}
			solves := float64(b.N * tt.calls)
			b.ReportMetric(oldTime/solves*1e3, "first-ms")
			b.ReportMetric(newTime/solves*1e3, "now-ms")
			b.ReportMetric(oldTime/newTime, "times-as-fast")
			b.ReportMetric(newBytes/oldBytes, "times-the-memory")
			b.ReportMetric((newBytes-oldBytes)/solves, "more-bytes")
		})
	}
}
