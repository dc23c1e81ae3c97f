package store

import (
	"context"
	"time"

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

// A Sighting is somebody using the bot in a server.
type Sighting struct {
	Guild, User snowflake.ID
	Name        string
	At          time.Time
	Plays       bool // they begin a game or a puzzle, which lists them again
	Rated       bool // they ask for a rated match
}

func yesterday(now time.Time) int { return int(now.Unix()/int64(dayLength/time.Second)) - 1 }

// See keeps the name of somebody who is on one of the server's lists, or is playing
// for a place on one. It writes only if there is news.
func (s *Store) See(ctx context.Context, seen Sighting) error {
	type known struct {
		name                          string
		review                        instant
		member, listed, placed, bound bool
	}
	k, err := one(ctx, s.read, func(k *known) values { return values{&k.name, &k.review, &k.member, &k.listed, &k.placed, &k.bound} },
		`SELECT coalesce(name, ''), coalesce(review_at, 0), user_id IS NOT NULL, coalesce(listed, TRUE),
			coalesce(best_run > 0 OR solved_day >= $3, FALSE) OR EXISTS (SELECT 1 FROM ratings WHERE guild_id = $1 AND user_id = $2),
			EXISTS (SELECT 1 FROM rated_players WHERE guild_id = $1 AND user_id = $2)
		FROM (SELECT 1) AS anybody LEFT JOIN members ON guild_id = $1 AND user_id = $2`, seen.Guild, seen.User, yesterday(seen.At))
	wanted, news := k.listed && (k.placed || k.bound || k.name != ""), k.name != seen.Name
	if review := time.Time(k.review); seen.Plays {
		wanted = wanted || k.member || seen.Rated
		news = news || !k.listed || !review.IsZero() && review.Sub(seen.At) < dayLength
	}
	if err != nil || !wanted || !news {
		return err
	}
	_, err = exec(ctx, s.write, `INSERT INTO members (guild_id, user_id, puzzles, name, review_at) VALUES ($1, $2, FALSE, $3, $4)
		ON CONFLICT (guild_id, user_id) DO UPDATE SET listed = TRUE, name = $3, review_at = $4 WHERE members.listed OR $5`,
		seen.Guild, seen.User, seen.Name, instant(seen.At.Add(nameGrace)), seen.Plays)
	return err
}

// Unlist takes somebody off a server's lists, and forgets their name. It reports
// whether the server knows them at all, and otherwise stores nothing.
func (s *Store) Unlist(ctx context.Context, guild, user snowflake.ID) (bool, error) {
	n, err := exec(ctx, s.write, `INSERT INTO members (guild_id, user_id, puzzles, listed)
		SELECT guild_id, user_id, FALSE, FALSE FROM members WHERE guild_id = $1 AND user_id = $2
		UNION SELECT guild_id, user_id, FALSE, FALSE FROM ratings WHERE guild_id = $1 AND user_id = $2
		ON CONFLICT (guild_id, user_id) DO UPDATE SET listed = FALSE, name = '', review_at = 0`, guild, user)
	return n > 0, err
}

// reviewNames forgets the names that no list needs. Those people are unlisted too,
// or a puzzle solved elsewhere would bring them back with no name.
func (s *Store) reviewNames(ctx context.Context, now time.Time) error {
	const due = ` WHERE review_at > 0 AND review_at <= $1`
	return run(ctx, s.write, []statement{
		{query: `UPDATE members SET review_at = 0` + due + `
			AND (best_run > 0 OR EXISTS (SELECT 1 FROM ratings WHERE guild_id = members.guild_id AND user_id = members.user_id))`, args: values{instant(now)}},
		{query: `UPDATE members SET review_at = $2` + due + ` AND solved_day >= $3`, args: values{instant(now), instant(now.Add(nameGrace)), yesterday(now)}},
		{query: `UPDATE members SET review_at = 0, name = '', listed = FALSE` + due, args: values{instant(now)}},
	})
}
