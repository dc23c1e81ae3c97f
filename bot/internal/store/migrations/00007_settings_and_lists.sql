-- +goose Up
CREATE TABLE settings (
    guild_id BIGINT PRIMARY KEY,
    language TEXT   NOT NULL -- of public messages; empty for that of whoever starts them
);

CREATE TABLE daily_posts (
    guild_id   BIGINT  PRIMARY KEY,
    channel_id BIGINT  NOT NULL,
    hour       INTEGER NOT NULL,
    locale     TEXT    NOT NULL, -- of whoever set it
    state      TEXT    NOT NULL, -- on, off, or why it stopped: gone, barred or refused
    day        INTEGER NOT NULL, -- of the last post in that channel
    due_at     BIGINT  NOT NULL,
    claimed_at BIGINT  NOT NULL  -- since when a post may have arrived unconfirmed
);
CREATE INDEX daily_posts_due ON daily_posts (due_at) WHERE state = 'on';
CREATE INDEX daily_posts_channel ON daily_posts (channel_id);

-- A member is now anybody who may be on a server's lists, with a copy of what
-- those are sorted by.
ALTER TABLE members ADD COLUMN puzzles BOOLEAN NOT NULL DEFAULT TRUE; -- has opened one here
ALTER TABLE members ADD COLUMN listed BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE members ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE members ADD COLUMN review_at BIGINT NOT NULL DEFAULT 0; -- when to ask whether the name is still needed
ALTER TABLE members ADD COLUMN solved_day INTEGER NOT NULL DEFAULT 0; -- the latest
ALTER TABLE members ADD COLUMN streak INTEGER NOT NULL DEFAULT 0; -- up to that day
ALTER TABLE members ADD COLUMN broken BOOLEAN NOT NULL DEFAULT FALSE; -- by a miss since
ALTER TABLE members ADD COLUMN best_run INTEGER NOT NULL DEFAULT 0;

UPDATE members SET
    solved_day = (SELECT coalesce(max(day), 0) FROM dailies WHERE user_id = members.user_id AND outcome = 'solved'),
    best_run = (SELECT coalesce(max(best), 0) FROM runs WHERE user_id = members.user_id);
UPDATE members SET
    streak = solved_day + 1 - (SELECT max(day) FROM dailies d WHERE user_id = members.user_id AND outcome = 'solved'
        AND NOT EXISTS (SELECT 1 FROM dailies WHERE user_id = d.user_id AND day = d.day - 1 AND outcome = 'solved')),
    broken = EXISTS (SELECT 1 FROM dailies WHERE user_id = members.user_id AND day > members.solved_day AND outcome = 'missed')
WHERE solved_day > 0;

CREATE INDEX members_streaks ON members (guild_id, solved_day, broken, streak DESC, user_id) WHERE listed;
CREATE INDEX members_runs ON members (guild_id, best_run DESC, user_id) WHERE listed;
CREATE INDEX members_review ON members (review_at) WHERE review_at > 0;

-- How many of a server's members have solved each day's puzzle.
CREATE TABLE solver_counts (
    guild_id BIGINT  NOT NULL,
    day      INTEGER NOT NULL,
    solvers  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, day)
);
INSERT INTO solver_counts (guild_id, day, solvers)
SELECT guild_id, day, count(*) FROM members JOIN dailies USING (user_id) WHERE outcome = 'solved' GROUP BY guild_id, day;
