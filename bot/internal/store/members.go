package store

import (
	"context"
	"time"

	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

const (
	dayLength = 24 * time.Hour
	// nameGrace is how long a name is kept for somebody who is on no list: the
	// result that puts them on one may come while they are not there to be seen.
	nameGrace = 2 * dayLength
)

// A Member is somebody who may be on a server's lists.
type Member struct {
	Guild   snowflake.ID
	Name    string // empty if it is not kept
	Listed  bool
	Puzzles bool // they have opened one there
}

func memberColumns(m *Member) columns {
	return columns{{"guild_id", &m.Guild}, {"name", &m.Name}, {"listed", &m.Listed}, {"puzzles", &m.Puzzles}}
}

// Member returns what a server's lists hold of a user: zero, if nothing.
func (s *Store) Member(ctx context.Context, guild, user snowflake.ID) (Member, error) {
	return selectRowOr(ctx, s.read, memberColumns, Member{}, `members WHERE guild_id = $1 AND user_id = $2`, guild, user)
}

// A Sighting is somebody using the bot in a server.
type Sighting struct {
	Guild, User snowflake.ID
	Name        string
	At          time.Time
	Plays       bool // they begin a game or a puzzle, which lists them again
	Rated       bool // they ask for a rated match
}

// listedSince returns the first day whose solvers may be on a list: for their streak, or for the week, in any zone.
func listedSince(now time.Time) int { return min(puzzle.Day(now)-3, puzzle.Monday(puzzle.Day(now)-1)) }

// membership is what is stored about somebody whom a server has just seen.
type membership struct {
	name      string
	review    instant // when to ask whether the name is still needed
	exists    bool    // they have a row in members
	listed    bool
	placed    bool // they are on a list
	competing bool // they are in a binding match there
}

func (s *Store) membership(ctx context.Context, seen Sighting) (membership, error) {
	fields := func(m *membership) values {
		return values{&m.name, &m.review, &m.exists, &m.listed, &m.placed, &m.competing}
	}
	return queryOne(ctx, s.read, fields,
		`SELECT coalesce(name, ''), coalesce(review_at, 0), user_id IS NOT NULL, coalesce(listed, TRUE),
			coalesce(best_run > 0 OR solved_day >= $3, FALSE)
				OR EXISTS (SELECT 1 FROM ratings WHERE guild_id = $1 AND user_id = $2)
				OR coalesce(puzzles, FALSE) AND EXISTS (SELECT 1 FROM ladders WHERE user_id = $2)
				OR EXISTS (SELECT 1 FROM titles WHERE guild_id = $1 AND user_id = $2),
			EXISTS (SELECT 1 FROM rated_players WHERE guild_id = $1 AND user_id = $2)
		FROM (SELECT 1) AS anybody LEFT JOIN members ON guild_id = $1
			AND user_id = $2`, seen.Guild, seen.User, listedSince(seen.At))
}

// needsName reports whether a list shows their name, or soon may.
func (m membership) needsName(seen Sighting) bool {
	if seen.Plays && (m.exists || seen.Rated) {
		return true
	}
	onOrNearList := m.placed || m.competing || m.name != ""
	return m.listed && onOrNearList
}

// isOutdatedBy reports whether a sighting has anything to add.
func (m membership) isOutdatedBy(seen Sighting) bool {
	review := time.Time(m.review)
	reviewIsNear := !review.IsZero() && review.Sub(seen.At) < dayLength
	return m.name != seen.Name || seen.Plays && (!m.listed || reviewIsNear)
}

// KeepName keeps the name of somebody who is on one of the server's lists, or is playing
// for a place on one. It writes only if there is news.
func (s *Store) KeepName(ctx context.Context, seen Sighting) error {
	known, err := s.membership(ctx, seen)
	if err != nil || !known.needsName(seen) || !known.isOutdatedBy(seen) {
		return err
	}
	_, err = s.exec(ctx, `INSERT INTO members (guild_id, user_id, puzzles, name, review_at) VALUES ($1, $2, FALSE, $3, $4)
		ON CONFLICT (guild_id, user_id) DO UPDATE SET listed = TRUE, name = $3, review_at = $4 WHERE members.listed OR $5`,
		seen.Guild, seen.User, seen.Name, instant(seen.At.Add(nameGrace)), seen.Plays)
	return err
}

// Unlist takes somebody off a server's lists, and forgets their name. It reports
// whether the server knows them at all, and otherwise stores nothing.
func (s *Store) Unlist(ctx context.Context, guild, user snowflake.ID) (bool, error) {
	n, err := s.exec(ctx, `INSERT INTO members (guild_id, user_id, puzzles, listed)
		SELECT guild_id, user_id, FALSE, FALSE FROM members WHERE guild_id = $1 AND user_id = $2
		UNION SELECT guild_id, user_id, FALSE, FALSE FROM ratings WHERE guild_id = $1 AND user_id = $2
		ON CONFLICT (guild_id, user_id) DO UPDATE SET listed = FALSE, name = '', review_at = 0`, guild, user)
	return n > 0, err
}

// reviewNames forgets the names that no list needs. Those people are unlisted too,
// or a puzzle solved elsewhere would bring them back with no name.
func (s *Store) reviewNames(ctx context.Context, now time.Time) error {
	const due = ` WHERE review_at > 0 AND review_at <= $1`
	const placedForGood = ` AND (best_run > 0 OR puzzles AND EXISTS (SELECT 1 FROM ladders WHERE user_id = members.user_id)
		OR EXISTS (SELECT 1 FROM ratings WHERE guild_id = members.guild_id AND user_id = members.user_id)
		OR EXISTS (SELECT 1 FROM titles WHERE guild_id = members.guild_id AND user_id = members.user_id))`
	const onStreak = ` AND solved_day >= $3`
	return s.run(ctx,
		write(`UPDATE members SET review_at = 0`+due+placedForGood, instant(now)),
		write(`UPDATE members SET review_at = $2`+due+onStreak, instant(now), instant(now.Add(nameGrace)), listedSince(now)),
		write(`UPDATE members SET review_at = 0, name = '', listed = FALSE`+due, instant(now)))
}
