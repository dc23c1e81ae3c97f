package store

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

func recordColumns(r *match.Record) columns {
	return columns{
		{"user_id", &r.User}, {"guild_id", &r.Guild}, {"kind", &r.Kind}, {"level", &r.Level},
		{"assisted", &r.Assisted}, {"wins", &r.Wins}, {"losses", &r.Losses},
	}
}

func ratingColumns(s *match.PlayerRating) columns {
	return columns{
		{"user_id", &s.User}, {"guild_id", &s.Guild}, {"kind", &s.Kind}, {"rating", &s.Value}, {"deviation", &s.Deviation},
		{"volatility", &s.Volatility}, {"matches", &s.Matches}, {"updated_at", (*instant)(&s.Updated)},
	}
}

// Records returns a user's records in every server, and in DMs.
func (s *Store) Records(ctx context.Context, user snowflake.ID) ([]match.Record, error) {
	return selectRows(ctx, s.read, recordColumns, `records WHERE user_id = $1 ORDER BY guild_id, kind, level, assisted`, user)
}

// Ratings returns a user's ratings in every server.
func (s *Store) Ratings(ctx context.Context, user snowflake.ID) ([]match.PlayerRating, error) {
	return selectRows(ctx, s.read, ratingColumns, `ratings WHERE user_id = $1 ORDER BY guild_id, kind`, user)
}

func attemptColumns(a *match.Attempt) columns {
	return columns{{"user_id", &a.User}, {"day", &a.Day}, {"match_id", &a.Match}, {"outcome", &a.Result}, {"lives", &a.Lives}}
}

// Attempts returns a user's attempts, the latest first.
func (s *Store) Attempts(ctx context.Context, user snowflake.ID) ([]match.Attempt, error) {
	return attemptsOf(ctx, s.read, user)
}

func attemptsOf(ctx context.Context, r runner, user snowflake.ID) ([]match.Attempt, error) {
	return selectRows(ctx, r, attemptColumns, `dailies WHERE user_id = $1 ORDER BY day DESC`, user)
}

func runColumns(r *match.Run) columns {
	return columns{{"user_id", &r.User}, {"match_id", &r.Match}, {"open", &r.Open}, {"length", &r.Length}, {"best", &r.Best}}
}

// Run returns a user's latest run: zero, if they have had none.
func (s *Store) Run(ctx context.Context, user snowflake.ID) (match.Run, error) {
	return selectRowOr(ctx, s.read, runColumns, match.Run{}, `runs WHERE user_id = $1`, user)
}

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
			ON CONFLICT (guild_id, user_id) DO UPDATE SET name = $3 WHERE members.listed
				AND members.name = ''`, guild, winner.User, winner.Name))
}
