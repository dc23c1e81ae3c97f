// Package jobs runs work that takes time. A [Queue] shares out heavy work by the memory that
// it needs, and keeps the tables that it solves within the same bound. A [Scheduler] runs
// one job at a time for each key.
package jobs

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// Work of up to Light bytes runs at once. Work of up to Medium has a pool of its own,
// so that it never waits for anything larger.
const (
	Light  = 256 << 10
	Medium = 24 << 20
)

// How many jobs may wait for each pool.
const (
	maxWaitingPerUser   = 3
	maxWaitingQuestions = 16
)

// Reasons why a job is refused a place in the queue.
var (
	ErrFull        = errors.New("too much work is waiting")
	ErrUserBacklog = errors.New("too much of this user's work is waiting")
)

// A Queue is a line of jobs, each waiting for room in a pool of memory. A user
// has one job at a time in each pool. Goroutines may share it.
type Queue struct {
	clock clockwork.Clock

	mu                     sync.Mutex
	small, large, transfer pool
	waiting, running       []*job
	tables                 []*table // the least recently used first
}

// A pool is an allowance of memory, in bytes.
type pool struct{ size, used int64 }

// NewQueue returns an empty queue. The largest table that package cards allows fits.
func NewQueue(clock clockwork.Clock) *Queue {
	return &Queue{
		clock:    clock,
		small:    pool{size: 40 << 20},
		large:    pool{size: 256 << 20},
		transfer: pool{size: 48 << 20},
	}
}

// Depth returns how many jobs are running or waiting.
func (q *Queue) Depth() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiting) + len(q.running)
}

// A Requester says whose work is to be done.
type Requester struct {
	queue *Queue
	user  snowflake.ID
	live  bool // the work is for a game that is being played
}

// ForQuestion returns the requester for a user who is asking something.
func (q *Queue) ForQuestion(user snowflake.ID) Requester { return Requester{queue: q, user: user} }

// ForGame returns the requester for a user in a live game, whose work goes before any question.
func (q *Queue) ForGame(user snowflake.ID) Requester {
	return Requester{queue: q, user: user, live: true}
}

// A job is one piece of work that is waiting or running.
type job struct {
	Requester
	state      games.State // to solve, if any
	tableBytes int64
	extraBytes int64         // beside the table
	transfer   bool          // it is a file on its way from or to Discord
	started    chan struct{} // closed when it may run

	// These are worked out anew while it waits, since tables come and go.
	pool      *pool  // nil if it needs next to nothing
	heldBytes int64  // what it takes from the pool
	table     *table // that it reads or solves, if any
}

// Run does work that needs so many bytes, once there is room for it.
func Run[T any](ctx context.Context, r Requester, bytes int64, work func() (T, error)) (result T, err error) {
	leave, err := r.queue.enter(ctx, &job{Requester: r, extraBytes: bytes})
	if err != nil {
		return result, err
	}
	defer leave()
	return work()
}

// Hold sets bytes aside for a file on its way from or to Discord. However slow
// that is, it holds up only other files.
func (r Requester) Hold(ctx context.Context, bytes int64) (release func(), err error) {
	return r.queue.enter(ctx, &job{Requester: r, extraBytes: bytes, transfer: true})
}

// enter returns once j may run. The caller must call leave when it has finished.
func (q *Queue) enter(ctx context.Context, j *job) (leave func(), err error) {
	if j.extraBytes+j.tableBytes <= Light {
		return func() {}, nil
	}

	if err := q.join(j); err != nil {
		q.leave(j)
		return nil, err
	}
	select {
	case <-j.started:
	case <-ctx.Done():
		q.leave(j)
		return nil, ctx.Err()
	}

	if j.pool == &q.large {
		// The last large job's garbage would otherwise stay in memory beside this one's table.
		debug.FreeOSMemory()
	}
	return func() { q.leave(j) }, nil
}

// join adds j to the queue, and starts it if it can. It fails if j would have to wait
// with too many others, and the caller must then take j out with leave.
func (q *Queue) join(j *job) error {
	q.mu.Lock()
	defer q.mu.Unlock()

	j.started = make(chan struct{})
	q.waiting = append(q.waiting, j)
	q.startWaiting()
	if !slices.Contains(q.waiting, j) {
		return nil
	}

	var own, questions int
	for _, other := range q.waiting {
		if other.pool != j.pool {
			continue
		}
		if other.user == j.user {
			own++
		}
		if !other.live {
			questions++
		}
	}
	switch {
	case own > maxWaitingPerUser:
		return ErrUserBacklog
	case !j.live && questions > maxWaitingQuestions:
		return ErrFull
	default:
		return nil
	}
}

// leave takes a waiting or running job out, and starts whatever then can start.
func (q *Queue) leave(j *job) {
	q.mu.Lock()
	defer q.mu.Unlock()

	if slices.Contains(q.running, j) {
		q.freeMemory(j)

		// The user has had a turn, so their other jobs go behind everyone else's.
		others := filter(q.waiting, func(other *job) bool { return other.user != j.user })
		own := filter(q.waiting, func(other *job) bool { return other.user == j.user })
		q.waiting = slices.Concat(others, own)
	}

	q.waiting = without(q.waiting, j)
	q.running = without(q.running, j)
	q.startWaiting()
}

// startWaiting starts every job that can start. Those that only read a table go first,
// so that it is not dropped to make room for the others.
func (q *Queue) startWaiting() {
	full := map[*pool]bool{}
	q.startEach(full, func(j *job) bool { return j.pool == nil })
	q.startEach(full, func(j *job) bool { return j.pool == nil || j.live })
	q.startEach(full, func(*job) bool { return true })
}

// startEach starts, in order, those of the eligible jobs that have room. When one has
// none, its pool is marked full, so that no later job passes it.
func (q *Queue) startEach(full map[*pool]bool, eligible func(*job) bool) {
	for _, j := range slices.Clone(q.waiting) {
		ready := q.measure(j)
		if !ready || !eligible(j) {
			continue
		}
		if j.pool == nil {
			q.start(j)
			continue
		}

		if full[j.pool] || q.isRunning(j.user, j.pool) {
			continue
		}
		madeRoom := q.makeRoom(j)
		if !madeRoom {
			full[j.pool] = true
			continue
		}
		q.start(j)
	}
}

// isRunning reports whether a user already has a job running in a pool.
func (q *Queue) isRunning(user snowflake.ID, in *pool) bool {
	return slices.ContainsFunc(q.running, func(j *job) bool { return j.user == user && j.pool == in })
}

// measure sets the table, the pool and the bytes that j would take now. It returns
// false while another job is solving the table that j needs.
func (q *Queue) measure(j *job) (ready bool) {
	j.table, ready = q.findTable(j.state)
	j.heldBytes = j.extraBytes
	if j.table == nil {
		j.heldBytes += j.tableBytes
	}

	switch {
	case j.heldBytes <= Light:
		j.pool = nil
		return ready
	case j.transfer:
		j.pool = &q.transfer
	case j.heldBytes <= Medium:
		j.pool = &q.small
	default:
		j.pool = &q.large
	}
	j.heldBytes = min(j.heldBytes, j.pool.size) // a job larger than its pool runs alone
	return ready
}

// filter returns a new list of the items to keep.
func filter[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !keep(item) })
}

// without returns a new list that lacks one item.
func without[T comparable](list []T, unwanted T) []T {
	return filter(list, func(item T) bool { return item != unwanted })
}
