package store

import (
	"fmt"
	"testing"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

// scores words each entry as its user and its score.
func scores(entries []match.Entry) (words []string) {
	for _, e := range entries {
		words = append(words, fmt.Sprintf("{%d %s %d}", e.User, e.Name, e.Score))
	}
	return words
}

func TestEqualScoresShareAPlaceAndTheAskerSeesTheirOwn(t *testing.T) {
	storetest.Each(t, func(t *testing.T, url string) {
		s, db, ctx := open(t, url), storetest.Open(t, url), t.Context()
		// User 6 would lead every list, but is unlisted. The ratings of 2 and 3 look equal.
		db.Do(`INSERT INTO members (guild_id, user_id, listed, best_run, streak, alive_until) VALUES
			(1, 1, TRUE, 9, 9, 10), (1, 2, TRUE, 7, 7, 11), (1, 3, TRUE, 7, 7, 10), (1, 4, TRUE, 7, 7, 11), (1, 5, TRUE, 2, 2, 10), (1, 6, FALSE, 99, 99, 10)`)
		db.Do(`INSERT INTO titles SELECT guild_id, user_id, best_run FROM members`)
		db.Do(`INSERT INTO ratings SELECT user_id, guild_id, 'ends', best_run + 0.6 - user_id * 0.2, 80, 0.06, 1, 1 FROM members`)
		for name, list := range map[string]func(ListQuery) (match.List, error){
			"ratings": func(q ListQuery) (match.List, error) { return s.Leaders(ctx, q, "ends") },
			"streaks": func(q ListQuery) (match.List, error) { return s.Streaks(ctx, q, 10) },
			"runs":    func(q ListQuery) (match.List, error) { return s.BestRuns(ctx, q) },
			"titles":  func(q ListQuery) (match.List, error) { return s.Champions(ctx, q) },
		} {
			for asker, want := range map[snowflake.ID]string{1: "1 2 2", 4: "1 2 2, own 2", 5: "1 2 2, own 5", 6: "1 2 2", 7: "1 2 2"} {
				found := Must(list(ListQuery{Guild: 1, Asker: asker, Limit: 3}))
				got := fmt.Sprint(found.Top[0].Place, found.Top[1].Place, found.Top[2].Place)
				if found.Own != nil {
					got += fmt.Sprint(", own ", found.Own.Place)
				}
				if got != want {
					t.Errorf("%s for user %d: got the places %s, want %s", name, asker, got, want)
				}
			}
		}
	})
}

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
			q := ListQuery{Guild: 1, Limit: 5}
			return fmt.Sprint(scores(Must(s.Streaks(ctx, q, 10)).Top), scores(Must(s.YesterdaysSolvers(ctx, 1, 10, 5))),
				scores(Must(s.BestRuns(ctx, q)).Top), Must(s.Solvers(ctx, 1, 9)))
		}
		if got, want := lists(), "[{10  2} {11  1} {12  1}] [{10  2} {11  1}] [{11  4}] 2"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		for range 2 {
			Must(0, s.JoinPuzzlers(ctx, 1, 13))
		}
		if got, want := lists(), "[{10  2} {11  1} {12  1} {13  1}] [{10  2} {11  1} {13  1}] [{13  9} {11  4}] 3"; got != want {
			t.Errorf("after joining got %s, want %s", got, want)
		}
	})
}
