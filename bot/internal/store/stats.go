package store

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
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
