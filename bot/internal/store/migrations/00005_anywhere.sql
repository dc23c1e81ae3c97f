-- +goose Up
-- The bot is no member of the match's channel, so only a press can redraw it.
ALTER TABLE matches ADD COLUMN detached BOOLEAN NOT NULL DEFAULT FALSE;

-- A server that never had the bot's user sent no event, and so was never listed.
-- Once listed, the next roster finds the bot absent, and its thirty days begin.
INSERT INTO guilds (guild_id, left_at)
SELECT DISTINCT guild_id, 0 FROM matches WHERE guild_id > 0 AND guild_id NOT IN (SELECT guild_id FROM guilds);
