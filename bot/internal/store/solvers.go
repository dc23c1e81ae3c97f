package store

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Solvers counts those of a server who have solved a day's puzzle, there or elsewhere.
func (s *Store) Solvers(ctx context.Context, guild snowflake.ID, day int) (int, error) {
	return queryOneOr(ctx, s.read, scalar[int], 0,
		`SELECT solvers FROM solver_counts WHERE guild_id = $1 AND day = $2`, guild, day)
}

// copyStreak works a user's streak out afresh, since an old attempt may be finished after
// a newer one, and copies it to every server in which they do puzzles.
func copyStreak(user snowflake.ID) statement {
	return statement{work: func(ctx context.Context, tx runner) error {
		attempts, err := attemptsOf(ctx, tx, user)
		if err != nil {
			return err
		}
		s := match.StreakOf(attempts)
		_, err = exec(ctx, tx, `UPDATE members SET solved_day = $2, streak = $3, alive_until = $4 WHERE user_id = $1 AND puzzles`,
			user, s.Solved, s.Length, s.AliveUntil)
		return err
	}}
}

// copyBestRun does the same with the best run of the user $1.
const copyBestRun = `UPDATE members SET best_run = (SELECT best FROM runs WHERE user_id = $1)
	WHERE user_id = $1 AND puzzles AND best_run < (SELECT best FROM runs WHERE user_id = $1)`

// These count the solves of the user $1, and take them back. A condition on which
// solves goes between countSolves and orAdd.
const (
	countSolves = `INSERT INTO solver_counts (guild_id, day, solvers)
		SELECT guild_id, day, 1 FROM members JOIN dailies USING (user_id)
			WHERE user_id = $1 AND puzzles AND outcome = 'solved' AND `
	orAdd         = ` ORDER BY guild_id, day ON CONFLICT (guild_id, day) DO UPDATE SET solvers = solver_counts.solvers + 1`
	uncountSolves = `UPDATE solver_counts SET solvers = solvers - 1 WHERE (guild_id, day) IN
		(SELECT guild_id, day FROM members JOIN dailies USING (user_id) WHERE user_id = $1 AND puzzles AND outcome = 'solved')`
)

// listWrites keeps the lists up with a ledger that has just been written.
func listWrites(l match.Ledger) (writes []statement) {
	for _, a := range l.Attempts {
		if a.Result != match.Unfinished {
			writes = append(writes,
				copyStreak(a.User),
				write(countSolves+`day = $2`+orAdd, a.User, a.Day))
		}
	}
	for _, r := range l.Runs {
		writes = append(writes, write(copyBestRun, r.User))
	}
	return writes
}

// JoinPuzzlers records that a user does puzzles in a server, and brings their results along.
func (s *Store) JoinPuzzlers(ctx context.Context, guild, user snowflake.ID) error {
	joined, err := queryOne(ctx, s.read, scalar[int],
		`SELECT count(*) FROM members WHERE guild_id = $1 AND user_id = $2 AND puzzles`, guild, user)
	if err != nil || joined > 0 {
		return err
	}
	return s.transact(ctx, func(ctx context.Context, tx runner) error {
		// These lock what a result would write, so that it is not missed by both sides.
		if err := execAll(ctx, tx, []string{
			`UPDATE dailies SET outcome = outcome WHERE user_id = $1 AND outcome = 'open'`,
			`UPDATE runs SET best = best WHERE user_id = $1`,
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
		return run(ctx, tx, copyStreak(user), write(copyBestRun, user))
	})
}
