package store

import (
	"context"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
)

// pruneBatch is how many games Prune looks at, and so bounds the wait of a move behind it.
const pruneBatch = 50

// A Cursor is a match's place in the order of last changes. Zero is the start.
type Cursor struct {
	updated int64
	id      match.ID
}

func cursorFields(c *Cursor) values { return values{&c.updated, &c.id} }

const (
	finishedAfter = `ending <> '' AND (updated_at, id) > ($1, $2)`
	nextFinished  = `SELECT updated_at, id FROM matches WHERE ` + finishedAfter + ` AND updated_at < $3 ORDER BY updated_at, id LIMIT $4`
	// A game stays while its run is open, or what follows it is being played. The
	// first of a pair stays for as long as the second.
	deleteFinished = `DELETE FROM matches WHERE ` + finishedAfter + ` AND (updated_at, id) <= ($4, $5)
		AND NOT EXISTS (SELECT 1 FROM runs WHERE user_id IN (first_id, second_id) AND match_id = matches.id AND open)
		AND NOT EXISTS (SELECT 1 FROM matches later WHERE later.id = matches.next_id
			AND (later.ending = '' OR later.previous_id = matches.id AND later.updated_at >= $3))`
)

// Prune deletes one batch of the games that ended more than so many days ago; with 0
// days it keeps them all. Even 1 spares today's daily puzzle and rated matches, which
// the daily limits count.
//
// It returns where to go on from, or zero at the end. So the games that have to stay
// are passed over once, and not again in every batch.
func (s *Store) Prune(ctx context.Context, from Cursor, now time.Time, days int) (Cursor, error) {
	if days < 1 {
		return Cursor{}, nil
	}

	before := instant(now.UTC().AddDate(0, 0, -days))
	batch, err := queryAll(ctx, s.read, cursorFields, nextFinished, from.updated, from.id, before, pruneBatch)
	if err != nil || len(batch) == 0 {
		return Cursor{}, err
	}

	last := batch[len(batch)-1]
	if _, err := exec(ctx, s.write, deleteFinished, from.updated, from.id, before, last.updated, last.id); err != nil {
		return Cursor{}, err
	}
	if len(batch) < pruneBatch { // that was the last batch
		return Cursor{}, nil
	}
	return last, nil
}
