package store

import (
	"context"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Conditions on matches.
const (
	playedBy = `(first_id = $1 AND first_id > 0 OR second_id = $1 AND second_id > 0)`  // the user $1
	heldBy   = `channel_id = $1 AND status = 'live' AND NOT private AND table_no >= 0` // the channel $1
	inShard  = `(guild_id >> 22) % $2 = $1`                                            // shard $1 of $2
)

func matchColumns(m *match.Match) columns {
	return columns{
		{"id", &m.ID}, {"revision", &m.Revision}, {"version", &m.Version},
		{"guild_id", &m.Guild}, {"channel_id", &m.Channel}, {"board_id", &m.Board},
		{"private", &m.Private}, {"locale", &m.Locale},
		{"kind", &m.Kind}, {"plan", &m.Plan}, {"setup", &m.Setup}, {"seed", &m.Seed},
		{"mode", &m.Mode}, {"level", &m.Level}, {"clock_ms", (*millis)(&m.Clock)}, {"day", &m.Day},
		{"round", &m.Round}, {"table_no", &m.Table}, {"mixed", &m.Mixed}, {"detached", &m.Detached}, {"shared", &m.Shared},
		{"exercise_id", &m.Exercise}, {"lives", &m.Lives}, {"slips", (*slipList)(&m.Slips)},
		{"familiar", &m.Familiar}, {"counts_until", (*instant)(&m.CountsUntil)},
		{"difficulty", &m.Difficulty}, {"stake", &m.Stake},
		{"first_id", &m.Players[0]}, {"second_id", &m.Players[1]}, {"host", &m.Host}, {"drawn", &m.Drawn},
		{"status", &m.Status}, {"moves", (*moveList)(&m.Moves)}, {"given", &m.Given}, {"assisted", &m.Assisted},
		{"ending", &m.Ending}, {"winner", &m.Winner},
		{"started_at", (*instant)(&m.Started)}, {"updated_at", (*instant)(&m.Updated)}, {"deadline", (*instant)(&m.Deadline)},
		{"offered_id", &m.Offered}, {"next_id", &m.Next}, {"previous_id", &m.Previous}, {"previous_winner", &m.PreviousWinner},
		{"previous_ending", &m.PreviousEnding}, {"previous_moves", (*moveList)(&m.PreviousMoves)},
		{"first_before", &m.Ratings[0].Before}, {"first_after", &m.Ratings[0].After},
		{"second_before", &m.Ratings[1].Before}, {"second_after", &m.Ratings[1].After},
	}
}

func matchFields(m *match.Match) values { return matchColumns(m).fields() }

// A Shard is one of Count parts of all servers.
type Shard struct{ ID, Count int }

// Match returns a match, or ErrNotFound.
func (s *Store) Match(ctx context.Context, id match.ID) (match.Match, error) {
	return queryOne(ctx, s.read, matchFields, s.selectMatches+`id = $1`, id)
}

// Revision returns how often a match has been written, or ErrNotFound.
func (s *Store) Revision(ctx context.Context, id match.ID) (int, error) {
	return queryOne(ctx, s.read, scalar[int], `SELECT revision FROM matches WHERE id = $1`, id)
}

// LiveIn returns the games at a channel's tables, the newest first.
func (s *Store) LiveIn(ctx context.Context, channel snowflake.ID) ([]match.Match, error) {
	return queryAll(ctx, s.read, matchFields, s.selectMatches+heldBy+` ORDER BY started_at DESC, board_id DESC`, channel)
}

// UnseatedIn returns a user's games against the bot in a channel that are private for want
// of its table, the latest first.
func (s *Store) UnseatedIn(ctx context.Context, channel, user snowflake.ID) ([]match.Match, error) {
	const unseated = ` AND channel_id = $2 AND status = 'live' AND private AND mode = $3 ORDER BY updated_at DESC, id`
	return queryAll(ctx, s.read, matchFields, s.selectMatches+playedBy+unseated, user, channel, match.Solo)
}

// LiveBetweenPeople returns the games that people are playing in a server or, for 0, a channel.
func (s *Store) LiveBetweenPeople(ctx context.Context, guild, channel snowflake.ID) ([]match.Match, error) {
	if guild == 0 {
		return queryAll(ctx, s.read, matchFields, s.selectMatches+heldBy+` AND table_no > 0`, channel)
	}
	return queryAll(ctx, s.read, matchFields, s.selectMatches+`guild_id = $1 AND status = 'live' AND table_no > 0`, guild)
}

// OnTheClock reports whether a user is in a timed game that is not slow, other than the one given.
func (s *Store) OnTheClock(ctx context.Context, user snowflake.ID, except match.ID) (bool, error) {
	n, err := queryOne(ctx, s.read, scalar[int],
		`SELECT count(*) FROM matches WHERE `+playedBy+` AND status = 'live' AND clock_ms > 0 AND table_no >= 0
			AND $2 NOT IN (id, previous_id)`, user, except)
	return n > 0, err
}

// Unfinished returns a user's challenges and live games.
func (s *Store) Unfinished(ctx context.Context, user snowflake.ID) ([]match.ID, error) {
	return queryAll(ctx, s.read, scalar[match.ID],
		`SELECT id FROM matches WHERE `+playedBy+` AND status IN ('pending', 'live')`, user)
}

// History returns a user's latest finished games that had a move or a slip, the latest first.
// It leaves out lessons, which have given their reasons already.
func (s *Store) History(ctx context.Context, user snowflake.ID, limit int) ([]match.ID, error) {
	return queryAll(ctx, s.read, scalar[match.ID], `SELECT id FROM matches WHERE `+playedBy+`
		AND status IN ('decided', 'closed') AND (length(moves) > 2 * given OR slips <> '') AND mode <> $3
		ORDER BY updated_at DESC, started_at DESC, id LIMIT $2`, user, limit, match.Lesson)
}

// Due returns up to limit of a shard's matches whose deadline has come, the oldest first.
func (s *Store) Due(ctx context.Context, shard Shard, now time.Time, limit int) ([]match.ID, error) {
	return queryAll(ctx, s.read, scalar[match.ID],
		`SELECT id FROM matches WHERE deadline > 0 AND deadline <= $3 AND `+inShard+` ORDER BY deadline LIMIT $4`,
		shard.ID, shard.Count, instant(now), limit)
}

// Timed returns a shard's games in which a clock is running, except the slow ones.
func (s *Store) Timed(ctx context.Context, shard Shard) ([]match.ID, error) {
	return queryAll(ctx, s.read, scalar[match.ID],
		`SELECT id FROM matches WHERE deadline > 0 AND status = 'live' AND clock_ms > 0 AND table_no >= 0
			AND `+inShard, shard.ID, shard.Count)
}

// LiveGames counts the games being played, in all shards.
func (s *Store) LiveGames(ctx context.Context) (int, error) {
	return queryOne(ctx, s.read, scalar[int], `SELECT count(*) FROM matches WHERE deadline > 0 AND status = 'live'`)
}

// Bound reports whether a user is playing a binding match.
func (s *Store) Bound(ctx context.Context, user snowflake.ID) (bool, error) {
	n, err := queryOne(ctx, s.read, scalar[int], `SELECT count(*) FROM rated_players WHERE user_id = $1`, user)
	return n > 0, err
}

// HasFinished reports whether a user has played a game of a kind to its end.
func (s *Store) HasFinished(ctx context.Context, user snowflake.ID, kind string) (bool, error) {
	return queryOne(ctx, s.read, scalar[bool],
		`SELECT EXISTS (SELECT 1 FROM matches WHERE `+playedBy+` AND kind = $2 AND ending = 'played_out')`, user, kind)
}

// HasOpened reports whether a user has seen a day's puzzle, if only as practice.
func (s *Store) HasOpened(ctx context.Context, user snowflake.ID, day int) (bool, error) {
	return queryOne(ctx, s.read, scalar[bool], `SELECT EXISTS (SELECT 1 FROM matches WHERE `+playedBy+` AND day = $2)`, user, day)
}

// LessonsDone returns the numbers of the lessons that a user has finished in a course.
func (s *Store) LessonsDone(ctx context.Context, user snowflake.ID, kind string) ([]int, error) {
	return queryAll(ctx, s.read, scalar[int], `SELECT DISTINCT round FROM matches WHERE `+playedBy+`
		AND kind = $2 AND mode = $3 AND ending = 'played_out'`, user, kind, match.Lesson)
}
