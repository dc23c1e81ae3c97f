package director

import (
	"context"
	"sync"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
)

// progress is what one pass over a tournament leaves in memory for the next. To lose it
// costs only an early retry.
type progress struct {
	postFailures int       // in a row
	postAfter    time.Time // when its posts have backed off for long enough
	failing      bool      // the last pass ended in an error
}

// A slot is one tournament's place in the scheduler.
type slot struct {
	held      bool // by a pass, or by a caller of hold; the holder owns progress
	requested bool // another pass is wanted
	progress  progress
}

// A scheduler gives each tournament one pass at a time, on a goroutine of its own. Requests
// that come during a pass become one more pass.
type scheduler struct {
	pass func(ctx context.Context, id match.ID, state *progress) (settled bool)
	ctx  context.Context
	stop context.CancelFunc

	mu      sync.Mutex
	changed *sync.Cond
	slots   map[match.ID]*slot
	passes  int // that are under way
}

func newScheduler(pass func(context.Context, match.ID, *progress) bool) *scheduler {
	s := &scheduler{pass: pass, slots: map[match.ID]*slot{}}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.changed = sync.NewCond(&s.mu)
	return s
}

// slotOf needs the lock.
func (s *scheduler) slotOf(id match.ID) *slot {
	if s.slots[id] == nil {
		s.slots[id] = &slot{}
	}
	return s.slots[id]
}

// request asks for a pass, which starts now or when the tournament is next free.
func (s *scheduler) request(id match.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.slotOf(id).requested = true
	s.startIfFree(id)
}

// startIfFree starts the pass that is requested, if one is. It needs the lock.
func (s *scheduler) startIfFree(id match.ID) {
	slot := s.slotOf(id)
	if slot.held || !slot.requested || s.ctx.Err() != nil {
		return
	}
	slot.held = true
	slot.requested = false
	s.passes++
	go func() {
		settled := s.pass(s.ctx, id, &slot.progress)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.passes--
		slot.held = false
		if settled {
			delete(s.slots, id)
		} else {
			s.startIfFree(id)
		}
		s.changed.Broadcast()
	}()
}

// hold waits until no pass of a tournament is under way, and keeps any from starting.
// Its release asks for one.
func (s *scheduler) hold(id match.ID) (state *progress, release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.slotOf(id).held {
		s.changed.Wait()
	}
	slot := s.slotOf(id)
	slot.held = true
	return &slot.progress, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		slot.held = false
		slot.requested = true
		s.startIfFree(id)
		s.changed.Broadcast()
	}
}

func (s *scheduler) underWay() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.passes
}

// awaitIdle returns once no pass is under way, or ctx ends.
func (s *scheduler) awaitIdle(ctx context.Context) {
	defer context.AfterFunc(ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.changed.Broadcast()
	})()
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.passes > 0 && ctx.Err() == nil {
		s.changed.Wait()
	}
}

func (s *scheduler) close() {
	s.stop()
	s.awaitIdle(context.Background())
}
