-- +goose Up
ALTER TABLE matches ADD COLUMN familiar BOOLEAN NOT NULL DEFAULT FALSE; -- its player needs no rules
ALTER TABLE matches ADD COLUMN counts_until BIGINT NOT NULL DEFAULT 0; -- of a daily puzzle
ALTER TABLE matches ADD COLUMN difficulty INTEGER NOT NULL DEFAULT 0; -- these two, of a puzzle on the ladder
ALTER TABLE matches ADD COLUMN stake INTEGER NOT NULL DEFAULT 0;
UPDATE matches SET counts_until = (CAST(day AS BIGINT) * 24 + 30) * 3600000 WHERE mode = 'daily' AND status = 'live';

-- Each day's puzzle, from when it was first opened. Until now only its attempts held it.
CREATE TABLE daily_puzzles (
    day   INTEGER PRIMARY KEY,
    kind  TEXT    NOT NULL,
    setup TEXT    NOT NULL,
    moves TEXT    NOT NULL,
    seed  BIGINT  NOT NULL
);
INSERT INTO daily_puzzles (day, kind, setup, moves, seed)
SELECT day, kind, setup, substr(moves, 1, 2 * given), seed
FROM (SELECT day, kind, setup, moves, given, seed, row_number() OVER (PARTITION BY day ORDER BY started_at DESC, id) AS age
      FROM matches WHERE day > 0 AND setup <> '') AS attempts
WHERE age = 1;

CREATE TABLE ladders (
    user_id BIGINT  NOT NULL,
    kind    TEXT    NOT NULL,
    rating  INTEGER NOT NULL,
    played  INTEGER NOT NULL,
    course  TEXT    NOT NULL, -- the rating after each puzzle, with spaces between
    PRIMARY KEY (user_id, kind)
);

-- A run is now open only while a puzzle is being played.
ALTER TABLE runs ADD COLUMN length INTEGER NOT NULL DEFAULT 0;
UPDATE runs SET length = coalesce((SELECT CASE WHEN status = 'live' THEN round - 1 ELSE round END
                                   FROM matches WHERE id = runs.match_id), 0) WHERE open;
UPDATE runs SET open = FALSE WHERE open AND NOT EXISTS (SELECT 1 FROM matches WHERE id = runs.match_id AND status = 'live');

-- A streak survives one missed day, and none so far has used that.
DROP INDEX members_streaks;
ALTER TABLE members DROP COLUMN broken;
ALTER TABLE members ADD COLUMN alive_until INTEGER NOT NULL DEFAULT 0;
UPDATE members SET alive_until = solved_day + 2 - (SELECT count(*) FROM dailies
    WHERE user_id = members.user_id AND day = members.solved_day + 2 AND outcome = 'missed') WHERE solved_day > 0;
CREATE INDEX members_streaks ON members (guild_id, alive_until, streak DESC, user_id) WHERE listed;

ALTER TABLE settings ADD COLUMN zone TEXT NOT NULL DEFAULT ''; -- empty for UTC
CREATE TABLE preferences (
    user_id BIGINT  PRIMARY KEY,
    zone    TEXT    NOT NULL DEFAULT '', -- in which they last opened a daily puzzle
    pings   BOOLEAN NOT NULL DEFAULT TRUE -- of slow games
);

ALTER TABLE exercise_attempts ADD COLUMN slips TEXT NOT NULL DEFAULT '';
UPDATE exercise_attempts SET slips = coalesce((SELECT slips FROM matches WHERE id = exercise_attempts.match_id), '');
