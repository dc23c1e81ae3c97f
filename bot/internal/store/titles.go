package store

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

// Titles is how many tournaments somebody has won in one server.
type Titles struct {
	Guild snowflake.ID
	Won   int
}

// Titles returns a user's titles in every server.
func (s *Store) Titles(ctx context.Context, user snowflake.ID) ([]Titles, error) {
	fields := func(t *Titles) values { return values{&t.Guild, &t.Won} }
	return queryAll(ctx, s.read, fields, `SELECT guild_id, won FROM titles WHERE user_id = $1 ORDER BY guild_id`, user)
}

// addTitle also keeps the winner's name for the list, unless one is kept already or a
// manager has unlisted them.
func addTitle(ctx context.Context, tx runner, guild snowflake.ID, winner tournament.Entrant) error {
	if winner.User == match.Erased {
		return nil
	}
	return run(ctx, tx,
		write(`INSERT INTO titles (guild_id, user_id, won) VALUES ($1, $2, 1)
			ON CONFLICT (user_id, guild_id) DO UPDATE SET won = titles.won + 1`, guild, winner.User),
		write(`INSERT INTO members (guild_id, user_id, puzzles, name) VALUES ($1, $2, FALSE, $3)
			ON CONFLICT (guild_id, user_id) DO UPDATE SET name = $3 WHERE members.listed AND members.name = ''`, guild, winner.User, winner.Name))
}
