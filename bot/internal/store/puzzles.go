package store

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/match"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

func attemptColumns(a *match.Attempt) columns {
	return columns{{"user_id", &a.User}, {"day", &a.Day}, {"match_id", &a.Match}, {"outcome", &a.Outcome}}
}

// Attempts returns a user's attempts, the latest first.
func (s *Store) Attempts(ctx context.Context, user snowflake.ID) ([]match.Attempt, error) {
	return rows(ctx, s.read, attemptColumns, `dailies WHERE user_id = $1 ORDER BY day DESC`, user)
}

func runColumns(r *match.Run) columns {
	return columns{{"user_id", &r.User}, {"match_id", &r.Match}, {"open", &r.Open}, {"best", &r.Best}}
}

// Run returns a user's latest run: zero, if they have had none.
func (s *Store) Run(ctx context.Context, user snowflake.ID) (match.Run, error) {
	found, err := rows(ctx, s.read, runColumns, `runs WHERE user_id = $1`, user)
	return append(found, match.Run{})[0], err
}

// Join records that a user does puzzles in a server.
func (s *Store) Join(ctx context.Context, guild, user snowflake.ID) error {
	_, err := exec(ctx, s.write, `INSERT INTO members (guild_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, guild, user)
	return err
}

// Solvers counts those of a server who have solved a day's puzzle, there or elsewhere.
func (s *Store) Solvers(ctx context.Context, guild snowflake.ID, day int) (int, error) {
	return one(ctx, s.read, scalar[int],
		`SELECT count(*) FROM members JOIN dailies USING (user_id) WHERE guild_id = $1 AND day = $2 AND outcome = $3`, guild, day, match.Solved)
}
