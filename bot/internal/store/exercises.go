package store

import (
	"context"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

func exerciseColumns(e *puzzle.Exercise) columns {
	return columns{
		{"id", &e.ID}, {"guild_id", &e.Guild}, {"channel_id", &e.Channel}, {"post_id", &e.Post},
		{"setter_id", &e.Setter}, {"setter_name", &e.SetterName}, {"locale", &e.Locale}, {"title", &e.Title},
		{"kind", &e.Kind}, {"setup", &e.Setup}, {"moves", (*moveList)(&e.Moves)}, {"line", (*moveList)(&e.Line)},
		{"seat", &e.Seat}, {"seed", &e.Seed}, {"closes_at", (*instant)(&e.Closes)},
		{"withheld", &e.Withheld}, {"changes", &e.Changes},
	}
}

// fallsBehind sets the columns that have an exercise's post drawn again.
const fallsBehind = `changes = changes + 1, retry_at = 0`

// CreateExercise stores a new exercise, unless its setter has too many open.
func (s *Store) CreateExercise(ctx context.Context, e puzzle.Exercise, now time.Time) error {
	return s.transact(ctx, func(ctx context.Context, tx runner) error {
		if err := s.lock(ctx, tx, e.Setter); err != nil {
			return err
		}
		open, err := queryOne(ctx, tx, scalar[int],
			`SELECT count(*) FROM exercises WHERE setter_id = $1 AND closes_at > $2`, e.Setter, instant(now))
		if err != nil {
			return err
		}
		if open >= puzzle.MaxOpenExercises {
			return puzzle.ErrTooManyExercises
		}
		return run(ctx, tx, insert("exercises", exerciseColumns(&e), ""))
	})
}

// Exercise returns an exercise, or ErrNotFound.
func (s *Store) Exercise(ctx context.Context, id match.ID) (puzzle.Exercise, error) {
	return selectRow(ctx, s.read, exerciseColumns, `exercises WHERE id = $1`, id)
}

// OpenExercises returns those of a server that are open, the newest first.
func (s *Store) OpenExercises(ctx context.Context, guild snowflake.ID, now time.Time) ([]puzzle.Exercise, error) {
	return selectRows(ctx, s.read, exerciseColumns,
		`exercises WHERE guild_id = $1 AND closes_at > $2 ORDER BY closes_at DESC, id`, guild, instant(now))
}

// ExercisesOf returns those that a user has set or that are in a channel: the user's own that
// are open, and then the latest to close.
func (s *Store) ExercisesOf(
	ctx context.Context, setter, channel snowflake.ID, now time.Time, limit int,
) ([]puzzle.Exercise, error) {
	return selectRows(ctx, s.read, exerciseColumns,
		`exercises WHERE setter_id = $1 OR channel_id = $2 ORDER BY (setter_id = $1
			AND closes_at > $3) DESC, closes_at DESC, id LIMIT $4`,
		setter, channel, instant(now), limit)
}

// closesNow sets the columns that close an exercise at $1.
const closesNow = `closes_at = $1, closing_noted = TRUE, ` + fallsBehind

// CloseExercise closes an exercise now, or fails with [puzzle.ErrClosed].
func (s *Store) CloseExercise(ctx context.Context, id match.ID, withheld bool, now time.Time) error {
	closed, err := s.exec(ctx,
		`UPDATE exercises SET `+closesNow+`, withheld = $3 WHERE id = $2 AND closes_at > $1`, instant(now), id, withheld)
	if err == nil && closed == 0 {
		return puzzle.ErrClosed
	}
	return err
}

// CloseExercisesIn closes those of a channel that is gone, which frees their setters' places.
func (s *Store) CloseExercisesIn(ctx context.Context, channel snowflake.ID, now time.Time) error {
	_, err := s.exec(ctx, `UPDATE exercises SET `+closesNow+` WHERE channel_id = $2 AND closes_at > $1`,
		instant(now), channel)
	return err
}

// DiscardExercise deletes an exercise that has never had a post.
func (s *Store) DiscardExercise(ctx context.Context, id match.ID) error {
	_, err := s.exec(ctx, `DELETE FROM exercises WHERE id = $1 AND post_id = 0 AND changes = 0`, id)
	return err
}

// AdoptExercisePost makes a message the exercise's post, unless it has a newer one.
func (s *Store) AdoptExercisePost(ctx context.Context, id match.ID, message snowflake.ID) error {
	_, err := s.exec(ctx, `UPDATE exercises SET post_id = $2 WHERE id = $1 AND post_id < $2`, id, message)
	return err
}

// LoseExercisePost records that a message has been deleted, if it was the exercise's post.
func (s *Store) LoseExercisePost(ctx context.Context, id match.ID, message snowflake.ID) error {
	_, err := s.exec(ctx, `UPDATE exercises SET post_id = 0 WHERE id = $1 AND post_id = $2`, id, message)
	return err
}

// MarkExerciseDrawn records that its post needs no edit for so many changes.
func (s *Store) MarkExerciseDrawn(ctx context.Context, id match.ID, changes int) error {
	_, err := s.exec(ctx, `UPDATE exercises SET drawn = $2 WHERE id = $1 AND drawn < $2`, id, changes)
	return err
}

// PostponeExercisePost leaves a post as it is until a time, or until its next change.
func (s *Store) PostponeExercisePost(ctx context.Context, id match.ID, changes int, until time.Time) error {
	_, err := s.exec(ctx, `UPDATE exercises SET retry_at = $3 WHERE id = $1 AND changes = $2`, id, changes, instant(until))
	return err
}

// ExercisesBehind returns up to limit of a shard's exercises whose posts are out of date,
// counting those that have just closed by themselves.
func (s *Store) ExercisesBehind(ctx context.Context, shard Shard, now time.Time, limit int) ([]puzzle.Exercise, error) {
	const justClosed = ` WHERE closing_noted = FALSE AND closes_at <= $1`
	// It reads first, so that a sweep with nothing to do takes no write lock.
	closed, err := queryOne(ctx, s.read, scalar[int], `SELECT count(*) FROM exercises`+justClosed, instant(now))
	if err != nil {
		return nil, err
	}
	if closed > 0 {
		if _, err := s.exec(ctx, `UPDATE exercises SET closing_noted = TRUE, `+fallsBehind+justClosed,
			instant(now)); err != nil {
			return nil, err
		}
	}
	return selectRows(ctx, s.read, exerciseColumns,
		`exercises WHERE changes > drawn AND post_id > 0 AND retry_at <= $3
			AND `+inShard+` LIMIT $4`, shard.ID, shard.Count, instant(now), limit)
}

// deleteExercises deletes those that meet a condition, with their attempts.
func deleteExercises(condition string, args ...any) []statement {
	return []statement{
		write(`DELETE FROM exercise_attempts WHERE exercise_id IN (SELECT id FROM exercises WHERE `+condition+`)`, args...),
		write(`DELETE FROM exercises WHERE `+condition, args...),
	}
}

// eraseFromExercises deletes a user's attempts, and takes their ID, name and titles out of
// the exercises that they set, where -2 is [match.Erased]. The posts are then behind, and are drawn again.
func eraseFromExercises(ctx context.Context, tx runner, user snowflake.ID) error {
	return execAll(ctx, tx, []string{
		`UPDATE exercises SET ` + fallsBehind + ` WHERE id IN (SELECT exercise_id FROM exercise_attempts WHERE user_id = $1)`,
		`DELETE FROM exercise_attempts WHERE user_id = $1`,
		`UPDATE exercises SET ` + fallsBehind + `, setter_id = -2, setter_name = '', title = '' WHERE setter_id = $1`,
	}, user)
}
