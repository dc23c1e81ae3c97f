package cards

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
)

// A slab is the blocks that share their cards of every rank above free. They
// lie together in the table.
type slab struct {
	played counts // of the ranks above free
	free   int
	room   int // what is left after those cards
}

// whole returns the slab that is the whole table.
func (l *layout) whole() slab { return slab{free: l.ranks, room: l.room} }

// mostIn returns how many cards of its highest free rank fit in a slab.
func (l *layout) mostIn(s slab) int { return min(int(l.most[s.free]), s.room/s.free) }

// part returns the part of s that has n cards of its highest free rank.
func (s slab) part(n int) slab {
	s.played[s.free] = uint8(n)
	s.room -= n * s.free
	s.free--
	return s
}

const (
	// wordsPerWorker is the least work that repays a goroutine: some milliseconds.
	wordsPerWorker = 1 << 19
	// minSlabs makes a wave long enough that few workers idle at its end.
	minSlabs = 512
)

// workers returns how many goroutines should fill the table.
func (l *layout) workers() int {
	if l.size() < 2*wordsPerWorker {
		return 1
	}
	return min(runtime.GOMAXPROCS(0), int(l.size()/wordsPerWorker))
}

// inWaves cuts the table into slabs by its highest ranks, and has the workers
// call fill once for each. Wave n is the slabs with n cards of those ranks. With
// only the kings and queens cutting, and two copies, the waves are
//
//	4 KKQQ  →  3 KKQ, KQQ  →  2 KK, KQ, QQ  →  1 K, Q  →  0 none
//
// A card either stays in its slab or leads from wave n to wave n+1. So if each
// wave ends before the next lower one starts, a slab reads only itself and
// finished slabs, and the table is the same whoever fills which.
// Cost: a channel send for each slab, and a wait for each wave.
//
// A failure ends the work with its wave. No worker outlives the call.
func inWaves(l *layout, workers int, fill func(slab) error) error {
	var running, wave sync.WaitGroup
	slabs, errs := make(chan slab), make([]error, workers)
	defer running.Wait()
	defer close(slabs)
	for i := range workers {
		running.Go(func() {
			for s := range slabs {
				if errs[i] == nil {
					errs[i] = guard(fill, s)
				}
				wave.Done()
			}
		})
	}
	free, top := l.cut()
	for n := top; n >= 0; n-- {
		l.eachInWave(l.whole(), free, n, func(s slab) {
			wave.Add(1)
			slabs <- s
		})
		wave.Wait()
		if err := cmp.Or(errs...); err != nil {
			return err
		}
	}
	return nil
}

// cut returns the highest rank that the slabs leave free, and the top wave.
func (l *layout) cut() (free, top int) {
	free = l.ranks
	for slabs := 1; free > l.lastWord && slabs < minSlabs; free-- {
		slabs *= int(l.most[free]) + 1
		top += int(l.most[free])
	}
	return free, top
}

// eachInWave visits the parts of s that have so many more cards above rank free.
func (l *layout) eachInWave(s slab, free, cards int, visit func(slab)) {
	if s.free > free {
		for n := range min(l.mostIn(s), cards) + 1 {
			l.eachInWave(s.part(n), free, cards-n, visit)
		}
	} else if cards == 0 {
		visit(s)
	}
}

// guard turns a panic into an error, since no caller can recover a worker's.
func guard(fill func(slab) error, s slab) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("cards: filling the table: panic: %v\n%s", p, debug.Stack())
		}
	}()
	return fill(s)
}
