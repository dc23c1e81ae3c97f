package store

import (
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// Commit applies a change with its records and ratings, and returns its last
// match as stored. It fails with ErrConflict, having changed nothing, if any of
// the matches was written since it was loaded, if a channel would hold two
// games, or if a player would be in two rated matches or have two first
// attempts at one puzzle.
func (s *Store) Commit(ctx context.Context, c match.Change) (match.Match, error) {
	m, err := s.commit(ctx, c)
	if ctx.Err() == nil && !errors.Is(err, ErrConflict) {
		s.writeFailed.Store(errors.Is(err, ErrUnavailable))
	}
	return m, err
}

func (s *Store) commit(ctx context.Context, c match.Change) (match.Match, error) {
	c.Matches = slices.Clone(c.Matches)
	last := &c.Matches[len(c.Matches)-1]
	if len(c.Matches) == 1 && last.Status == match.Live && !c.Begins {
		err := saveMove(ctx, s.write, last)
		return *last, err
	}
	err := s.transact(ctx, func(ctx context.Context, tx runner) error {
		for i := range c.Matches {
			m := &c.Matches[i]
			if err := write(ctx, tx, m, slices.Contains(c.Results, m.ID)); err != nil {
				return err
			}
		}
		return nil
	})
	return *last, err
}

// saveMove writes all that can change in the middle of a game. It is most
// writes, and as one statement it needs no transaction and moves one index.
func saveMove(ctx context.Context, r runner, m *match.Match) error {
	return swap(ctx, r, m, `UPDATE matches SET revision = $2 + 1,
		version = $3, moves = $4, assisted = $5, updated_at = $6, deadline = $7, board_id = $8
		WHERE id = $1 AND revision = $2`)
}

func swap(ctx context.Context, r runner, m *match.Match, update string, more ...any) error {
	args := values{m.ID, m.Revision, m.Version, moveList(m.Moves), m.Assisted, instant(m.Updated), instant(m.Deadline), m.Board}
	n, err := exec(ctx, r, update, append(args, more...)...)
	if err == nil && n == 0 {
		return ErrConflict
	}
	m.Revision++
	return err
}

func write(ctx context.Context, tx runner, m *match.Match, decided bool) (err error) {
	var was match.Status
	if m.Revision > 0 {
		was, err = one(ctx, tx, scalar[match.Status], `SELECT status FROM matches WHERE id = $1`, m.ID)
		if err != nil && !errors.Is(err, ErrNotFound) { // if it is gone, the swap says so
			return err
		}
	}
	if decided {
		if err := count(ctx, tx, m); err != nil {
			return err
		}
	}
	if m.Revision == 0 {
		err = insert(ctx, tx, m)
	} else {
		err = swap(ctx, tx, m, `UPDATE matches SET revision = $2 + 1,
			version = $3, moves = $4, assisted = $5, updated_at = $6, deadline = $7, board_id = $8,
			setup = $9, first_id = $10, second_id = $11, status = $12, ending = $13,
			winner = $14, started_at = $15, offered_id = $16, next_id = $17,
			first_before = $18, first_after = $19, second_before = $20, second_after = $21
			WHERE id = $1 AND revision = $2`,
			m.Setup, m.Players[0], m.Players[1], m.Status, m.Ending,
			m.Winner, instant(m.Started), m.Offered, m.Next,
			m.Ratings[0].Before, m.Ratings[0].After, m.Ratings[1].Before, m.Ratings[1].After)
	}
	switch {
	case err != nil:
		return err
	case was != match.Live && m.Status == match.Live:
		return begun(ctx, tx, m)
	case was == match.Live && m.Over() && m.Mode == match.Rated:
		_, err = exec(ctx, tx, `DELETE FROM rated_players WHERE user_id IN ($1, $2)`, m.Players[0], m.Players[1])
	}
	return err
}

func insert(ctx context.Context, tx runner, m *match.Match) error {
	m.Revision = 1
	_, err := exec(ctx, tx, `INSERT INTO matches (`+matchColumns+`) VALUES (
		$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20,
		$21, $22, $23, $24, $25, $26, $27, $28, $29, $30, $31, $32, $33, $34, $35, $36, $37)`, matchFields(m)...)
	if err == nil && m.Mode == match.Daily {
		_, err = exec(ctx, tx, `INSERT INTO dailies (user_id, day, match_id, outcome) VALUES ($1, $2, $3, $4)`,
			m.Players[m.Host], m.Day, m.ID, Unfinished)
	}
	return err
}

// begun does the bookkeeping for a game that has just gone live.
func begun(ctx context.Context, tx runner, m *match.Match) error {
	if m.AgainstBot() {
		return nil
	}
	host, guest := m.Players[m.Host], m.Players[m.Host.Other()]
	// A challenge that was welcome does not hold back the next ping.
	_, err := exec(ctx, tx, `DELETE FROM pings WHERE target_id = $1 AND sender_id = $2`, guest, host)
	if err == nil && m.Mode == match.Rated {
		_, err = exec(ctx, tx, `INSERT INTO rated_players (user_id, guild_id) VALUES ($1, $3), ($2, $3)`, host, guest, m.Guild)
	}
	return err
}

// count adds a result to whatever it counts for.
func count(ctx context.Context, tx runner, m *match.Match) error {
	switch m.Mode {
	case match.Practice:
		return nil
	case match.Daily:
		outcome := Missed
		if m.Winner == m.Host {
			outcome = Solved
		}
		_, err := exec(ctx, tx, `UPDATE dailies SET outcome = $3 WHERE user_id = $1 AND day = $2`, m.Players[m.Host], m.Day, outcome)
		return err
	}
	for seat, user := range m.Players {
		if user == match.Bot {
			continue
		}
		wins := 0
		if games.Seat(seat) == m.Winner {
			wins = 1
		}
		if _, err := exec(ctx, tx, `INSERT INTO records (user_id, guild_id, kind, level, assisted, wins, losses)
			VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (user_id, guild_id, kind, level, assisted)
			DO UPDATE SET wins = records.wins + excluded.wins, losses = records.losses + excluded.losses`,
			user, m.Guild, m.Kind, m.Level, m.Assisted, wins, 1-wins); err != nil {
			return err
		}
	}
	if m.Previous == 0 {
		return nil
	}
	return rate(ctx, tx, m)
}

// rate needs no row locks: each player is in one rated match at a time, and a
// second writer of this one will lose the swap.
func rate(ctx context.Context, tx runner, m *match.Match) error {
	var before [2]match.Rating
	for seat, user := range m.Players {
		var err error
		if before[seat], err = ratingOf(ctx, tx, user, m); err != nil {
			return err
		}
	}
	for seat, r := range m.Rate(before) {
		m.Ratings[seat] = match.RatingChange{Before: before[seat].Rounded(), After: r.Rounded()}
		standing := Standing{User: m.Players[seat], Guild: m.Guild, Kind: m.Kind, Rating: r}
		if _, err := exec(ctx, tx, `INSERT INTO ratings (`+standingColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
			ON CONFLICT (user_id, guild_id, kind)
			DO UPDATE SET rating = $4, deviation = $5, volatility = $6, matches = $7, updated_at = $8`,
			standingFields(&standing)...); err != nil {
			return err
		}
	}
	return nil
}

func ratingOf(ctx context.Context, tx runner, user snowflake.ID, m *match.Match) (match.Rating, error) {
	found, err := one(ctx, tx, standingFields, selectStandings+`user_id = $1 AND guild_id = $2 AND kind = $3`, user, m.Guild, m.Kind)
	if errors.Is(err, ErrNotFound) {
		return match.NewRating(), nil
	}
	return found.Rating, err
}
