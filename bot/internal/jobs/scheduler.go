package jobs

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
)

// maxScheduled bounds the jobs that wait in a [Scheduler].
const maxScheduled = 10_000

// A Slot says when a job may run.
type Slot struct {
	Key       int64 // jobs with the same key run one at a time, and only the newest waits
	Lane      int64 // unless it is 0, jobs in the same lane run one at a time too
	Rank      int   // a lower one goes first
	NotBefore time.Time
}

// A Job is work that a [Scheduler] hands out. J is its own type.
type Job[J any] interface {
	Slot() Slot
	// Replacing returns the job to keep in place of one with the same key that was waiting.
	Replacing(earlier J) J
}

// A Scheduler hands out one job at a time for each key, so any number of requests that come
// during a job become one more job. Goroutines may share it.
type Scheduler[J Job[J]] struct {
	clock clockwork.Clock

	mu        sync.Mutex
	changed   *sync.Cond
	added     uint64
	waiting   map[int64]scheduled[J]
	busyKeys  map[int64]bool
	busyLanes map[int64]bool
	running   int
}

type scheduled[J any] struct {
	job   J
	slot  Slot
	order uint64 // in which it was added
}

// NewScheduler returns a scheduler with no jobs.
func NewScheduler[J Job[J]](clock clockwork.Clock) *Scheduler[J] {
	s := &Scheduler[J]{
		clock:     clock,
		waiting:   map[int64]scheduled[J]{},
		busyKeys:  map[int64]bool{},
		busyLanes: map[int64]bool{},
	}
	s.changed = sync.NewCond(&s.mu)
	return s
}

// Add schedules a job, in the place of any that is waiting with its key. It drops the job
// if too many are waiting.
func (s *Scheduler[J]) Add(job J) {
	s.mu.Lock()
	defer s.mu.Unlock()

	key := job.Slot().Key
	earlier, replaces := s.waiting[key]
	switch {
	case replaces:
		s.put(job.Replacing(earlier.job), earlier.order)
	case len(s.waiting) < maxScheduled:
		s.added++
		s.put(job, s.added)
	}
}

// put needs the lock.
func (s *Scheduler[J]) put(job J, order uint64) {
	slot := job.Slot()
	s.waiting[slot.Key] = scheduled[J]{job: job, slot: slot, order: order}
	if slot.NotBefore.After(s.clock.Now()) {
		s.clock.AfterFunc(s.clock.Until(slot.NotBefore), s.wake)
	}
	s.changed.Broadcast()
}

// Has reports whether a job with this key is waiting or running.
func (s *Scheduler[J]) Has(key int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, waits := s.waiting[key]
	return waits || s.busyKeys[key]
}

// Take waits for a job that may start, or returns false once ctx ends. The caller must call
// finish when the job is over. A retry given to that is scheduled, unless a newer job is.
func (s *Scheduler[J]) Take(ctx context.Context) (job J, finish func(retry *J), ok bool) {
	defer context.AfterFunc(ctx, s.wake)()
	s.mu.Lock()
	defer s.mu.Unlock()

	for ctx.Err() == nil {
		next, found := s.next()
		if !found {
			s.changed.Wait()
			continue
		}

		delete(s.waiting, next.slot.Key)
		s.busyKeys[next.slot.Key] = true
		s.busyLanes[next.slot.Lane] = true
		s.running++
		return next.job, func(retry *J) { s.finish(next, retry) }, true
	}
	return job, nil, false
}

// next returns the most urgent job that may start now. It needs the lock.
func (s *Scheduler[J]) next() (best scheduled[J], found bool) {
	now := s.clock.Now()
	for _, w := range s.waiting {
		laneIsBusy := w.slot.Lane != 0 && s.busyLanes[w.slot.Lane]
		if w.slot.NotBefore.After(now) || s.busyKeys[w.slot.Key] || laneIsBusy {
			continue
		}
		goesFirst := cmp.Or(cmp.Compare(w.slot.Rank, best.slot.Rank), cmp.Compare(w.order, best.order)) < 0
		if !found || goesFirst {
			best, found = w, true
		}
	}
	return best, found
}

func (s *Scheduler[J]) finish(done scheduled[J], retry *J) {
	s.mu.Lock()
	defer s.mu.Unlock()

	delete(s.busyKeys, done.slot.Key)
	delete(s.busyLanes, done.slot.Lane)
	s.running--
	if _, superseded := s.waiting[done.slot.Key]; retry != nil && !superseded {
		s.put(*retry, done.order)
	}
	s.changed.Broadcast()
}

// Hold waits until no job with this key is running, and keeps any from starting until release.
func (s *Scheduler[J]) Hold(key int64) (release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.busyKeys[key] {
		s.changed.Wait()
	}
	s.busyKeys[key] = true

	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.busyKeys, key)
		s.changed.Broadcast()
	}
}

// wake has whoever waits look at the jobs again.
func (s *Scheduler[J]) wake() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.changed.Broadcast()
}

// Activity returns how many jobs are running, and whether another may start.
func (s *Scheduler[J]) Activity() (running int, startable bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, startable = s.next()
	if startable {
		s.changed.Broadcast() // its timer may not have gone off yet
	}
	return s.running, startable
}

// AwaitEmpty returns once no job is running or waiting, even for a later time. It returns false if ctx ends first.
func (s *Scheduler[J]) AwaitEmpty(ctx context.Context) bool {
	return s.await(ctx, func() bool { return s.running == 0 && len(s.waiting) == 0 })
}

// AwaitIdle returns once no job is running or may start, or ctx ends.
func (s *Scheduler[J]) AwaitIdle(ctx context.Context) {
	s.await(ctx, func() bool {
		_, startable := s.next()
		return !startable && s.running == 0
	})
}

// await reports whether a condition, which is tested under the lock, holds before ctx ends.
func (s *Scheduler[J]) await(ctx context.Context, holds func() bool) bool {
	defer context.AfterFunc(ctx, s.wake)()
	s.mu.Lock()
	defer s.mu.Unlock()

	s.changed.Broadcast() // a timer may not have gone off yet
	for !holds() {
		if ctx.Err() != nil {
			return false
		}
		s.changed.Wait()
	}
	return true
}
