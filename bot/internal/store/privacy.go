package store

import (
	"context"
	"iter"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

// A UserData is all that is stored about one user.
type UserData struct {
	User        snowflake.ID
	Matches     iter.Seq2[match.Match, error] // read as they are asked for
	Records     []match.Record
	Ratings     []match.PlayerRating
	Attempts    []match.Attempt
	Run         match.Run
	Ladders     []match.Ladder
	Preferences Preferences
	Titles      []Titles
	Members     []Member
	Pings       []Ping
	ErasedAt    time.Time // of their last erasure, while that is kept
	Tournaments []tournament.Tournament
	Exercises   []puzzle.Exercise // that they set
	Results     []puzzle.Result   // of their attempts at exercises
}

// A Ping is a challenge's notification, kept so that it is not repeated.
type Ping struct {
	Sender, Target snowflake.ID
	Expires        time.Time
}

// MatchCount returns how many matches a user has.
func (s *Store) MatchCount(ctx context.Context, user snowflake.ID) (int64, error) {
	return queryOne(ctx, s.read, scalar[int64], `SELECT count(*) FROM matches WHERE `+playedBy, user)
}

// UserData gathers what is stored about a user.
func (s *Store) UserData(ctx context.Context, user snowflake.ID) (d UserData, err error) {
	d.User = user
	d.Matches = s.matchesOf(ctx, user)
	if d.Records, err = s.Records(ctx, user); err != nil {
		return d, err
	}
	if d.Ratings, err = s.Ratings(ctx, user); err != nil {
		return d, err
	}
	if d.Attempts, err = s.Attempts(ctx, user); err != nil {
		return d, err
	}
	if d.Run, err = s.Run(ctx, user); err != nil {
		return d, err
	}
	if d.Ladders, err = s.Ladders(ctx, user); err != nil {
		return d, err
	}
	if d.Preferences, err = s.Preferences(ctx, user); err != nil {
		return d, err
	}
	if d.Titles, err = s.Titles(ctx, user); err != nil {
		return d, err
	}
	if d.Members, err = selectRows(ctx, s.read, memberColumns, `members WHERE user_id = $1 ORDER BY guild_id`, user); err != nil {
		return d, err
	}
	if d.Tournaments, err = s.TournamentsOf(ctx, user); err != nil {
		return d, err
	}
	if d.Exercises, err = selectRows(ctx, s.read, exerciseColumns,
		`exercises WHERE setter_id = $1 ORDER BY closes_at, id`, user); err != nil {
		return d, err
	}
	if d.Results, err = selectRows(ctx, s.read, resultColumns,
		`exercise_attempts WHERE user_id = $1 ORDER BY started_at, exercise_id`, user); err != nil {
		return d, err
	}
	if d.ErasedAt, err = s.ErasedAt(ctx, user); err != nil {
		return d, err
	}
	d.Pings, err = queryAll(ctx, s.read, func(p *Ping) values { return values{&p.Sender, &p.Target, (*instant)(&p.Expires)} },
		`SELECT sender_id, target_id, expires_at FROM pings WHERE $1 IN (sender_id, target_id) ORDER BY 3, 1, 2`, user)
	return d, err
}

// Erase removes a user's ID from every table, and records that it did. Games against people stay, with
// [match.Erased] in the seat. It fails with ErrConflict while the user has an
// unfinished match.
func (s *Store) Erase(ctx context.Context, user snowflake.ID, now time.Time) error {
	err := s.transact(ctx, func(ctx context.Context, tx runner) error {
		if err := s.lock(ctx, tx, user); err != nil {
			return err
		}
		if err := eraseFromTournaments(ctx, tx, user); err != nil {
			return err
		}
		if err := eraseFromExercises(ctx, tx, user); err != nil {
			return err
		}
		if err := recordErasure(ctx, tx, user, now); err != nil {
			return err
		}
		const over = ` AND status IN ('decided', 'closed')`
		if err := execAll(ctx, tx, []string{
			`DELETE FROM matches WHERE ` + playedBy + over + ` AND -1 IN (first_id, second_id)`,
			`UPDATE matches SET revision = revision + 1, offered_id = 0, first_id = -2, first_before = 0, first_after = 0
			 WHERE first_id = $1 AND first_id > 0` + over,
			`UPDATE matches SET revision = revision + 1, offered_id = 0, second_id = -2, second_before = 0, second_after = 0
			 WHERE second_id = $1 AND second_id > 0` + over,
			`DELETE FROM records WHERE user_id = $1`,
			`DELETE FROM ratings WHERE user_id = $1`,
			`DELETE FROM titles WHERE user_id = $1`,
			uncountSolves,
			`DELETE FROM dailies WHERE user_id = $1`,
			`DELETE FROM runs WHERE user_id = $1`,
			`DELETE FROM ladders WHERE user_id = $1`,
			`DELETE FROM preferences WHERE user_id = $1`,
			`DELETE FROM members WHERE user_id = $1`,
			`INSERT INTO pings (target_id, sender_id, expires_at) SELECT target_id, -2, expires_at FROM pings WHERE sender_id = $1
			 ON CONFLICT (target_id, sender_id) DO UPDATE SET expires_at = excluded.expires_at`,
			`DELETE FROM pings WHERE $1 IN (sender_id, target_id)`,
		}, user); err != nil {
			return err
		}
		left, err := queryOne(ctx, tx, scalar[int], `SELECT count(*) FROM matches WHERE `+playedBy, user)
		if err == nil && left > 0 {
			return ErrConflict
		}
		return err
	})
	if err == nil {
		s.scrubbed.Store(false)
		s.Scrub(ctx)
	}
	return err
}

// Scrub empties SQLite's log, whose old pages keep what was erased. While a long
// read such as a backup is in the way, it gives up at once: call it again.
func (s *Store) Scrub(ctx context.Context) {
	if s.postgres || s.scrubbed.Swap(true) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	if !s.truncateLog(ctx) {
		s.scrubbed.Store(false)
	}
}

// truncateLog reports whether it could. It waits only a moment for readers, since every
// write waits behind it.
func (s *Store) truncateLog(ctx context.Context) bool {
	conn, err := s.write.db.Conn(ctx)
	if err != nil {
		return false
	}
	defer conn.Close()
	_, _ = conn.ExecContext(ctx, `PRAGMA busy_timeout = 20`)
	var blocked bool
	var frames, framesCopied int
	err = conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &frames, &framesCopied)
	_, _ = conn.ExecContext(context.WithoutCancel(ctx), `PRAGMA busy_timeout = `+busyTimeout)
	return err == nil && !blocked
}
