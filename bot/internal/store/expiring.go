package store

import (
	"context"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// pingRest is how long a challenge that is not accepted keeps its author from
// pinging the same person again.
const pingRest = time.Hour

// SavePosition keeps a position until it has been idle for [match.IdleLife].
func (s *Store) SavePosition(ctx context.Context, id match.ID, p match.Position, now time.Time) error {
	_, err := s.exec(ctx, `INSERT INTO positions (id, kind, setup, moves, line, expires_at)
		VALUES ($1, $2, $3, $4, $5, $6)`,
		id, p.Kind, p.Setup, moveList(p.Moves), moveList(p.Line), instant(now.Add(match.IdleLife)))
	return err
}

// UsePosition returns a position and renews it, or fails with ErrNotFound.
func (s *Store) UsePosition(ctx context.Context, id match.ID, now time.Time) (match.Position, error) {
	return queryOne(ctx, s.write, func(p *match.Position) values {
		return values{&p.Kind, &p.Setup, (*moveList)(&p.Moves), (*moveList)(&p.Line)}
	},
		`UPDATE positions SET expires_at = $3 WHERE id = $1 AND expires_at > $2 RETURNING kind, setup, moves, line`,
		id, instant(now), instant(now.Add(match.IdleLife)))
}

// ClaimPing reports whether sender may ping target now, and if so records it.
// The ping of a sender since erased holds back everyone's, or deleting one's
// data would be a way to ping again.
func (s *Store) ClaimPing(ctx context.Context, sender, target snowflake.ID, now time.Time) (bool, error) {
	n, err := s.exec(ctx, `INSERT INTO pings (target_id, sender_id, expires_at)
		SELECT CAST($1 AS BIGINT), CAST($2 AS BIGINT), CAST($4 AS BIGINT)
		WHERE NOT EXISTS (SELECT 1 FROM pings WHERE target_id = $1 AND sender_id = $5 AND expires_at > $3)
		ON CONFLICT (target_id, sender_id) DO UPDATE SET expires_at = $4 WHERE pings.expires_at <= $3`,
		target, sender, instant(now), instant(now.Add(pingRest)), match.Erased)
	return n > 0, err
}

// ReturnPing takes back a ping that was claimed, but never reached its target.
func (s *Store) ReturnPing(ctx context.Context, sender, target snowflake.ID) error {
	return s.run(ctx, deletePing(sender, target))
}

// deletePing lets sender ping target again at once.
func deletePing(sender, target snowflake.ID) statement {
	return write(`DELETE FROM pings WHERE target_id = $1 AND sender_id = $2`, target, sender)
}

// ReserveIdentify books the next free moment in one of Discord's identify
// buckets, and keeps the bucket for gap after it.
func (s *Store) ReserveIdentify(ctx context.Context, bucket int, now time.Time, gap time.Duration) (time.Time, error) {
	free, err := queryOne(ctx, s.write, scalar[instant], `INSERT INTO identify_slots (bucket, free_at) VALUES ($1, $2)
		ON CONFLICT (bucket) DO UPDATE SET free_at =
			CASE WHEN identify_slots.free_at + $3 > $2 THEN identify_slots.free_at + $3 ELSE $2 END
		RETURNING free_at`, bucket, instant(now.Add(gap)), millis(gap))
	return time.Time(free).Add(-gap), err
}

// Tidy deletes what is no longer needed: whatever has expired, challenges
// that never became a game, and the data of servers that the bot has left.
func (s *Store) Tidy(ctx context.Context, now time.Time) error {
	ago := func(d time.Duration) instant { return instant(now.Add(-d)) }
	writes := []statement{
		write(`DELETE FROM positions WHERE expires_at <= $1`, instant(now)),
		write(`DELETE FROM pings WHERE expires_at <= $1`, instant(now)),
		write(`DELETE FROM erasures WHERE erased_at <= $1`, ago(ErasureKept)),
		write(`DELETE FROM matches WHERE status = 'closed' AND started_at = 0 AND updated_at <= $1`, ago(match.IdleLife)),
		write(`DELETE FROM tournaments WHERE settled AND due_at <= $1`, ago(tournamentKept)),
		// A channel that the daily post has left is remembered until its day is over in every zone, so
		// that it gets no second post.
		write(`DELETE FROM former_daily_channels WHERE day < $1`, puzzle.Day(now)-1),
	}
	writes = append(writes, deleteExercises(`closes_at <= $1`, ago(puzzle.ExerciseKeptFor))...)
	if err := s.run(ctx, writes...); err != nil {
		return err
	}
	if err := s.reviewNames(ctx, now); err != nil {
		return err
	}
	return s.purgeGuilds(ctx, now)
}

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
	nextFinished  = `SELECT updated_at, id FROM matches WHERE ` + finishedAfter +
		` AND updated_at < $3 ORDER BY updated_at, id LIMIT $4`
	// A game stays while what follows it is being played. The first of a pair stays for as long as the second.
	deleteFinished = `DELETE FROM matches WHERE ` + finishedAfter + ` AND (updated_at, id) <= ($4, $5)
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
	if _, err := s.exec(ctx, deleteFinished, from.updated, from.id, before, last.updated, last.id); err != nil {
		return Cursor{}, err
	}
	if len(batch) < pruneBatch { // that was the last batch
		return Cursor{}, nil
	}
	return last, nil
}
