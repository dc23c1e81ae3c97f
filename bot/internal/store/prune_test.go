package store

import (
	"slices"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

func finished(id match.ID, user snowflake.ID, daysAgo int) match.Match {
	return match.Match{
		ID: id, Players: [2]snowflake.ID{user, match.Bot}, Status: match.Closed, Ending: match.Stopped, Updated: epoch().AddDate(0, 0, -daysAgo),
	}
}

func TestPruningSparesWhatIsStillNeeded(t *testing.T) {
	each(t, func(t *testing.T, s *Store) {
		var c match.Change
		for id := range match.ID(8) {
			c = append(c, finished(id+1, 10, 3))
		}
		c[0].Next, c[1].Previous, c[1].Status, c[1].Ending = 2, 1, match.Live, "" // a pair under way
		c[2].Next, c[3].Previous, c[3].Updated = 4, 3, epoch()                    // one that has just ended
		c[4].Next, c[5].Previous = 6, 5                                           // and an old one
		Must(s.Commit(t.Context(), append(c, finished(9, 11, 3), finished(10, 10, 2))))
		Must(s.Prune(t.Context(), Cursor{}, epoch(), 2))
		if left := Must(queryAll(t.Context(), s.read, scalar[int], `SELECT id FROM matches ORDER BY id`)); !slices.Equal(left, []int{1, 2, 3, 4, 10}) {
			t.Errorf("%v are left", left)
		}
	})
}

func TestPruningGoesInBatchesPastWhatStays(t *testing.T) {
	each(t, func(t *testing.T, s *Store) {
		c := match.Change{{ID: 9999, Status: match.Live}}
		for id := range match.ID(2*pruneBatch + 5) {
			if c = append(c, finished(id+1, 10, 3)); id < pruneBatch {
				c[id+1].Next = 9999
			}
		}
		Must(s.Commit(t.Context(), c))
		var cursor Cursor
		for i, want := range []int64{2*pruneBatch + 5, pruneBatch + 5, pruneBatch} {
			cursor = Must(s.Prune(t.Context(), cursor, epoch(), 1))
			if got := Must(s.MatchCount(t.Context(), 10)); got != want || (cursor == Cursor{}) != (i == 2) {
				t.Errorf("batch %d left %d, at %v", i, got, cursor)
			}
		}
	})
}

func TestPruningScansNoTable(t *testing.T) {
	s := open(t, InMemory)
	for query, args := range map[string]values{nextFinished: {0, 0, 0, 0}, deleteFinished: {0, 0, 0, 0, 0}} {
		step := func(detail *string) values { return values{new(int), new(int), new(int), detail} }
		plan := strings.Join(Must(queryAll(t.Context(), s.read, step, "EXPLAIN QUERY PLAN "+query, args...)), "\n")
		if !strings.Contains(plan, "matches_finished") || strings.Contains(plan, "SCAN") || strings.Contains(plan, "TEMP") {
			t.Error(plan)
		}
	}
}

func TestMatchesAreReadOnceEachWithNoReadLeftOpen(t *testing.T) {
	each(t, func(t *testing.T, s *Store) {
		var c match.Change
		var want, got []match.ID
		for id := match.ID(250); id > 0; id-- {
			c, want = append(c, finished(id, 10, int(id))), append(want, id)
		}
		Must(s.Commit(t.Context(), append(c, finished(999, 11, 1))))
		for m, err := range Must(s.UserData(t.Context(), 10)).Matches {
			if got = append(got, Must(m, err).ID); s.read.db.Stats().InUse > 0 {
				t.Fatal("a read is open")
			}
			Must(exec(t.Context(), s.write, `UPDATE matches SET updated_at = $2 WHERE id = $1`, m.ID, instant(epoch())))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %v", got)
		}
	})
}
