-- +goose Up
-- A pair is scored on points only if it is known how its first game ended. Pairs that were
-- decided when a forfeit had no score keep their result that way. The first game's own row
-- still says how it ended.
UPDATE matches SET previous_ending = '' WHERE forfeits_unscored;
ALTER TABLE matches DROP COLUMN forfeits_unscored;

-- A challenge or a rematch that would have drawn a limit deals a fresh deck.
UPDATE matches SET plan = 'fresh' WHERE kind = 'cards' AND plan = 'deal';
