package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

func epoch() time.Time { return time.UnixMilli(1_800_000_000_123).UTC() }

func open(tb testing.TB, url string) *Store {
	s := Must(Open(tb.Context(), url))
	tb.Cleanup(func() { Must(0, s.Close()) })
	return s
}

func each(t *testing.T, test func(*testing.T, *Store)) {
	storetest.Each(t, func(t *testing.T, url string) { test(t, open(t, url)) })
}

func begin(id match.ID, mode match.Mode, channel snowflake.ID, players ...snowflake.ID) match.Change {
	m := match.Match{ID: id, Guild: 3 << 22, Channel: channel, Kind: "ends", Mode: mode, Clock: time.Minute, Players: [2]snowflake.ID(players)}
	return Must(m.Begin(match.Deal{Setup: "1 2 3", Start: Must(ends.New([]int64{1, 2, 3}))}, epoch()))
}

func resign(m match.Match) match.Change {
	return Must(m.Apply(match.Action{Verb: match.Resign, By: 10}, epoch()))
}

func TestEveryFieldOfAMatchIsStored(t *testing.T) {
	each(t, func(t *testing.T, s *Store) {
		m := match.Match{
			ID: 1<<63 - 1, Version: 2, Guild: 3, Channel: 4, Board: 5, Private: true, Locale: "ja", Kind: "k", Plan: "p", Setup: "s",
			Seed: 6, Mode: match.Casual, Level: games.Hard, Clock: time.Minute, Day: 7, Players: [2]snowflake.ID{8, match.Erased},
			Host: games.Second, Drawn: true, Status: match.Closed, Moves: []games.Move{0, 255}, Given: 1, Assisted: true,
			Ending: match.Void, Winner: games.Second, Started: epoch(), Updated: epoch().Add(time.Second), Deadline: epoch().Add(time.Hour),
			Offered: 9, Next: 10, Previous: 11, PreviousWinner: games.Second,
			Round: 16, Table: 3, Detached: true, Mixed: true, Shared: true, PreviousEnding: match.Resigned, PreviousMoves: []games.Move{17}, Ratings: [2]match.RatingChange{{Before: 12, After: 13}, {Before: 14, After: 15}},
			Exercise: 18, Lives: 19, Slips: []match.Slip{{Ply: 1, Move: 20}, {Ply: 300, Move: 21}}, Familiar: true,
			CountsUntil: epoch().Add(2 * time.Hour), Difficulty: 22, Stake: 23,
		}
		for _, field := range reflect.VisibleFields(reflect.TypeOf(m)) {
			if field.IsExported() && field.Name != "Revision" && reflect.ValueOf(m).FieldByIndex(field.Index).IsZero() {
				t.Errorf("%s is zero, so nothing shows that it is stored", field.Name)
			}
		}
		Must(s.Commit(t.Context(), match.Change{m}))
		m.Revision = 1
		if diff := cmp.Diff(m, Must(s.Match(t.Context(), m.ID)), cmpopts.IgnoreUnexported(m)); diff != "" {
			t.Error(diff)
		}

		// Whichever fields a transition changes, they are saved too.
		m.Status = match.Live
		changed := Must(m.Apply(match.Action{Verb: match.RestartClock}, epoch()))
		for _, c := range matchColumns(&changed[0])[2:] {
			reflect.ValueOf(c.field).Elem().SetZero()
		}
		Must(s.Commit(t.Context(), changed))
		if diff := cmp.Diff(match.Match{ID: m.ID, Revision: 2}, Must(s.Match(t.Context(), m.ID)), cmpopts.IgnoreUnexported(m)); diff != "" {
			t.Error(diff)
		}
	})
}

func TestOnlyOneOfManyWritersWins(t *testing.T) {
	each(t, func(t *testing.T, s *Store) {
		m := Must(s.Commit(t.Context(), begin(1, match.Casual, 1, 10, 11))).Last()
		for name, change := range map[string]func(i int) match.Change{
			"of a version": func(int) match.Change { return resign(m) },
			"of a channel": func(i int) match.Change { return begin(match.ID(100+i), match.Casual, 2, 12, 13) },
			"of a rated seat": func(i int) match.Change {
				return begin(match.ID(200+i), match.Rated, snowflake.ID(200+i), 14, snowflake.ID(20+i))
			},
		} {
			errs := make([]error, 8)
			var writers sync.WaitGroup
			for i := range errs {
				writers.Go(func() { _, errs[i] = s.Commit(t.Context(), change(i)) })
			}
			writers.Wait()
			if got := fmt.Sprint(errs); strings.Count(got, "<nil>") != 1 || strings.Count(got, ErrConflict.Error()) != 7 {
				t.Errorf("writers %s: %v", name, errs)
			}
		}
		if got := Must(s.Records(t.Context(), 11)); !cmp.Equal(got, []match.Record{{User: 11, Guild: 3 << 22, Kind: "ends", Wins: 1}}) || Must(s.LiveGames(t.Context())) != 2 {
			t.Errorf("the losers left something behind: %+v", got)
		}
	})
}

func TestDeadlinesBelongToTheirShard(t *testing.T) {
	each(t, func(t *testing.T, s *Store) {
		m := Must(s.Commit(t.Context(), begin(1, match.Casual, 1, 10, 11))).Last()
		mine, other, late := Shard{1, 2}, Shard{0, 2}, epoch().Add(time.Minute)
		due := func(shard Shard, at time.Time) int { return len(Must(s.Due(t.Context(), shard, at, 10))) }
		got := []int{
			due(mine, late.Add(-time.Millisecond)), due(mine, late), due(other, late),
			len(Must(s.Timed(t.Context(), other))), len(Must(s.Timed(t.Context(), mine))),
		}
		Must(s.Commit(t.Context(), Must(m.Apply(match.Action{Verb: match.RestartClock}, late))))
		_, err := s.Commit(t.Context(), Must(m.Apply(match.Action{Verb: match.Expire}, late)))
		if got = append(got, due(mine, late)); !cmp.Equal(got, []int{0, 1, 0, 0, 1, 0}) || !errors.Is(err, ErrConflict) {
			t.Errorf("got %v; a timeout from before the fresh clock got %v", got, err)
		}
	})
}

func TestIdentifiesAreBookedApart(t *testing.T) {
	each(t, func(t *testing.T, s *Store) {
		for _, tt := range []struct{ bucket, at, want int }{{0, 0, 0}, {0, 1, 5}, {0, 1, 10}, {1, 1, 1}, {0, 60, 60}} {
			got := Must(s.ReserveIdentify(t.Context(), tt.bucket, epoch().Add(time.Duration(tt.at)*time.Second), 5*time.Second))
			if got.Sub(epoch()) != time.Duration(tt.want)*time.Second {
				t.Errorf("%+v: got %v", tt, got.Sub(epoch()))
			}
		}
	})
}

func TestProcessesThatStartTogetherMigrateOnce(t *testing.T) {
	url := storetest.Postgres(t)
	var starters sync.WaitGroup
	for range 4 {
		starters.Go(func() { open(t, url) })
	}
	starters.Wait()
	if got := storetest.Open(t, url).Rows("SELECT count(*) FROM goose_db_version WHERE version_id = 1"); got[0] != "1" {
		t.Errorf("the first migration ran %s times", got)
	}
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	storetest.Each(t, func(t *testing.T, url string) {
		storetest.Open(t, made(t, url)).Do("INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)")
		before, _ := os.ReadFile(url)
		_, err := Open(t.Context(), url)
		if after, _ := os.ReadFile(url); !errors.Is(err, ErrNewer) || !bytes.Equal(before, after) {
			t.Errorf("got %v", err)
		}
	})
}

func TestNoErrorHoldsThePassword(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, url := range []string{"postgres://u:hunter2@[bad/db", "mysql://u:hunter2@h/db", "Host=h;Password=hunter2", "me:hunter2@h:5432/db", "postgres:/u:hunter2@h/db", "postgres://u:hunter2@/db?host=" + t.TempDir()} {
		_, err := Open(t.Context(), url)
		if both := errors.Join(err, Backup(t.Context(), url, "copy")); err == nil || strings.Contains(both.Error(), "hunter2") {
			t.Errorf("got %v", both)
		}
	}
}

func TestAnyPathCanHoldTheDatabase(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a b?c#d%20é.db")
	Must(open(t, path).Commit(t.Context(), begin(1, match.Casual, 1, 10, 11)))
	Must(0, Backup(t.Context(), path, path+".copy"))
	if err := Backup(t.Context(), path, path+".copy"); !errors.Is(err, ErrBackupExists) || Must(open(t, path+".copy").LiveGames(t.Context())) != 1 {
		t.Errorf("a second backup got %v, or the first is empty", err)
	}
}

// BenchmarkStats times the queries of /stats and of the lists in a database of
// a million games, against one of a tenth the size. Players and their rows grow
// with the games, all in one server.
func BenchmarkStats(b *testing.B) {
	sizes, stores := []int{100_000, 1_000_000}, []*Store{}
	for _, size := range sizes {
		url := storetest.SQLite(b)
		s, db := open(b, url), storetest.Open(b, url)
		Must(s.Commit(b.Context(), resign(Must(s.Commit(b.Context(), begin(1, match.Casual, 1, 10, 11))).Last())))
		upTo := func(n int) string {
			return fmt.Sprintf("WITH RECURSIVE n(i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < %d) ", n+99)
		}
		columns := strings.NewReplacer("first_id", fmt.Sprint("100 + i % ", size/10), "second_id", fmt.Sprint("101 + i % ", size/10)).Replace(matchColumns(new(match.Match)).names())
		db.Do(upTo(size) + "INSERT INTO matches SELECT i" + strings.TrimPrefix(columns, "id") + " FROM n, matches WHERE id = 1")
		db.Do(upTo(size/10) + "INSERT INTO records SELECT i, 1, 'ends', '', FALSE, 10, 10 FROM n")
		db.Do(upTo(size/10) + "INSERT INTO ratings SELECT i, 1, 'ends', 1000 + i * 7919 % 1000, 80, 0.06, 10, 1 FROM n")
		db.Do(upTo(size/10) + "INSERT INTO titles SELECT 1, i, 1 + i * 7919 % 30 FROM n")
		db.Do(upTo(size/10) + "INSERT INTO dailies SELECT i, 1, 1, 'solved', 3 FROM n")
		db.Do(upTo(size/10) + `INSERT INTO members (guild_id, user_id, name, solved_day, streak, alive_until, best_run)
			SELECT 1, i, 'name', 1 + i % 3, 1 + i * 7919 % 100, 3 + i % 3, i * 7919 % 30 FROM n`)
		db.Do("INSERT INTO solver_counts SELECT 1, solved_day, count(*) FROM members GROUP BY solved_day")
		stores = append(stores, s)
	}
	ctx, top := b.Context(), ListQuery{Guild: 1, Limit: 10}
	for name, enough := range map[string]func(s *Store, user snowflake.ID) bool{
		"stats": func(s *Store, user snowflake.ID) bool {
			return len(Must(s.Records(ctx, user)))+len(Must(s.Ratings(ctx, user)))+len(Must(s.Attempts(ctx, user))) == 3
		},
		"ratings": func(s *Store, _ snowflake.ID) bool { return len(Must(s.Leaders(ctx, top, "ends")).Top) == 10 },
		"streaks": func(s *Store, _ snowflake.ID) bool { return len(Must(s.Streaks(ctx, top, 3)).Top) == 10 },
		"runs":    func(s *Store, _ snowflake.ID) bool { return len(Must(s.BestRuns(ctx, top)).Top) == 10 },
		"titles":  func(s *Store, _ snowflake.ID) bool { return len(Must(s.Champions(ctx, top)).Top) == 10 },
		"own-row": func(s *Store, user snowflake.ID) bool {
			list := Must(s.Leaders(ctx, ListQuery{Guild: 1, Asker: user, Limit: 10}, "ends"))
			return list.Own != nil || slices.ContainsFunc(list.Top, func(e match.Entry) bool { return e.User == user })
		},
		"yesterday": func(s *Store, _ snowflake.ID) bool { return len(Must(s.YesterdaysSolvers(ctx, 1, 3, 10))) == 10 },
		"solvers":   func(s *Store, _ snowflake.ID) bool { return Must(s.Solvers(ctx, 1, 3)) > 3000 },
	} {
		b.Run(name, func(b *testing.B) {
			var took [2]time.Duration
			calls := 0
			for b.Loop() {
				calls++
				for i, s := range stores {
					start := time.Now()
					if !enough(s, snowflake.ID(100+calls*7919%(sizes[i]/10))) {
						b.Fatal("rows are missing")
					}
					took[i] += time.Since(start)
				}
			}
			b.ReportMetric(float64(took[1].Microseconds())/float64(calls), "µs")
			b.ReportMetric(float64(took[1])/float64(took[0]), "ratio")
		})
	}
}
