-- +goose Up
-- A channel has table 0, for a game against the bot, and 1 to 8 for people.
ALTER TABLE matches ADD COLUMN table_no INTEGER NOT NULL DEFAULT 0;
UPDATE matches SET table_no = 1 WHERE status = 'live' AND mode IN ('casual', 'rated');
DROP INDEX one_live_game;
CREATE UNIQUE INDEX one_game_a_table ON matches (channel_id, table_no) WHERE status = 'live' AND NOT private;
CREATE INDEX matches_contested ON matches (guild_id) WHERE status = 'live' AND table_no > 0;

-- A row goes a day after its tournament ends. Its games stay, like any others.
CREATE TABLE tournaments (
    id         BIGINT  PRIMARY KEY,
    revision   INTEGER NOT NULL,
    guild_id   BIGINT  NOT NULL,
    channel_id BIGINT  NOT NULL,
    host_id    BIGINT  NOT NULL,
    lobby_id   BIGINT  NOT NULL,
    locale     TEXT    NOT NULL,
    kind       TEXT    NOT NULL,
    clock_ms   BIGINT  NOT NULL,
    rounds     INTEGER NOT NULL,
    status     TEXT    NOT NULL,
    due_at     BIGINT  NOT NULL,
    entrants   TEXT    NOT NULL, -- these three are JSON
    played     TEXT    NOT NULL,
    closing    TEXT    NOT NULL,
    settled    BOOLEAN NOT NULL
);
CREATE UNIQUE INDEX one_tournament ON tournaments (channel_id) WHERE status IN ('open', 'running');
CREATE INDEX tournaments_unsettled ON tournaments (guild_id) WHERE NOT settled;
