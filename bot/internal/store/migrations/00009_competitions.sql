-- +goose Up
-- A game that is given up now has a score. Pairs that were decided without one keep their result.
ALTER TABLE matches ADD COLUMN forfeits_unscored BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE matches SET forfeits_unscored = TRUE
WHERE previous_id <> 0 AND status = 'decided' AND (ending <> 'played_out' OR previous_ending <> 'played_out');

ALTER TABLE tournaments ADD COLUMN host_name TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN removed TEXT NOT NULL DEFAULT 'null'; -- JSON: who may not join again

-- How many tournaments each player has won in each server.
CREATE TABLE titles (
    guild_id BIGINT  NOT NULL,
    user_id  BIGINT  NOT NULL,
    won      INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
);
CREATE INDEX titles_board ON titles (guild_id, won DESC, user_id);

-- The last daily post of a channel that its server's order has moved away from, in case
-- it moves back. A row goes when that day is over.
CREATE TABLE former_daily_channels (
    channel_id BIGINT  PRIMARY KEY,
    day        INTEGER NOT NULL,
    claimed_at BIGINT  NOT NULL
);
