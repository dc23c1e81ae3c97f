-- +goose Up
-- When a day's puzzle was first opened, in any zone. Whoever erased their data before that has had no try at it.
ALTER TABLE daily_puzzles ADD COLUMN opened_at BIGINT NOT NULL DEFAULT 0;
