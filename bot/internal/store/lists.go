package store

import (
	"cmp"
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Leaders returns a server's highest ratings at one game.
func (s *Store) Leaders(ctx context.Context, guild snowflake.ID, kind string, limit int) ([]match.Leader, error) {
	of := func(l *match.Leader) columns {
		return append(ratingColumns(&l.PlayerRating), columns{{"coalesce(name, '')", &l.Name}}...)
	}
	return rows(ctx, s.read, of, `ratings LEFT JOIN members USING (guild_id, user_id)
		WHERE guild_id = $1 AND kind = $2 AND coalesce(listed, TRUE) ORDER BY rating DESC, user_id LIMIT $3`, guild, kind, limit)
}

func entryFields(e *match.Entry) values { return values{&e.User, &e.Name, &e.Count} }

// BestRuns returns a server's longest runs of puzzles.
func (s *Store) BestRuns(ctx context.Context, guild snowflake.ID, limit int) ([]match.Entry, error) {
	return all(ctx, s.read, entryFields, `SELECT user_id, name, best_run FROM members
		WHERE guild_id = $1 AND listed AND best_run > 0 ORDER BY best_run DESC, user_id LIMIT $2`, guild, limit)
}

// Streaks returns a server's longest streaks that are still alive today.
func (s *Store) Streaks(ctx context.Context, guild snowflake.ID, today, limit int) ([]match.Entry, error) {
	return s.longest(ctx, guild, limit, cohort{day: today}, cohort{day: today - 1})
}

// YesterdaysSolvers returns those of a server who solved the puzzle of the day
// before today, by the streak that they had then.
func (s *Store) YesterdaysSolvers(ctx context.Context, guild snowflake.ID, today, limit int) ([]match.Entry, error) {
	return s.longest(ctx, guild, limit, cohort{day: today, less: 1}, cohort{day: today - 1}, cohort{day: today - 1, broken: true})
}

// A cohort is a stretch of the index of streaks, which is sorted within it.
type cohort struct {
	day    int // last solved
	broken bool
	less   int // days at the end of the streak to leave out
}

func (s *Store) longest(ctx context.Context, guild snowflake.ID, limit int, cohorts ...cohort) (list []match.Entry, err error) {
	for _, c := range cohorts {
		found, err := all(ctx, s.read, entryFields, `SELECT user_id, name, streak - $4 FROM members
			WHERE guild_id = $1 AND listed AND solved_day = $2 AND broken = $3 AND streak > $4 ORDER BY streak DESC, user_id LIMIT $5`,
			guild, c.day, c.broken, c.less, limit)
		if err != nil {
			return nil, err
		}
		list = append(list, found...)
	}
	slices.SortFunc(list, func(a, b match.Entry) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.User, b.User)) })
	list = slices.CompactFunc(list, func(a, b match.Entry) bool { return a.User == b.User })
	return list[:min(limit, len(list))], nil
}

// Solvers counts those of a server who have solved a day's puzzle, there or elsewhere.
func (s *Store) Solvers(ctx context.Context, guild snowflake.ID, day int) (int, error) {
	found, err := all(ctx, s.read, scalar[int], `SELECT solvers FROM solver_counts WHERE guild_id = $1 AND day = $2`, guild, day)
	return append(found, 0)[0], err
}

// These copy the results of the user $1 to every server in which they do puzzles.
// A streak is worked out afresh, since an old attempt may be finished after a newer one.
const (
	copySolvedDay = `UPDATE members SET solved_day = (SELECT coalesce(max(day), 0) FROM dailies WHERE user_id = $1 AND outcome = 'solved')
		WHERE user_id = $1 AND puzzles`
	copyStreak = `UPDATE members SET
		streak = solved_day + 1 - (SELECT max(day) FROM dailies d WHERE user_id = $1 AND outcome = 'solved'
			AND NOT EXISTS (SELECT 1 FROM dailies WHERE user_id = $1 AND day = d.day - 1 AND outcome = 'solved')),
		broken = EXISTS (SELECT 1 FROM dailies WHERE user_id = $1 AND day > members.solved_day AND outcome = 'missed')
		WHERE user_id = $1 AND solved_day > 0`
	copyBestRun = `UPDATE members SET best_run = (SELECT best FROM runs WHERE user_id = $1)
		WHERE user_id = $1 AND puzzles AND best_run < (SELECT best FROM runs WHERE user_id = $1)`
)

// These count the solves of the user $1, and take them back.
const (
	countSolves = `INSERT INTO solver_counts (guild_id, day, solvers)
		SELECT guild_id, day, 1 FROM members JOIN dailies USING (user_id) WHERE user_id = $1 AND puzzles AND outcome = 'solved' AND `
	orAdd         = ` ORDER BY guild_id, day ON CONFLICT (guild_id, day) DO UPDATE SET solvers = solver_counts.solvers + 1`
	uncountSolves = `UPDATE solver_counts SET solvers = solvers - 1 WHERE (guild_id, day) IN
		(SELECT guild_id, day FROM members JOIN dailies USING (user_id) WHERE user_id = $1 AND puzzles AND outcome = 'solved')`
)

// listings keeps the lists up with a ledger that has just been written.
func listings(l match.Ledger) (writes []statement) {
	add := func(query string, args ...any) { writes = append(writes, statement{query: query, args: args}) }
	for _, a := range l.Attempts {
		if a.Result != match.Unfinished {
			add(copySolvedDay, a.User)
			add(copyStreak, a.User)
			add(countSolves+`day = $2`+orAdd, a.User, a.Day)
		}
	}
	for _, r := range l.Runs {
		add(copyBestRun, r.User)
	}
	return writes
}

// Join records that a user does puzzles in a server, and brings their results along.
func (s *Store) Join(ctx context.Context, guild, user snowflake.ID) error {
	joined, err := one(ctx, s.read, scalar[int], `SELECT count(*) FROM members WHERE guild_id = $1 AND user_id = $2 AND puzzles`, guild, user)
	if err != nil || joined > 0 {
		return err
	}
	return s.transact(ctx, func(ctx context.Context, tx runner) error {
		// These lock what a result would write, so that it is not missed by both sides.
		if err := execAll(ctx, tx, []string{
			`UPDATE dailies SET outcome = outcome WHERE user_id = $1 AND outcome = 'open'`, `UPDATE runs SET best = best WHERE user_id = $1`,
		}, user); err != nil {
			return err
		}
		n, err := exec(ctx, tx, `INSERT INTO members (guild_id, user_id) VALUES ($1, $2)
			ON CONFLICT (guild_id, user_id) DO UPDATE SET puzzles = TRUE WHERE NOT members.puzzles`, guild, user)
		if err != nil || n == 0 {
			return err
		}
		if _, err := exec(ctx, tx, countSolves+`guild_id = $2`+orAdd, user, guild); err != nil {
			return err
		}
		return execAll(ctx, tx, []string{copySolvedDay, copyStreak, copyBestRun}, user)
	})
}
