package jobs

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

const pack = 152 << 20

// A bench runs named jobs, each of which lasts until it is finished.
type bench struct {
	*testing.T
	*Queue
	clock *clockwork.FakeClock

	mu    sync.Mutex
	log   []string
	gates map[string]chan struct{}
}

func onBench(t *testing.T, test func(b *bench)) {
	synctest.Test(t, func(t *testing.T) {
		clock := clockwork.NewFakeClock()
		test(&bench{T: t, Queue: NewQueue(clock), clock: clock, gates: map[string]chan struct{}{}})
	})
}

func (b *bench) gate(name string) chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.gates[name] == nil {
		b.gates[name] = make(chan struct{})
	}
	return b.gates[name]
}

func (b *bench) note(event string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.log = append(b.log, event)
}

func (b *bench) work(ctx context.Context, name string) error {
	b.note(name)
	select {
	case <-b.gate(name):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (b *bench) spawn(job func() error) {
	go func() {
		if err := job(); err != nil && !errors.Is(err, context.Canceled) {
			b.note(err.Error())
		}
	}()
	synctest.Wait()
}

func (b *bench) run(t Requester, name string, bytes int64) {
	b.spawn(func() error {
		_, err := Run(b.Context(), t, bytes, func() (int, error) { return 0, b.work(b.Context(), name) })
		return err
	})
}

func (b *bench) solve(ctx context.Context, t Requester, name string, ply int) {
	b.spawn(func() error {
		_, err := Solve(ctx, t, game{name: name, ply: ply, bench: b}, 0, func(games.Solution) (int, error) {
			b.note("read")
			return 0, nil
		})
		return err
	})
}

func (b *bench) finish(name string) { close(b.gate(name)) }

// saw checks what has happened since it was last called.
func (b *bench) saw(want ...string) {
	b.Helper()
	synctest.Wait()
	b.mu.Lock()
	defer b.mu.Unlock()
	if fmt.Sprint(b.log) != fmt.Sprint(want) {
		b.Errorf("got %q, want %q", b.log, want)
	}
	b.log = nil
}

// A game is as heavy as a full pack. Its table covers its later plies.
type game struct {
	games.State
	name  string
	ply   int
	bench *bench
}

func (game) Moves() []games.Move { return []games.Move{1} }
func (game) SolveBytes() int64   { return pack }

func (g game) Solve(ctx context.Context) (games.Solution, error) { return g, g.bench.work(ctx, g.name) }

func (g game) Value(s games.State, _ games.Move) (games.Value, error) {
	if other := s.(game); other.name != g.name || other.ply < g.ply {
		return games.Value{}, games.ErrUnsolved
	}
	return games.Value{}, nil
}

func TestSmallerWorkAndFilesNeverWaitForLargeWork(t *testing.T) {
	onBench(t, func(b *bench) {
		b.run(b.ForQuestion(1), "large", pack)
		b.run(b.ForQuestion(2), "waits", pack)
		b.run(b.ForQuestion(3), "may not pass", Medium+1)
		b.spawn(func() error { _, err := b.ForQuestion(4).Hold(b.Context(), 1<<40); return err })
		b.run(b.ForQuestion(1), "medium", Medium)
		b.run(b.ForQuestion(4), "picture", 4<<20)
		b.run(b.ForQuestion(1), "light", Light)
		b.saw("large", "medium", "picture", "light")
	})
}

func TestAFloodHoldsUpOnlyItsUser(t *testing.T) {
	onBench(t, func(b *bench) {
		for i := range 2 + maxWaitingPerUser {
			b.run(b.ForQuestion(1), fmt.Sprint("flood ", i), pack)
		}
		b.saw("flood 0", ErrUserBacklog.Error())
		b.run(b.ForQuestion(2), "question", pack)
		b.run(b.ForGame(3), "move", pack)
		for _, step := range [][2]string{{"flood 0", "move"}, {"move", "question"}, {"question", "flood 1"}} {
			b.finish(step[0])
			b.saw(step[1])
		}
	})
}

func TestACrowdOfQuestionsLeavesRoomForAMove(t *testing.T) {
	onBench(t, func(b *bench) {
		for user := range snowflake.ID(2 + maxWaitingQuestions) {
			b.run(b.ForQuestion(user), user.String(), pack)
		}
		b.run(b.ForGame(99), "move", pack)
		b.saw("0", ErrFull.Error())
		b.finish("0")
		b.saw("move")
	})
}

func TestATableIsSolvedOnceAndKeptWhileThereIsRoom(t *testing.T) {
	onBench(t, func(b *bench) {
		b.solve(b.Context(), b.ForGame(1), "a", 1)
		b.solve(b.Context(), b.ForGame(2), "b", 1)
		b.solve(b.Context(), b.ForQuestion(3), "a", 1)
		b.solve(b.Context(), b.ForQuestion(4), "a", 2)
		b.finish("a")
		b.saw("a", "read", "read", "read", "b")
		b.finish("b")
		b.saw("read")
		b.solve(b.Context(), b.ForGame(2), "b", 5)
		b.saw("read")
		b.solve(b.Context(), b.ForGame(2), "b", 0)
		b.saw("b", "read")
		b.clock.Advance(keptFor)
		b.Trim()
		if b.large.used != 0 || b.Depth() != 0 {
			t.Errorf("%d bytes and %d jobs are left", b.large.used, b.Depth())
		}
	})
}

func TestASolveThatIsGivenUpPassesToWhoeverWaitedForIt(t *testing.T) {
	onBench(t, func(b *bench) {
		ctx, cancel := context.WithCancel(b.Context())
		b.solve(ctx, b.ForGame(1), "a", 0)
		b.solve(ctx, b.ForGame(2), "b", 0)
		b.solve(b.Context(), b.ForQuestion(3), "a", 0)
		b.saw("a")
		b.finish("b")
		cancel()
		synctest.Wait()
		b.finish("a")
		synctest.Wait()
		if got := b.log; got[len(got)-1] != "read" || b.Depth() != 0 {
			t.Errorf("got %q", got)
		}
	})
}
