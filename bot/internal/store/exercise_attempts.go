package store

import (
	"context"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

func resultColumns(r *puzzle.Result) columns {
	return columns{
		{"exercise_id", &r.Exercise}, {"user_id", &r.User}, {"match_id", &r.Match}, {"outcome", &r.Result}, {"lives", &r.Lives},
		{"started_at", (*instant)(&r.Started)}, {"finished_at", (*instant)(&r.Finished)}, {"name", &r.Name},
		{"slips", (*slipList)(&r.Slips)},
	}
}

// ranked orders an exercise's attempts as its index does: solved, then open, then missed,
// and within each by lives and then by who finished first.
const ranked = ` ORDER BY outcome DESC, lives DESC, finished_at, user_id`

// exerciseWrites stores an attempt that begins or changes at this time. One cannot begin
// twice, or once its exercise has closed: that is a conflict. One that changes after the
// closing stays as it was.
func exerciseWrites(a match.ExerciseAttempt, begins bool, now time.Time) []statement {
	const ifOpen = `EXISTS (SELECT 1 FROM exercises WHERE id = $1 AND closes_at > $2)`
	notePost := write(`UPDATE exercises SET `+fallsBehind+` WHERE id = $1 AND closes_at > $2`, a.Exercise, instant(now))
	if begins {
		notePost.swap = true
		return []statement{notePost, insert("exercise_attempts", resultColumns(&puzzle.Result{ExerciseAttempt: a}), "")}
	}
	update := write(`UPDATE exercise_attempts SET outcome = $4, lives = $5, finished_at = $6, slips = $7
		WHERE exercise_id = $1 AND user_id = $3 AND `+ifOpen,
		a.Exercise, instant(now), a.User, a.Result, a.Lives, instant(a.Finished), slipList(a.Slips))
	if a.Result != match.Solved { // the post shows nothing of it
		return []statement{update}
	}
	return []statement{notePost, update}
}

// NameExerciseAttempt keeps the name under which somebody's attempt is listed, while it is open.
func (s *Store) NameExerciseAttempt(ctx context.Context, id match.ID, user snowflake.ID, name string) error {
	_, err := s.exec(ctx, `UPDATE exercise_attempts SET name = $3 WHERE exercise_id = $1
		AND user_id = $2 AND outcome = 'open'`, id, user, name)
	return err
}

// ExerciseResult returns somebody's first attempt at an exercise: zero, if they have made none.
func (s *Store) ExerciseResult(ctx context.Context, id match.ID, user snowflake.ID) (puzzle.Result, error) {
	return selectRowOr(ctx, s.read, resultColumns, puzzle.Result{},
		`exercise_attempts WHERE exercise_id = $1 AND user_id = $2`, id, user)
}

// ExerciseResults returns every first attempt at an exercise, the best first.
func (s *Store) ExerciseResults(ctx context.Context, id match.ID) ([]puzzle.Result, error) {
	return selectRows(ctx, s.read, resultColumns, `exercise_attempts WHERE exercise_id = $1`+ranked, id)
}

// ExerciseStandings returns an exercise's best solvers, and counts all its attempts.
func (s *Store) ExerciseStandings(ctx context.Context, id match.ID) (standings puzzle.Standings, err error) {
	standings.Solvers, err = selectRows(ctx, s.read, resultColumns,
		`exercise_attempts WHERE exercise_id = $1 AND outcome = 'solved'`+ranked+` LIMIT $2`, id, puzzle.SolversShown)
	if err != nil {
		return standings, err
	}
	standings.Tally, err = s.ExerciseTally(ctx, id)
	return standings, err
}

// ExerciseTally counts an exercise's first attempts, and those that solved it.
func (s *Store) ExerciseTally(ctx context.Context, id match.ID) (puzzle.Tally, error) {
	fields := func(t *puzzle.Tally) values { return values{&t.Tried, &t.Solved} }
	return queryOne(ctx, s.read, fields,
		`SELECT count(*), count(*) FILTER (WHERE outcome = 'solved') FROM exercise_attempts WHERE exercise_id = $1`, id)
}

// OpenAttempts returns the live games that are a user's first attempts at a daily puzzle or
// at an exercise that is open, and their puzzle on the ladder.
func (s *Store) OpenAttempts(ctx context.Context, user snowflake.ID, now time.Time) ([]match.Match, error) {
	return queryAll(ctx, s.read, matchFields, s.selectMatches+`status = 'live' AND id IN (
		SELECT match_id FROM dailies WHERE user_id = $1 AND outcome = 'open'
		UNION ALL SELECT match_id FROM runs WHERE user_id = $1 AND open
		UNION ALL SELECT match_id FROM exercise_attempts JOIN exercises ON id = exercise_id
			WHERE user_id = $1 AND outcome = 'open' AND closes_at > $2)`, user, instant(now))
}
