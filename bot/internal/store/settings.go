package store

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Language returns that of a server's public messages, or "" if it has chosen none.
func (s *Store) Language(ctx context.Context, guild snowflake.ID) (string, error) {
	return queryOneOr(ctx, s.read, scalar[string], "", `SELECT language FROM settings WHERE guild_id = $1`, guild)
}

// SetLanguage sets what Language returns.
func (s *Store) SetLanguage(ctx context.Context, guild snowflake.ID, language string) error {
	_, err := exec(ctx, s.write, `INSERT INTO settings (guild_id, language) VALUES ($1, $2)
		ON CONFLICT (guild_id) DO UPDATE SET language = $2`, guild, language)
	return err
}
