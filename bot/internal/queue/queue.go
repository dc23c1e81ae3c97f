// Package queue shares out heavy work by the memory that it needs, and keeps
// the tables that it solves within the same bound.
package queue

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

// Work of up to Light bytes runs at once, and work of up to Medium never waits
// for anything larger.
const (
	Light  = 256 << 10
	Medium = 24 << 20
)

// How many jobs may wait in a pool: of one user, and of everyone's questions.
const (
	maxWaitingPerUser   = 3
	maxWaitingQuestions = 16
)

// Reasons why a job does not wait.
var (
	ErrFull  = errors.New("too much work is waiting")
	ErrShare = errors.New("too much of this user's work is waiting")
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

type pool struct{ size, used int64 }

// New returns an empty queue. The largest table that package cards allows fits.
func New(clock clockwork.Clock) *Queue {
	return &Queue{clock: clock, small: pool{size: 40 << 20}, large: pool{size: 256 << 20}, transfer: pool{size: 48 << 20}}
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
	live  bool
}

// Question returns the turn of a user who is asking something.
func (q *Queue) Question(user snowflake.ID) Requester { return Requester{q, user, false} }

// Game returns the turn of a user in a live game, which goes before any question.
func (q *Queue) Game(user snowflake.ID) Requester { return Requester{q, user, true} }

type job struct {
	Requester
	state      games.State // to solve, if any
	tableBytes int64
	extraBytes int64 // beside the table
	transfer   bool
	started    chan struct{}

	pool      *pool // nil if it needs next to nothing
	heldBytes int64
	table     *table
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

func (q *Queue) enter(ctx context.Context, j *job) (leave func(), err error) {
	if j.extraBytes+j.tableBytes <= Light {
		return func() {}, nil
	}
	if err = q.join(j); err == nil {
		select {
		case <-j.started:
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	if err != nil {
		q.leave(j)
		return nil, err
	}
	if j.pool == &q.large {
		debug.FreeOSMemory() // or its memory would be taken beside the last job's
	}
	return func() { q.leave(j) }, nil
}

func (q *Queue) join(j *job) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	j.started = make(chan struct{})
	q.waiting = append(q.waiting, j)
	q.startWaiting()
	var own, questions int
	for _, other := range q.waiting {
		if other.pool == j.pool && other.user == j.user {
			own++
		}
		if other.pool == j.pool && !other.live {
			questions++
		}
	}
	switch waits := slices.Contains(q.waiting, j); {
	case waits && own > maxWaitingPerUser:
		return ErrShare
	case waits && !j.live && questions > maxWaitingQuestions:
		return ErrFull
	default:
		return nil
	}
}

func (q *Queue) leave(j *job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if slices.Contains(q.running, j) {
		q.freeMemory(j)
		// The user's other jobs go behind everyone else's.
		q.waiting = slices.Concat(filter(q.waiting, func(o *job) bool { return o.user != j.user }), filter(q.waiting, func(o *job) bool { return o.user == j.user }))
	}
	others := func(o *job) bool { return o != j }
	q.waiting, q.running = filter(q.waiting, others), filter(q.running, others)
	q.startWaiting()
}

// startWaiting starts every job that can start: first those that only read a table,
// lest it be dropped for the others, then those of live games, then the rest.
// Nobody passes a job that is waiting for room in the same pool.
func (q *Queue) startWaiting() {
	full := map[*pool]bool{}
	for pass := range 3 {
		for _, j := range slices.Clone(q.waiting) {
			ready := q.measure(j)
			mine := func(o *job) bool { return o.user == j.user && o.pool == j.pool }
			switch {
			case !ready:
			case j.pool == nil:
				q.start(j)
			case pass == 0, pass == 1 && !j.live, full[j.pool], slices.ContainsFunc(q.running, mine):
			case q.makeRoom(j):
				q.start(j)
			default:
				full[j.pool] = true
			}
		}
	}
}

// measure works out what j would take now. It is false while j's table is being solved.
func (q *Queue) measure(j *job) (ready bool) {
	j.table, ready = q.findTable(j.state)
	if j.heldBytes = j.extraBytes; j.table == nil {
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
	j.heldBytes = min(j.heldBytes, j.pool.size)
	return ready
}

func filter[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(v T) bool { return !keep(v) })
}
