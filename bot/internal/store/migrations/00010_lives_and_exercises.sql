-- +goose Up
-- A game from before lives has none, and so keeps its rules.
ALTER TABLE matches ADD COLUMN lives INTEGER NOT NULL DEFAULT 0; -- at the start
ALTER TABLE matches ADD COLUMN slips TEXT NOT NULL DEFAULT ''; -- refused moves: two hex digits for the ply, and two for the move
ALTER TABLE matches ADD COLUMN exercise_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE dailies ADD COLUMN lives INTEGER NOT NULL DEFAULT 0; -- that were left

CREATE TABLE exercises (
    id          BIGINT  PRIMARY KEY,
    guild_id    BIGINT  NOT NULL,
    channel_id  BIGINT  NOT NULL,
    post_id     BIGINT  NOT NULL,
    setter_id   BIGINT  NOT NULL, -- -2 once erased
    setter_name TEXT    NOT NULL,
    locale      TEXT    NOT NULL,
    title       TEXT    NOT NULL,
    kind        TEXT    NOT NULL,
    setup       TEXT    NOT NULL,
    moves       TEXT    NOT NULL,
    line        TEXT    NOT NULL,
    seat        INTEGER NOT NULL,
    seed        BIGINT  NOT NULL,
    closes_at   BIGINT  NOT NULL,
    withheld    BOOLEAN NOT NULL, -- its closed post leaves out the solution
    -- The post is behind while changes is above drawn. Closing by itself counts as a
    -- change once, which closing_noted records.
    changes       INTEGER NOT NULL,
    drawn         INTEGER NOT NULL DEFAULT 0,
    closing_noted BOOLEAN NOT NULL DEFAULT FALSE,
    retry_at      BIGINT  NOT NULL DEFAULT 0 -- after an edit that was refused
);
CREATE INDEX exercises_setter ON exercises (setter_id);
CREATE INDEX exercises_channel ON exercises (channel_id);
CREATE INDEX exercises_guild ON exercises (guild_id, closes_at);
CREATE INDEX exercises_closing ON exercises (closing_noted, closes_at);
CREATE INDEX exercises_behind ON exercises (id) WHERE changes > drawn AND post_id > 0;

-- Each person's first attempt at each exercise.
CREATE TABLE exercise_attempts (
    exercise_id BIGINT  NOT NULL,
    user_id     BIGINT  NOT NULL,
    match_id    BIGINT  NOT NULL,
    outcome     TEXT    NOT NULL, -- open, solved or missed
    lives       INTEGER NOT NULL,
    started_at  BIGINT  NOT NULL,
    finished_at BIGINT  NOT NULL,
    name        TEXT    NOT NULL DEFAULT '',
    PRIMARY KEY (exercise_id, user_id)
);
CREATE INDEX exercise_attempts_user ON exercise_attempts (user_id);
CREATE INDEX exercise_attempts_ranked ON exercise_attempts (exercise_id, outcome DESC, lives DESC, finished_at, user_id);
