package store

import (
	"fmt"
	"testing"

	"github.com/sente-bot/sente/bot/internal/store/storetest"
	. "github.com/sente-bot/sente/bot/internal/try/standin/standintest"
)

func TestResultsFromBeforeTheListsAreOnThem(t *testing.T) {
	storetest.Each(t, func(t *testing.T, url string) {
		s, db, ctx := open(t, url), storetest.Open(t, url), t.Context()
		for _, table := range append(db.Tables(), "goose_db_version") {
			db.Do("DROP TABLE " + table)
		}
		provider := Must(migrator(s.write.db, s.postgres))
		Must(provider.UpTo(ctx, 6))
		db.Do(`INSERT INTO members VALUES (1, 10), (1, 11), (1, 12), (2, 13)`)
		db.Do(`INSERT INTO runs VALUES (11, 1, FALSE, 4), (13, 2, FALSE, 9)`)
		db.Do(`INSERT INTO dailies VALUES (10, 6, 0, 'solved'), (10, 8, 0, 'solved'), (10, 9, 0, 'solved'), (10, 10, 0, 'open'),
			(11, 9, 0, 'solved'), (11, 10, 0, 'missed'), (12, 10, 0, 'solved'), (13, 9, 0, 'solved')`)
		Must(provider.Up(ctx))
		lists := func() string {
			return fmt.Sprint(Must(s.Streaks(ctx, 1, 10, 5)), Must(s.YesterdaysSolvers(ctx, 1, 10, 5)), Must(s.BestRuns(ctx, 1, 5)), Must(s.Solvers(ctx, 1, 9)))
		}
		if got, want := lists(), "[{10  2} {12  1}] [{10  2} {11  1}] [{11  4}] 2"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		for range 2 {
			Must(0, s.Join(ctx, 1, 13))
		}
		if got, want := lists(), "[{10  2} {12  1} {13  1}] [{10  2} {11  1} {13  1}] [{13  9} {11  4}] 3"; got != want {
			t.Errorf("after joining got %s, want %s", got, want)
		}
	})
}
