-- +goose Up
-- One row, about the database itself.
CREATE TABLE installation (
    id             INTEGER PRIMARY KEY,
    application_id BIGINT  NOT NULL, -- whose data this is; 0 until the bot next starts
    erasure_key    TEXT    NOT NULL, -- of the hashes in erasures; made when the bot next starts
    probe          TEXT    NOT NULL  -- what the health check last wrote
);
INSERT INTO installation (id, application_id, erasure_key, probe) VALUES (1, 0, '', '');

-- All that is left of somebody who has erased their data.
CREATE TABLE erasures (
    user_hash TEXT   PRIMARY KEY,
    erased_at BIGINT NOT NULL
);
DROP TABLE erased_opponents;

ALTER TABLE tournaments ADD COLUMN opened_at BIGINT NOT NULL DEFAULT 0;
