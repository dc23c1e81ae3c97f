-- One dialect for SQLite and PostgreSQL. Times are Unix milliseconds, and 0
-- stands for no ID or no time. Queries repeat a partial index's condition
-- word for word, or SQLite will not use it.

-- +goose Up
CREATE TABLE matches (
    id              BIGINT  PRIMARY KEY,
    revision        INTEGER NOT NULL,
    version         INTEGER NOT NULL,
    guild_id        BIGINT  NOT NULL,
    channel_id      BIGINT  NOT NULL,
    board_id        BIGINT  NOT NULL,
    private         BOOLEAN NOT NULL,
    locale          TEXT    NOT NULL,
    kind            TEXT    NOT NULL,
    plan            TEXT    NOT NULL,
    setup           TEXT    NOT NULL,
    seed            BIGINT  NOT NULL,
    mode            TEXT    NOT NULL,
    level           TEXT    NOT NULL,
    clock_ms        BIGINT  NOT NULL,
    day             INTEGER NOT NULL,
    first_id        BIGINT  NOT NULL, -- a user, or -1 for the bot, or -2 once erased
    second_id       BIGINT  NOT NULL,
    host            INTEGER NOT NULL, -- a seat: 0 or 1
    drawn           BOOLEAN NOT NULL,
    status          TEXT    NOT NULL,
    moves           TEXT    NOT NULL, -- two hex digits each
    given           INTEGER NOT NULL,
    assisted        BOOLEAN NOT NULL,
    ending          TEXT    NOT NULL,
    winner          INTEGER NOT NULL,
    started_at      BIGINT  NOT NULL,
    updated_at      BIGINT  NOT NULL,
    deadline        BIGINT  NOT NULL,
    offered_id      BIGINT  NOT NULL,
    next_id         BIGINT  NOT NULL,
    previous_id     BIGINT  NOT NULL,
    previous_winner INTEGER NOT NULL,
    first_before    INTEGER NOT NULL, -- ratings, as the final board shows them
    first_after     INTEGER NOT NULL,
    second_before   INTEGER NOT NULL,
    second_after    INTEGER NOT NULL
);
CREATE UNIQUE INDEX one_live_game ON matches (channel_id) WHERE status = 'live' AND NOT private;
CREATE INDEX matches_due ON matches (deadline) WHERE deadline > 0;
CREATE INDEX matches_first ON matches (first_id) WHERE first_id > 0;
CREATE INDEX matches_second ON matches (second_id) WHERE second_id > 0;
CREATE INDEX matches_guild ON matches (guild_id);
CREATE INDEX matches_unplayed ON matches (id) WHERE status = 'closed' AND started_at = 0;

-- Who is in a rated match now. The key keeps anyone out of two at once.
CREATE TABLE rated_players (
    user_id  BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL
);

-- Running counts, so that a record costs the same however many games there are.
CREATE TABLE records (
    user_id  BIGINT  NOT NULL,
    guild_id BIGINT  NOT NULL,
    kind     TEXT    NOT NULL,
    level    TEXT    NOT NULL, -- empty against people
    assisted BOOLEAN NOT NULL,
    wins     INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, kind, level, assisted)
);
CREATE INDEX records_guild ON records (guild_id);

CREATE TABLE ratings (
    user_id    BIGINT           NOT NULL,
    guild_id   BIGINT           NOT NULL,
    kind       TEXT             NOT NULL,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    matches    INTEGER          NOT NULL,
    updated_at BIGINT           NOT NULL,
    PRIMARY KEY (user_id, guild_id, kind)
);
CREATE INDEX ratings_board ON ratings (guild_id, kind, rating DESC, user_id);

-- Each player's first attempt at each day's puzzle.
CREATE TABLE dailies (
    user_id  BIGINT  NOT NULL,
    day      INTEGER NOT NULL, -- since 1970-01-01, UTC
    match_id BIGINT  NOT NULL,
    outcome  TEXT    NOT NULL, -- open, solved or missed
    PRIMARY KEY (user_id, day)
);

-- What "Play it" buttons start from.
CREATE TABLE positions (
    id         BIGINT PRIMARY KEY,
    kind       TEXT   NOT NULL,
    setup      TEXT   NOT NULL,
    moves      TEXT   NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX positions_expiry ON positions (expires_at);

-- Challenges that have pinged somebody and were not accepted.
CREATE TABLE pings (
    target_id  BIGINT NOT NULL,
    sender_id  BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (target_id, sender_id)
);

CREATE TABLE guilds (
    guild_id BIGINT PRIMARY KEY,
    left_at  BIGINT NOT NULL
);
CREATE INDEX guilds_left ON guilds (left_at) WHERE left_at > 0;

-- When each of Discord's identify buckets is next free, across processes.
CREATE TABLE identify_slots (
    bucket  INTEGER PRIMARY KEY,
    free_at BIGINT  NOT NULL
);
