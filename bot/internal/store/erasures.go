package store

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// ErasureKept is how long the record of an erasure is kept: longer than any automatic backup.
const ErasureKept = 35 * 24 * time.Hour

// erasuresSince is the migration that began the record.
const erasuresSince = 12

// makeErasureKey gives a database its key, by which a restore also knows that a backup is its own.
func makeErasureKey() statement {
	return write(`UPDATE installation SET erasure_key = CASE WHEN erasure_key = '' THEN $1 ELSE erasure_key END`, rand.Text())
}

const selectErasureKey = `SELECT erasure_key FROM installation`

// An erasure is all that is left of somebody who has erased their data.
type erasure struct {
	userHash string
	at       time.Time
}

func erasureColumns(e *erasure) columns {
	return columns{{"user_hash", &e.userHash}, {"erased_at", (*instant)(&e.at)}}
}

func (e erasure) write() statement {
	return insert("erasures", erasureColumns(&e), `ON CONFLICT (user_hash) DO UPDATE SET erased_at = $2`)
}

func hashUser(key string, user snowflake.ID) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(user.String()))
	return hex.EncodeToString(mac.Sum(nil))
}

func recordErasure(ctx context.Context, tx runner, user snowflake.ID, at time.Time) error {
	if err := run(ctx, tx, makeErasureKey()); err != nil {
		return err
	}
	key, err := queryOne(ctx, tx, scalar[string], selectErasureKey)
	if err != nil {
		return err
	}
	return run(ctx, tx, erasure{hashUser(key, user), at}.write())
}

// ErasedAt returns when a user last erased their data, or zero if no erasure is on record.
func (s *Store) ErasedAt(ctx context.Context, user snowflake.ID) (time.Time, error) {
	return erasedAt(ctx, s.read, user)
}

func erasedAt(ctx context.Context, r runner, user snowflake.ID) (time.Time, error) {
	key, err := queryOne(ctx, r, scalar[string], selectErasureKey)
	if err != nil || key == "" {
		return time.Time{}, err
	}
	found, err := selectRowOr(ctx, r, erasureColumns, erasure{}, `erasures WHERE user_hash = $1`, hashUser(key, user))
	return found.at, err
}

// ErasedSince reports whether a user has erased their data at or after a time. Whatever was
// open then gives them no second try.
func (s *Store) ErasedSince(ctx context.Context, user snowflake.ID, since time.Time) (bool, error) {
	return erasedSince(ctx, s.read, user, since)
}

func erasedSince(ctx context.Context, r runner, user snowflake.ID, since time.Time) (bool, error) {
	at, err := erasedAt(ctx, r, user)
	return !at.IsZero() && !at.Before(since), err
}
