package store

import (
	"context"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// guildGrace is how long a server's data waits for the bot to be added back.
const guildGrace = 30 * 24 * time.Hour

const (
	joinGuild  = `INSERT INTO guilds (guild_id, left_at) VALUES ($1, 0) ON CONFLICT (guild_id) DO UPDATE SET left_at = 0 WHERE guilds.left_at > 0`
	leaveGuild = `INSERT INTO guilds (guild_id, left_at) VALUES ($1, $2) ON CONFLICT (guild_id) DO UPDATE SET left_at = $2 WHERE guilds.left_at = 0`
)

// Joined records that the bot is in a server.
func (s *Store) Joined(ctx context.Context, guild snowflake.ID) error {
	_, err := exec(ctx, s.write, joinGuild, guild)
	return err
}

// Left records that the bot was removed from a server.
func (s *Store) Left(ctx context.Context, guild snowflake.ID, now time.Time) error {
	_, err := exec(ctx, s.write, leaveGuild, guild, instant(now))
	return err
}

// SyncGuilds records that the bot is in just these of a shard's servers, which
// catches up with whatever happened while it was offline.
func (s *Store) SyncGuilds(ctx context.Context, shard Shard, present []snowflake.ID, now time.Time) error {
	known, err := all(ctx, s.read, scalar[snowflake.ID],
		`SELECT guild_id FROM guilds WHERE left_at = 0 AND `+inShard+` ORDER BY guild_id`, shard.ID, shard.Count)
	if err != nil {
		return err
	}
	present = slices.Sorted(slices.Values(present))
	for _, guild := range present {
		if _, found := slices.BinarySearch(known, guild); !found && err == nil {
			err = s.Joined(ctx, guild)
		}
	}
	for _, guild := range known {
		if _, found := slices.BinarySearch(present, guild); !found && err == nil {
			err = s.Left(ctx, guild, now)
		}
	}
	return err
}

// purgeGuilds deletes a bounded batch for each server whose grace has run out,
// so that a large one never holds the write lock for long.
func (s *Store) purgeGuilds(ctx context.Context, now time.Time) error {
	const batch = 2000
	gone, err := all(ctx, s.read, scalar[snowflake.ID],
		`SELECT guild_id FROM guilds WHERE left_at > 0 AND left_at <= $1 LIMIT 20`, instant(now.Add(-guildGrace)))
	for _, guild := range gone {
		if err != nil {
			break
		}
		err = s.transact(ctx, func(ctx context.Context, tx runner) error {
			n, err := exec(ctx, tx, `DELETE FROM matches WHERE id IN (SELECT id FROM matches WHERE guild_id = $1 LIMIT $2)`, guild, batch)
			if err != nil || n == batch {
				return err
			}
			return execAll(ctx, tx, []string{
				`DELETE FROM records WHERE guild_id = $1`,
				`DELETE FROM ratings WHERE guild_id = $1`,
				`DELETE FROM rated_players WHERE guild_id = $1`,
				`DELETE FROM settings WHERE guild_id = $1`,
				`DELETE FROM daily_posts WHERE guild_id = $1`,
				`DELETE FROM solver_counts WHERE guild_id = $1`,
				`DELETE FROM members WHERE guild_id = $1`,
				`DELETE FROM guilds WHERE guild_id = $1`,
			}, guild)
		})
	}
	return err
}
