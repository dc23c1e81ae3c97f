package store

import (
	"context"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// A Dossier is all that is stored about one user.
type Dossier struct {
	User      snowflake.ID
	Matches   []match.Match
	Records   []GuildRecord
	Standings []Standing
	Attempts  []Attempt
	Pings     []Ping
}

// A GuildRecord is a record in one server, or in DMs if Guild is 0.
type GuildRecord struct {
	Guild snowflake.ID
	Record
}

// A Ping is a challenge's notification, kept so that it is not repeated.
type Ping struct {
	Sender, Target snowflake.ID
	Expires        time.Time
}

// MatchCount returns how many matches a user's dossier holds.
func (s *Store) MatchCount(ctx context.Context, user snowflake.ID) (int64, error) {
	return one(ctx, s.read, scalar[int64], `SELECT count(*) FROM matches WHERE `+playedBy, user)
}

// Dossier gathers what is stored about a user.
func (s *Store) Dossier(ctx context.Context, user snowflake.ID) (d Dossier, err error) {
	d.User = user
	if d.Matches, err = all(ctx, s.read, matchFields, selectMatches+playedBy+` ORDER BY updated_at, id`, user); err != nil {
		return d, err
	}
	if d.Records, err = all(ctx, s.read,
		func(r *GuildRecord) values {
			return values{&r.Guild, &r.Kind, &r.Level, &r.Assisted, &r.Wins, &r.Losses}
		},
		`SELECT guild_id, kind, level, assisted, wins, losses FROM records WHERE user_id = $1 ORDER BY 1, 2, 3, 4`, user); err != nil {
		return d, err
	}
	if d.Standings, err = s.Standings(ctx, user); err != nil {
		return d, err
	}
	if d.Attempts, err = s.Attempts(ctx, user); err != nil {
		return d, err
	}
	d.Pings, err = all(ctx, s.read, func(p *Ping) values { return values{&p.Sender, &p.Target, (*instant)(&p.Expires)} },
		`SELECT sender_id, target_id, expires_at FROM pings WHERE $1 IN (sender_id, target_id) ORDER BY 3, 1, 2`, user)
	return d, err
}

// Erase removes a user's ID from every table. Games against people stay, with
// [match.Erased] in the seat. It fails with ErrConflict while the user has an
// unfinished match.
func (s *Store) Erase(ctx context.Context, user snowflake.ID) error {
	err := s.transact(ctx, func(ctx context.Context, tx runner) error {
		const over = ` AND status IN ('decided', 'closed')`
		if err := execAll(ctx, tx, []string{
			`DELETE FROM matches WHERE ` + playedBy + over + ` AND -1 IN (first_id, second_id)`,
			`UPDATE matches SET revision = revision + 1, offered_id = 0, first_id = -2, first_before = 0, first_after = 0
			 WHERE first_id = $1 AND first_id > 0` + over,
			`UPDATE matches SET revision = revision + 1, offered_id = 0, second_id = -2, second_before = 0, second_after = 0
			 WHERE second_id = $1 AND second_id > 0` + over,
			`DELETE FROM records WHERE user_id = $1`,
			`DELETE FROM ratings WHERE user_id = $1`,
			`DELETE FROM dailies WHERE user_id = $1`,
			`INSERT INTO pings (target_id, sender_id, expires_at) SELECT target_id, -2, expires_at FROM pings WHERE sender_id = $1
			 ON CONFLICT (target_id, sender_id) DO UPDATE SET expires_at = excluded.expires_at`,
			`DELETE FROM pings WHERE $1 IN (sender_id, target_id)`,
		}, user); err != nil {
			return err
		}
		left, err := one(ctx, tx, scalar[int], `SELECT count(*) FROM matches WHERE `+playedBy, user)
		if err == nil && left > 0 {
			return ErrConflict
		}
		return err
	})
	if err == nil && !s.postgres {
		// secure_delete has zeroed the rows, but the log still holds old pages.
		_, err = exec(ctx, s.write, `PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	return err
}
