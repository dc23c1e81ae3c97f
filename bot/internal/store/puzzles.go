package store

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

func attemptColumns(a *match.Attempt) columns {
	return columns{{"user_id", &a.User}, {"day", &a.Day}, {"match_id", &a.Match}, {"outcome", &a.Result}, {"lives", &a.Lives}}
}

// Attempts returns a user's attempts, the latest first.
func (s *Store) Attempts(ctx context.Context, user snowflake.ID) ([]match.Attempt, error) {
	return selectRows(ctx, s.read, attemptColumns, `dailies WHERE user_id = $1 ORDER BY day DESC`, user)
}

func runColumns(r *match.Run) columns {
	return columns{{"user_id", &r.User}, {"match_id", &r.Match}, {"open", &r.Open}, {"best", &r.Best}}
}

// Run returns a user's latest run: zero, if they have had none.
func (s *Store) Run(ctx context.Context, user snowflake.ID) (match.Run, error) {
	return selectRowOr(ctx, s.read, runColumns, match.Run{}, `runs WHERE user_id = $1`, user)
}
