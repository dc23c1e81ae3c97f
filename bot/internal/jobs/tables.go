package jobs

import (
	"context"
	"reflect"
	"runtime/debug"
	"slices"
	"time"

	"github.com/sente-bot/sente/games"
)

// keptFor is how long a table that nobody uses is kept, if its room is not needed.
const keptFor = 10 * time.Minute

// A table is a solution that takes room in a pool.
type table struct {
	root     games.State
	solution games.Solution // nil while it is being solved
	pool     *pool
	bytes    int64
	readers  int // the running jobs that use it
	lastUsed time.Time
}

// Solve calls use with a solution that covers s, from a kept table if there is one.
// The callback has room for so many bytes beside the solution, which it must not keep.
func Solve[T any](
	ctx context.Context, r Requester, s games.State, bytes int64, use func(games.Solution) (T, error),
) (result T, err error) {
	j := &job{Requester: r, extraBytes: bytes}
	tableBytes := s.SolveBytes()
	worthKeeping := tableBytes > Light && len(s.Moves()) > 0
	if worthKeeping {
		j.state = s
		j.tableBytes = tableBytes
	}

	leave, err := r.queue.enter(ctx, j)
	if err != nil {
		return result, err
	}
	defer leave()
	if j.table != nil && j.table.solution != nil {
		return use(j.table.solution)
	}

	solution, err := s.Solve(ctx)
	if err != nil {
		return result, err
	}
	if j.table != nil {
		r.queue.share(j.table, solution)
	}
	return use(solution)
}

// share fills a table in, and starts the jobs that were waiting for it.
func (q *Queue) share(t *table, solution games.Solution) {
	q.mu.Lock()
	defer q.mu.Unlock()
	t.solution = solution
	q.startWaiting()
}

// findTable returns a solved table that covers s, if there is one. If there is none,
// ready is false while another job is solving s itself.
func (q *Queue) findTable(s games.State) (found *table, ready bool) {
	if s == nil {
		return nil, true
	}

	beingSolved := false
	for _, t := range q.tables {
		switch {
		case t.solution == nil:
			beingSolved = beingSolved || reflect.DeepEqual(t.root, s)
		case covers(t.solution, s):
			return t, true
		}
	}
	return nil, !beingSolved
}

// covers reports whether a solution has the values of s, which must have a move.
func covers(solution games.Solution, s games.State) bool {
	_, err := solution.Value(s, s.Moves()[0])
	return err == nil
}

// makeRoom drops idle tables, the least recently used first, until j fits its pool.
// If dropping them all would not be enough, it drops none and returns false.
func (q *Queue) makeRoom(j *job) bool {
	idle := filter(q.tables, func(t *table) bool { return t.pool == j.pool && t.readers == 0 && t != j.table })
	lacking := j.pool.used + j.heldBytes - j.pool.size
	count := 0
	for lacking > 0 && count < len(idle) {
		lacking -= idle[count].bytes
		count++
	}
	if lacking > 0 {
		return false
	}

	q.dropTables(idle[:count]...)
	return true
}

func (q *Queue) dropTables(tables ...*table) {
	for _, t := range tables {
		t.pool.used -= t.bytes
		t.solution = nil
		q.tables = without(q.tables, t)
	}
}

// start gives a waiting job its memory, and lets it run.
func (q *Queue) start(j *job) {
	if j.pool != nil {
		j.pool.used += j.heldBytes
	}

	// A new table outlives the job that solves it, so it takes over its part of the job's memory.
	if j.state != nil && j.table == nil {
		j.table = &table{root: j.state, pool: j.pool, bytes: min(j.heldBytes, j.tableBytes)}
		j.heldBytes -= j.table.bytes
		q.tables = append(q.tables, j.table)
	}
	if j.table != nil {
		j.table.readers++
	}

	q.waiting = without(q.waiting, j)
	q.running = append(q.running, j)
	close(j.started)
}

// freeMemory gives back what a running job holds. Its table stays, unless solving it failed.
func (q *Queue) freeMemory(j *job) {
	if j.pool != nil {
		j.pool.used -= j.heldBytes
	}
	if j.table == nil {
		return
	}

	j.table.readers--
	j.table.lastUsed = q.clock.Now()
	slices.SortStableFunc(q.tables, func(a, b *table) int { return a.lastUsed.Compare(b.lastUsed) })
	if j.table.solution == nil {
		q.dropTables(j.table)
	}
}

// Trim gives back the memory of tables that have been idle for long.
func (q *Queue) Trim() {
	q.mu.Lock()
	old := filter(q.tables, func(t *table) bool { return t.readers == 0 && q.clock.Since(t.lastUsed) >= keptFor })
	q.dropTables(old...)
	q.mu.Unlock()
	if len(old) > 0 {
		debug.FreeOSMemory()
	}
}
