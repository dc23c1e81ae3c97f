// Package queue admits heavy work by the memory that it needs, so that it can
// neither exhaust the process nor hold up lighter work.
package queue

import (
	"context"
	"errors"
	"runtime/debug"
	"sync/atomic"
)

// Work up to Light runs at once. Work up to Medium has one lane, and the rest,
// which package cards bounds at 256 MB, has another. Each runs one job at a time.
const (
	Light  = 256 << 10
	Medium = 24 << 20
)

// ErrFull means that too much work is waiting already.
var ErrFull = errors.New("too much work is waiting")

// A Queue is two lanes of work. Goroutines may share it.
type Queue struct{ medium, heavy lane }

type lane struct {
	running chan struct{}
	depth   atomic.Int64 // running and waiting
	most    int64
}

// New returns an empty queue.
func New() *Queue {
	return &Queue{
		medium: lane{running: make(chan struct{}, 1), most: 64},
		heavy:  lane{running: make(chan struct{}, 1), most: 16},
	}
}

// Depth returns how many jobs are running or waiting.
func (q *Queue) Depth() int { return int(q.medium.depth.Load() + q.heavy.depth.Load()) }

// Enter waits for room to use so many bytes. Call leave once they are garbage.
func (q *Queue) Enter(ctx context.Context, bytes int64) (leave func(), err error) {
	if bytes <= Light {
		return func() {}, nil
	}
	l := &q.medium
	if bytes > Medium {
		l = &q.heavy
	}
	if l.depth.Add(1) > l.most {
		l.depth.Add(-1)
		return nil, ErrFull
	}
	select {
	case l.running <- struct{}{}:
	case <-ctx.Done():
		l.depth.Add(-1)
		return nil, ctx.Err()
	}
	return func() {
		if bytes > Medium {
			debug.FreeOSMemory() // or the next table would be made beside this one
		}
		<-l.running
		l.depth.Add(-1)
	}, nil
}

// Run does work that needs so many bytes, once there is room for it.
func Run[T any](ctx context.Context, q *Queue, bytes int64, work func() (T, error)) (result T, err error) {
	leave, err := q.Enter(ctx, bytes)
	if err != nil {
		return result, err
	}
	defer leave()
	return work()
}
