-- +goose Up
-- A slow game has the table -1, which any number may share.
DROP INDEX one_game_a_table;
CREATE UNIQUE INDEX one_game_a_table ON matches (channel_id, table_no) WHERE status = 'live' AND NOT private AND table_no >= 0;
CREATE INDEX matches_slow ON matches (channel_id) WHERE status = 'live' AND table_no < 0;

CREATE TABLE turn_pings (
    match_id   BIGINT  PRIMARY KEY,
    guild_id   BIGINT  NOT NULL,
    channel_id BIGINT  NOT NULL,
    version    INTEGER NOT NULL,
    stage      INTEGER NOT NULL,
    due_at     BIGINT  NOT NULL,
    claimed_at BIGINT  NOT NULL,
    message_id BIGINT  NOT NULL
);
CREATE INDEX turn_pings_due ON turn_pings (due_at) WHERE due_at > 0;

-- When each shard was last served, so that slow games get back the time in which it was not.
CREATE TABLE served (
    shard     INTEGER PRIMARY KEY,
    served_at BIGINT  NOT NULL
);
