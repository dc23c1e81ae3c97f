package store

import (
	"cmp"
	"context"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// liveAndSlow is a condition on matches.
const liveAndSlow = `status = 'live' AND table_no < 0`

// SlowIn returns a channel's slow games, those with the oldest boards first.
func (s *Store) SlowIn(ctx context.Context, channel snowflake.ID) ([]match.Match, error) {
	return queryAll(ctx, s.read, matchFields, s.selectMatches+liveAndSlow+` AND channel_id = $1 ORDER BY board_id`, channel)
}

// LiveAndSlowIn returns all of a channel's public games: those of [Store.LiveIn], and then the slow ones.
func (s *Store) LiveAndSlowIn(ctx context.Context, channel snowflake.ID) ([]match.Match, error) {
	live, liveErr := s.LiveIn(ctx, channel)
	slow, err := s.SlowIn(ctx, channel)
	return append(live, slow...), cmp.Or(liveErr, err)
}

// LiveOf returns the games that a user is playing, those with the least time left first.
func (s *Store) LiveOf(ctx context.Context, user snowflake.ID) ([]match.Match, error) {
	return queryAll(ctx, s.read, matchFields, s.selectMatches+playedBy+` AND status = 'live' ORDER BY deadline, id`, user)
}

// LastServed returns the time that [Store.NoteServed] was last given for a shard or, if
// the shard is new, for any. It is zero if there is none.
func (s *Store) LastServed(ctx context.Context, shard Shard) (time.Time, error) {
	last, err := queryOneOr(ctx, s.read, scalar[instant], instant{},
		`SELECT served_at FROM served ORDER BY shard = $1 DESC, served_at DESC LIMIT 1`, shard.ID)
	return time.Time(last), err
}

// NoteServed says that a shard is being served, and gives its slow games back the time that they
// lost, up to a full clock.
func (s *Store) NoteServed(ctx context.Context, shard Shard, now time.Time, lost time.Duration) error {
	writes := []statement{write(`INSERT INTO served (shard, served_at) VALUES ($1, $2)
		ON CONFLICT (shard) DO UPDATE SET served_at = $2`, shard.ID, instant(now))}
	if lost > 0 {
		writes = append(writes, write(`UPDATE matches SET revision = revision + 1,
			deadline = CASE WHEN deadline + $3 < clock_ms + $4 THEN deadline + $3 ELSE clock_ms + $4 END
			WHERE `+liveAndSlow+` AND `+inShard, shard.ID, shard.Count, millis(lost), instant(now)))
	}
	return s.run(ctx, writes...)
}

func turnPingColumns(p *match.TurnPing) columns {
	return columns{
		{"match_id", &p.Match}, {"guild_id", &p.Guild}, {"channel_id", &p.Channel}, {"version", &p.Version},
		{"stage", &p.Stage}, {"due_at", (*instant)(&p.Due)}, {"claimed_at", (*instant)(&p.Claimed)},
		{"message_id", &p.Message},
	}
}

// turnPingWrite begins a turn. It keeps the last turn's message, which is still to be deleted.
func turnPingWrite(p match.TurnPing) statement {
	return insert("turn_pings", turnPingColumns(&p), `ON CONFLICT (match_id)
		DO UPDATE SET version = $4, stage = $5, due_at = $6, claimed_at = $7`)
}

// DueTurnPings returns up to limit of a shard's pings whose time has come, the oldest first.
func (s *Store) DueTurnPings(ctx context.Context, shard Shard, now time.Time, limit int) ([]match.TurnPing, error) {
	return selectRows(ctx, s.read, turnPingColumns,
		`turn_pings WHERE due_at > 0 AND due_at <= $3 AND `+inShard+` ORDER BY due_at LIMIT $4`,
		shard.ID, shard.Count, instant(now), limit)
}

// SwapTurnPing replaces a ping, or fails with ErrConflict if its turn has passed or another process has it.
func (s *Store) SwapTurnPing(ctx context.Context, old, next match.TurnPing) error {
	return s.run(ctx, statement{
		query: `UPDATE turn_pings SET stage = $5, due_at = $6, claimed_at = $7, message_id = $8
			WHERE match_id = $1 AND version = $2 AND stage = $3 AND due_at = $4`,
		args: values{
			old.Match, old.Version, old.Stage, instant(old.Due),
			next.Stage, instant(next.Due), instant(next.Claimed), next.Message,
		},
		swap: true,
	})
}

// DeleteTurnPing forgets a game that is over.
func (s *Store) DeleteTurnPing(ctx context.Context, id match.ID) error {
	return s.run(ctx, write(`DELETE FROM turn_pings WHERE match_id = $1`, id))
}

// SetPings stores whether a user wants the pings of slow games.
func (s *Store) SetPings(ctx context.Context, user snowflake.ID, wanted bool) error {
	return s.run(ctx, write(`INSERT INTO preferences (user_id, pings) VALUES ($1, $2)
		ON CONFLICT (user_id) DO UPDATE SET pings = $2`, user, wanted))
}
