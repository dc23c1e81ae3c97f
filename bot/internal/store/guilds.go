package store

import (
	"context"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// guildGrace is how long a server's data waits for the bot to be added back.
const guildGrace = 30 * 24 * time.Hour

const (
	joinGuild = `INSERT INTO guilds (guild_id, left_at) VALUES ($1, 0) ON CONFLICT (guild_id)
		DO UPDATE SET left_at = 0 WHERE guilds.left_at > 0`
	leaveGuild = `INSERT INTO guilds (guild_id, left_at) VALUES ($1, $2) ON CONFLICT (guild_id)
		DO UPDATE SET left_at = $2 WHERE guilds.left_at = 0`
)

// Joined records that the bot is in a server.
func (s *Store) Joined(ctx context.Context, guild snowflake.ID) error {
	_, err := s.exec(ctx, joinGuild, guild)
	return err
}

// Left records that the bot was removed from a server.
func (s *Store) Left(ctx context.Context, guild snowflake.ID, now time.Time) error {
	_, err := s.exec(ctx, leaveGuild, guild, instant(now))
	return err
}

// SyncGuilds records that the bot is in just these of a shard's servers, which
// catches up with whatever happened while it was offline.
func (s *Store) SyncGuilds(ctx context.Context, shard Shard, present []snowflake.ID, now time.Time) error {
	known, err := queryAll(ctx, s.read, scalar[snowflake.ID],
		`SELECT guild_id FROM guilds WHERE left_at = 0 AND `+inShard+` ORDER BY guild_id`, shard.ID, shard.Count)
	if err != nil {
		return err
	}
	present = slices.Sorted(slices.Values(present))
	for _, guild := range present {
		if _, found := slices.BinarySearch(known, guild); found {
			continue
		}
		if err := s.Joined(ctx, guild); err != nil {
			return err
		}
	}
	for _, guild := range known {
		if _, found := slices.BinarySearch(present, guild); found {
			continue
		}
		if err := s.Left(ctx, guild, now); err != nil {
			return err
		}
	}
	return nil
}

// purgeGuilds deletes a bounded batch for each server whose grace has run out,
// so that a large one never holds the write lock for long.
func (s *Store) purgeGuilds(ctx context.Context, now time.Time) error {
	gone, err := queryAll(ctx, s.read, scalar[snowflake.ID],
		`SELECT guild_id FROM guilds WHERE left_at > 0 AND left_at <= $1 LIMIT 20`, instant(now.Add(-guildGrace)))
	if err != nil {
		return err
	}
	for _, guild := range gone {
		err := s.transact(ctx, func(ctx context.Context, tx runner) error { return purgeGuild(ctx, tx, guild) })
		if err != nil {
			return err
		}
	}
	return nil
}

// purgeGuild deletes a batch of a server's matches and, after the last, all else of it.
func purgeGuild(ctx context.Context, tx runner, guild snowflake.ID) error {
	const batch = 2000
	deleted, err := exec(ctx, tx, `DELETE FROM matches WHERE id IN (SELECT id
		FROM matches WHERE guild_id = $1 LIMIT $2)`, guild, batch)
	if err != nil || deleted == batch {
		return err
	}
	if err := run(ctx, tx, deleteExercises(`guild_id = $1`, guild)...); err != nil {
		return err
	}
	return execAll(ctx, tx, []string{
		`DELETE FROM records WHERE guild_id = $1`,
		`DELETE FROM ratings WHERE guild_id = $1`,
		`DELETE FROM rated_players WHERE guild_id = $1`,
		`DELETE FROM titles WHERE guild_id = $1`,
		`DELETE FROM settings WHERE guild_id = $1`,
		`DELETE FROM daily_posts WHERE guild_id = $1`,
		`DELETE FROM solver_counts WHERE guild_id = $1`,
		`DELETE FROM members WHERE guild_id = $1`,
		`DELETE FROM guilds WHERE guild_id = $1`,
	}, guild)
}

// Stranded returns the games between people in the servers that the bot has left.
func (s *Store) Stranded(ctx context.Context) ([]match.Match, error) {
	return queryAll(ctx, s.read, matchFields, s.selectMatches+`status = 'live' AND table_no > 0
		AND guild_id IN (SELECT guild_id FROM guilds WHERE left_at > 0)`)
}

// Language returns that of a server's public messages, or "" if it has chosen none.
func (s *Store) Language(ctx context.Context, guild snowflake.ID) (string, error) {
	return queryOneOr(ctx, s.read, scalar[string], "", `SELECT language FROM settings WHERE guild_id = $1`, guild)
}

// SetLanguage sets what Language returns.
func (s *Store) SetLanguage(ctx context.Context, guild snowflake.ID, language string) error {
	_, err := s.exec(ctx, `INSERT INTO settings (guild_id, language) VALUES ($1, $2)
		ON CONFLICT (guild_id) DO UPDATE SET language = $2`, guild, language)
	return err
}

// Application returns the Discord application whose data this is, or 0 if that is not known.
func (s *Store) Application(ctx context.Context) (snowflake.ID, error) {
	return queryOne(ctx, s.read, scalar[snowflake.ID], `SELECT application_id FROM installation`)
}

// SetApplication sets what Application returns.
func (s *Store) SetApplication(ctx context.Context, app snowflake.ID) error {
	return s.run(ctx, write(`UPDATE installation SET application_id = $1`, app), makeErasureKey())
}

// Guilds returns the servers that the bot was last known to be in.
func (s *Store) Guilds(ctx context.Context) ([]snowflake.ID, error) {
	return queryAll(ctx, s.read, scalar[snowflake.ID], `SELECT guild_id FROM guilds WHERE left_at = 0`)
}

// Zone returns the one in which a server's days begin.
func (s *Store) Zone(ctx context.Context, guild snowflake.ID) (puzzle.Zone, error) {
	return queryOneOr(ctx, s.read, scalar[puzzle.Zone], "", `SELECT zone FROM settings WHERE guild_id = $1`, guild)
}

// SetZone sets what Zone returns.
func (s *Store) SetZone(ctx context.Context, guild snowflake.ID, zone puzzle.Zone) error {
	return s.run(ctx, write(`INSERT INTO settings (guild_id, language, zone) VALUES ($1, '', $2)
		ON CONFLICT (guild_id) DO UPDATE SET zone = $2`, guild, string(zone)))
}
