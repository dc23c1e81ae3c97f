package store

import (
	"context"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

const (
	matchColumns = `id, revision, version, guild_id, channel_id, board_id, private, locale,
		kind, plan, setup, seed, mode, level, clock_ms, day, first_id, second_id, host, drawn,
		status, moves, given, assisted, ending, winner, started_at, updated_at, deadline,
		offered_id, next_id, previous_id, previous_winner,
		first_before, first_after, second_before, second_after`
	selectMatches = `SELECT ` + matchColumns + ` FROM matches WHERE `

	// playedBy selects the matches of the user $1.
	playedBy = `(first_id = $1 AND first_id > 0 OR second_id = $1 AND second_id > 0)`
	// inShard selects the rows of shard $1 out of $2.
	inShard = `(guild_id >> 22) % $2 = $1`
)

// matchFields follows matchColumns, for reading and for writing.
func matchFields(m *match.Match) values {
	return values{
		&m.ID, &m.Revision, &m.Version, &m.Guild, &m.Channel, &m.Board, &m.Private, &m.Locale,
		&m.Kind, &m.Plan, &m.Setup, &m.Seed, &m.Mode, &m.Level, (*millis)(&m.Clock), &m.Day,
		&m.Players[0], &m.Players[1], &m.Host, &m.Drawn,
		&m.Status, (*moveList)(&m.Moves), &m.Given, &m.Assisted, &m.Ending, &m.Winner,
		(*instant)(&m.Started), (*instant)(&m.Updated), (*instant)(&m.Deadline),
		&m.Offered, &m.Next, &m.Previous, &m.PreviousWinner,
		&m.Ratings[0].Before, &m.Ratings[0].After, &m.Ratings[1].Before, &m.Ratings[1].After,
	}
}

// A Shard is one of Count parts of all servers.
type Shard struct{ ID, Count int }

// Match returns a match, or ErrNotFound.
func (s *Store) Match(ctx context.Context, id match.ID) (match.Match, error) {
	return one(ctx, s.read, matchFields, selectMatches+`id = $1`, id)
}

// LiveIn returns the game that holds a channel, or ErrNotFound.
func (s *Store) LiveIn(ctx context.Context, channel snowflake.ID) (match.ID, error) {
	return one(ctx, s.read, scalar[match.ID],
		`SELECT id FROM matches WHERE channel_id = $1 AND status = 'live' AND NOT private`, channel)
}

// Unfinished returns a user's challenges and live games.
func (s *Store) Unfinished(ctx context.Context, user snowflake.ID) ([]match.Match, error) {
	return all(ctx, s.read, matchFields, selectMatches+playedBy+` AND status IN ('pending', 'live')`, user)
}

// Due returns up to limit of a shard's overdue matches, the oldest first.
func (s *Store) Due(ctx context.Context, shard Shard, now time.Time, limit int) ([]match.ID, error) {
	return all(ctx, s.read, scalar[match.ID],
		`SELECT id FROM matches WHERE deadline > 0 AND deadline <= $3 AND `+inShard+` ORDER BY deadline LIMIT $4`,
		shard.ID, shard.Count, instant(now), limit)
}

// RestartClocks gives every player on the clock in a shard their full time
// again, and returns the games that gained by it.
func (s *Store) RestartClocks(ctx context.Context, shard Shard, now time.Time) ([]match.ID, error) {
	return all(ctx, s.write, scalar[match.ID],
		`UPDATE matches SET deadline = $3 + clock_ms, revision = revision + 1
		 WHERE deadline > 0 AND deadline < $3 + clock_ms AND status = 'live' AND clock_ms > 0 AND `+inShard+`
		 RETURNING id`,
		shard.ID, shard.Count, instant(now))
}

// SetBoard records the message that shows a match, unless a newer one does.
func (s *Store) SetBoard(ctx context.Context, id match.ID, message snowflake.ID) error {
	_, err := exec(ctx, s.write,
		`UPDATE matches SET board_id = $2, revision = revision + 1 WHERE id = $1 AND board_id < $2`, id, message)
	return err
}

// ForgetBoard records that a match's message is gone.
func (s *Store) ForgetBoard(ctx context.Context, id match.ID, message snowflake.ID) error {
	_, err := exec(ctx, s.write,
		`UPDATE matches SET board_id = 0, revision = revision + 1 WHERE id = $1 AND board_id = $2`, id, message)
	return err
}

// LiveGames counts the games being played, in all shards.
func (s *Store) LiveGames(ctx context.Context) (int, error) {
	return one(ctx, s.read, scalar[int], `SELECT count(*) FROM matches WHERE deadline > 0 AND status = 'live'`)
}

// InRatedMatch reports whether a user is playing a rated match.
func (s *Store) InRatedMatch(ctx context.Context, user snowflake.ID) (bool, error) {
	n, err := one(ctx, s.read, scalar[int], `SELECT count(*) FROM rated_players WHERE user_id = $1`, user)
	return n > 0, err
}

// RatedSince counts the rated matches that a player has begun with an opponent,
// anywhere. An erased opponent may be the same one, and so counts too.
func (s *Store) RatedSince(ctx context.Context, player, opponent snowflake.ID, since time.Time) (int, error) {
	return one(ctx, s.read, scalar[int],
		`SELECT count(*) FROM matches WHERE `+playedBy+` AND (first_id IN ($2, -2) OR second_id IN ($2, -2))
		 AND mode = 'rated' AND previous_id = 0 AND started_at >= $3`,
		player, opponent, instant(since))
}
