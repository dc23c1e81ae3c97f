-- +goose Up
-- What is left of an erased player of a rated match until that UTC day ends, so
-- that erasing does not reset a pair's cap. One user in 4,093 has the same mark.
CREATE TABLE erased_opponents (
    match_id   BIGINT  PRIMARY KEY,
    mark       INTEGER NOT NULL,
    expires_at BIGINT  NOT NULL
);
