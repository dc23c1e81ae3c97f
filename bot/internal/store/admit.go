package store

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Admit is Commit for a change that begins the game m. It asks admit for the
// change, and meanwhile no other game can begin in m's channel or for its players.
func (s *Store) Admit(
	ctx context.Context, m match.Match, admit func(match.Occupancy) (match.Change, error),
) (stored match.Change, err error) {
	err = s.transact(ctx, func(ctx context.Context, tx runner) error {
		occupancy, err := s.lockOccupancy(ctx, tx, m)
		if err != nil {
			return err
		}
		change, err := admit(occupancy)
		if err != nil {
			return err
		}
		var writes []statement
		stored, writes = writesOf(change)
		return run(ctx, tx, writes...)
	})
	return stored, err
}

func (s *Store) lockOccupancy(ctx context.Context, tx runner, m match.Match) (occupancy match.Occupancy, err error) {
	if m.AgainstBot() {
		if err := s.lock(ctx, tx, m.Channel); err != nil {
			return occupancy, err
		}
		occupancy.Live, err = queryAll(ctx, tx, matchFields, s.selectMatches+heldBy, m.Channel)
		return occupancy, err
	}

	if err := s.lock(ctx, tx, m.Channel, m.Players[0], m.Players[1]); err != nil {
		return occupancy, err
	}
	const orOfPlayers = ` OR status = 'live' AND (first_id IN ($2, $3) AND first_id > 0
		OR second_id IN ($2, $3) AND second_id > 0)`
	occupancy.Live, err = queryAll(ctx, tx, matchFields, s.selectMatches+heldBy+orOfPlayers,
		m.Channel, m.Players[0], m.Players[1])
	if err != nil {
		return occupancy, err
	}
	occupancy.Rated, err = ratedToday(ctx, tx, m.Players, m.Started)
	if err != nil {
		return occupancy, err
	}
	t, err := oneTournament(ctx, tx, underWayIn, m.Channel)
	if errors.Is(err, ErrNotFound) {
		return occupancy, nil
	}
	if err != nil {
		return occupancy, err
	}
	occupancy.Entered = t.Seated()
	return occupancy, nil
}

// lock holds users and channels until a transaction ends. SQLite has one writer anyway.
func (s *Store) lock(ctx context.Context, tx runner, keys ...snowflake.ID) error {
	if !s.postgres {
		return nil
	}
	for _, key := range slices.Sorted(slices.Values(keys)) { // in one order, or two could deadlock
		if _, err := exec(ctx, tx, `SELECT pg_advisory_xact_lock($1)`, key); err != nil {
			return err
		}
	}
	return nil
}

// RatedToday returns what the limit on rated matches needs to know of two players, on the UTC day of now.
func (s *Store) RatedToday(ctx context.Context, players [2]snowflake.ID, now time.Time) (match.RatedToday, error) {
	return ratedToday(ctx, s.read, players, now)
}

func ratedToday(ctx context.Context, r runner, players [2]snowflake.ID, now time.Time) (day match.RatedToday, err error) {
	midnight := now.Truncate(dayLength)
	query := `SELECT count(*) FROM matches WHERE ` + playedBy + ` AND ` + ratedSince() + ` AND $3 IN (first_id, second_id)`
	day.Met, err = queryOne(ctx, r, scalar[int], query, players[0], instant(midnight), players[1])
	for _, player := range players {
		if err == nil && !day.Erased {
			day.Erased, err = erasedSince(ctx, r, player, midnight)
		}
	}
	return day, err
}

// ratedSince is the condition on the first games of rated matches that began at $2 or later.
func ratedSince() string {
	var modes []string
	for _, mode := range match.ModesThatCount(match.ForRating) {
		modes = append(modes, "'"+string(mode)+"'")
	}
	return `mode IN (` + strings.Join(modes, ", ") + `) AND previous_id = 0 AND ending <> 'unseen' AND started_at >= $2`
}
