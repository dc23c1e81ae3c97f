-- +goose Up
-- The perfect line that an answer gave, for "Explore" to step along.
ALTER TABLE positions ADD COLUMN line TEXT NOT NULL DEFAULT '';
