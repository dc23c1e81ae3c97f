package cards

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"pgregory.net/rapid"

	. "github.com/sente-bot/sente/games/internal/gametest"
)

func TestWorkersFillAnyPackAsOneDoes(t *testing.T) {
	sizes := map[int]bool{}
	rapid.Check(t, func(t *rapid.T) {
		s := anyGame(t, 400_000)
		for range rapid.IntRange(0, 3).Draw(t, "plies") {
			if moves := s.Moves(); len(moves) > 0 {
				s = s.after(rapid.SampledFrom(moves).Draw(t, "card"))
			}
		}
		l, workers := newLayout(s), rapid.IntRange(2, 5).Draw(t, "workers")
		if !reflect.DeepEqual(Must(s.table(t.Context(), l, workers)), Must(s.table(t.Context(), l, 1))) {
			t.Fatalf("%v: the tables differ", s)
		}
		if l.ranks >= l.lastWord+2 && l.size() > 10*int64(l.words) {
			sizes[l.wordBits] = true
		}
	})
	if len(sizes) < 3 {
		t.Errorf("met many slabs only at word sizes %v", sizes)
	}
}

// These tables are large enough to have their words sorted, and the last has
// slabs of several blocks.
func TestWorkersAgreeWithTheByteTable(t *testing.T) {
	for _, v := range []Variant{{6, 9, 110}, {7, 6, 100}, {8, 4, 90}, {11, 3, 90}} {
		s := Must(New(v))
		l, oracle := newLayout(s), newByteTable(v)
		table := Must(s.table(t.Context(), l, 3))
		if l.size() < minSortedWords {
			t.Fatalf("%+v has only %d words", v, l.size())
		}
		for p := 0; p < len(oracle.lost); p += 11 {
			var played counts
			for i, stride := range oracle.stride {
				played[i+1] = uint8(p / stride % (v.Copies + 1))
			}
			if Pack(played).total() <= v.Limit && table.lost.isSet(l.locate(&played)) != oracle.lost[p] {
				t.Fatalf("%+v: the tables differ after %v", v, played)
			}
		}
	}
}

func TestOnlyLargeTablesGetWorkers(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for v, want := range map[Variant]int{Classic(): 1, {13, 4, 31}: 1, {10, 4, 100}: 1, {13, 4, 182}: 4} {
		if got := newLayout(Must(New(v))).workers(); got != want {
			t.Errorf("%+v: got %d, want %d", v, got, want)
		}
	}
}

// The tests below run in synctest, which fails if a goroutine is left behind.

func manySlabs() State { return Must(New(Variant{Ranks: 10, Copies: 4, Limit: 219})) }

func TestAWaveIsSharedAndEndsBeforeTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int64
		release := make(chan struct{})
		go func() {
			_ = inWaves(newLayout(manySlabs()), 8, func(slab) error {
				started.Add(1)
				<-release
				return nil
			})
		}()
		defer close(release)
		// Four ranks cut: the top wave has every such card, the next lacks one of four.
		for _, want := range []int64{1, 4} {
			synctest.Wait()
			if got := started.Swap(0); got != want {
				t.Fatalf("%d slabs at once, want %d", got, want)
			}
			for range want {
				release <- struct{}{}
			}
		}
	})
}

// A fuse is a context that is cancelled once it has been asked so many times.
type fuse struct {
	context.Context
	left atomic.Int64
}

func (f *fuse) Err() error {
	if f.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsEachWorkerWithinABlock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const workers = 3
		s, ctx := manySlabs(), &fuse{Context: t.Context()}
		ctx.left.Store(1000)
		_, err := s.table(ctx, newLayout(s), workers)
		if late := -ctx.left.Load(); !errors.Is(err, context.Canceled) || late > workers {
			t.Errorf("got %v after %d more blocks", err, late)
		}
	})
}

func TestAWorkersPanicIsAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var calls atomic.Int64
		err := inWaves(newLayout(manySlabs()), 3, func(slab) error {
			if calls.Add(1) == 100 {
				panic("broken slab")
			}
			return nil
		})
		if err == nil || !strings.Contains(err.Error(), "broken slab") {
			t.Errorf("got %v", err)
		}
	})
}
