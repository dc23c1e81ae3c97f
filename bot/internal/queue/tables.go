package queue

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
	readers  int
	lastUsed time.Time
}

// Solve calls use with a solution that covers s, which it must not keep, and
// with room for so many bytes beside it.
func Solve[T any](ctx context.Context, r Requester, s games.State, bytes int64, use func(games.Solution) (T, error)) (result T, err error) {
	j := &job{Requester: r, extraBytes: bytes}
	if size := s.SolveBytes(); size > Light && len(s.Moves()) > 0 {
		j.state, j.tableBytes = s, size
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
	if q := r.queue; j.table != nil {
		q.mu.Lock()
		j.table.solution = solution
		q.startWaiting()
		q.mu.Unlock()
	}
	return use(solution)
}

// findTable returns a table that covers s, if any, and false if one is on its way.
func (q *Queue) findTable(s games.State) (found *table, ready bool) {
	if s == nil {
		return nil, true
	}
	ready = true
	for _, t := range q.tables {
		if t.solution == nil {
			ready = ready && !reflect.DeepEqual(t.root, s)
		} else if _, err := t.solution.Value(s, s.Moves()[0]); err == nil {
			return t, true
		}
	}
	return nil, ready
}

// makeRoom drops idle tables for j, but only if that will do.
func (q *Queue) makeRoom(j *job) bool {
	idle := filter(q.tables, func(t *table) bool { return t.pool == j.pool && t.readers == 0 && t != j.table })
	short, count := j.pool.used+j.heldBytes-j.pool.size, 0
	for ; short > 0 && count < len(idle); count++ {
		short -= idle[count].bytes
	}
	if short <= 0 {
		q.dropTables(idle[:count]...)
	}
	return short <= 0
}

func (q *Queue) dropTables(tables ...*table) {
	for _, t := range tables {
		t.pool.used, t.solution = t.pool.used-t.bytes, nil
		q.tables = filter(q.tables, func(o *table) bool { return o != t })
	}
}

func (q *Queue) start(j *job) {
	if j.pool != nil {
		j.pool.used += j.heldBytes
	}
	if j.state != nil && j.table == nil {
		j.table = &table{root: j.state, pool: j.pool, bytes: min(j.heldBytes, j.tableBytes)}
		q.tables, j.heldBytes = append(q.tables, j.table), j.heldBytes-j.table.bytes
	}
	if j.table != nil {
		j.table.readers++
	}
	q.waiting, q.running = filter(q.waiting, func(o *job) bool { return o != j }), append(q.running, j)
	close(j.started)
}

func (q *Queue) freeMemory(j *job) {
	if j.pool != nil {
		j.pool.used -= j.heldBytes
	}
	if t := j.table; t != nil {
		t.readers, t.lastUsed = t.readers-1, q.clock.Now()
		slices.SortStableFunc(q.tables, func(a, b *table) int { return a.lastUsed.Compare(b.lastUsed) })
		if t.solution == nil {
			q.dropTables(t)
		}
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
