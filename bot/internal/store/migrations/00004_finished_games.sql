-- +goose Up
-- For KEEP_GAMES_DAYS. It holds no live game, so a move does not write to it.
CREATE INDEX matches_finished ON matches (updated_at, id) WHERE ending <> '';
