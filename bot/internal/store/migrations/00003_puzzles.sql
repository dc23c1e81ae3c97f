-- +goose Up
ALTER TABLE matches ADD COLUMN round INTEGER NOT NULL DEFAULT 0; -- of a run, from 1
ALTER TABLE matches ADD COLUMN mixed BOOLEAN NOT NULL DEFAULT FALSE; -- the run's games take turns
ALTER TABLE matches ADD COLUMN shared BOOLEAN NOT NULL DEFAULT FALSE;
-- How the first game of a pair went. A second game that lacks them is a draw at 1–1.
ALTER TABLE matches ADD COLUMN previous_ending TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN previous_moves TEXT NOT NULL DEFAULT '';

-- Each player's latest run of puzzles, and the length of their best.
CREATE TABLE runs (
    user_id  BIGINT  PRIMARY KEY,
    match_id BIGINT  NOT NULL, -- its latest puzzle
    open     BOOLEAN NOT NULL,
    best     INTEGER NOT NULL
);

-- Who has opened a puzzle in which server. The puzzles themselves belong to none.
CREATE TABLE members (
    guild_id BIGINT NOT NULL,
    user_id  BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
CREATE INDEX members_user ON members (user_id);
