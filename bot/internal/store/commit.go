package store

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

// Commit writes a change with its ledgers, and returns it as stored. It fails
// with ErrConflict, having changed nothing, if any of the matches was written
// since it was loaded, or a player would have two first attempts at one puzzle
// or two open runs.
func (s *Store) Commit(ctx context.Context, c match.Change) (stored match.Change, err error) {
	stored, writes := plan(c)
	if len(writes) == 1 { // most moves
		err = run(ctx, s.write, writes)
	} else {
		err = s.transact(ctx, func(ctx context.Context, tx runner) error { return run(ctx, tx, writes) })
	}
	return stored, s.noteWrite(ctx, err)
}

// Admit is Commit for a change that begins the game m. It asks admit for the
// change, and meanwhile no other game can begin in m's channel or for its players.
func (s *Store) Admit(ctx context.Context, m match.Match, admit func(match.Occupancy) (match.Change, error)) (stored match.Change, err error) {
	err = s.transact(ctx, func(ctx context.Context, tx runner) error {
		company, err := s.lockOccupancy(ctx, tx, m)
		if err != nil {
			return err
		}
		c, err := admit(company)
		if err != nil {
			return err
		}
		var writes []statement
		stored, writes = plan(c)
		return run(ctx, tx, writes)
	})
	return stored, s.noteWrite(ctx, err)
}

func (s *Store) lockOccupancy(ctx context.Context, tx runner, m match.Match) (c match.Occupancy, err error) {
	keys, where, args := []snowflake.ID{m.Channel}, heldBy, values{m.Channel}
	if !m.AgainstBot() {
		keys, args = append(keys, m.Players[:]...), append(args, m.Players[0], m.Players[1])
		where += ` OR status = 'live' AND (first_id IN ($2, $3) AND first_id > 0 OR second_id IN ($2, $3) AND second_id > 0)`
	}
	err = s.lock(ctx, tx, keys...)
	if err == nil {
		c.Live, err = all(ctx, tx, matchFields, s.selectMatches+where, args...)
	}
	if err == nil && !m.AgainstBot() {
		c.Met, err = met(ctx, tx, m.Players, m.Started)
	}
	if err == nil && !m.AgainstBot() {
		var t *tournament.Tournament
		if t, err = oneTournament(ctx, tx, underWayIn, m.Channel); err == nil {
			c.Entered = t.Seated()
		} else if errors.Is(err, ErrNotFound) {
			err = nil
		}
	}
	return c, err
}

// lock holds users and channels until a transaction ends. SQLite has one writer anyway.
func (s *Store) lock(ctx context.Context, tx runner, keys ...snowflake.ID) (err error) {
	for _, key := range slices.Sorted(slices.Values(keys)) {
		if s.postgres && err == nil {
			_, err = exec(ctx, tx, `SELECT pg_advisory_xact_lock($1)`, key)
		}
	}
	return err
}

// Met counts the rated matches that two players have begun with each other on
// the UTC day of now.
func (s *Store) Met(ctx context.Context, players [2]snowflake.ID, now time.Time) (int, error) {
	return met(ctx, s.read, players, now)
}

func met(ctx context.Context, r runner, players [2]snowflake.ID, now time.Time) (most int, err error) {
	for seat := 0; seat < 2 && err == nil; seat++ { // either may have been erased since
		var n int
		n, err = one(ctx, r, scalar[int], `SELECT count(*) FROM matches WHERE `+playedBy+` AND `+ratedSince+`
			AND ($3 IN (first_id, second_id) OR id IN (SELECT match_id FROM erased_opponents WHERE mark = $4))`,
			players[seat], instant(now.Truncate(24*time.Hour)), players[1-seat], mark(players[1-seat]))
		most = max(most, n)
	}
	return most, err
}

func (s *Store) noteWrite(ctx context.Context, err error) error {
	if failed := errors.Is(err, ErrUnavailable); ctx.Err() == nil && (failed || err == nil) {
		s.writeFailed.Store(failed)
	}
	return err
}

type statement struct {
	query string
	args  values
	swap  bool // it must change a row
}

func run(ctx context.Context, r runner, writes []statement) error {
	for _, w := range writes {
		if n, err := exec(ctx, r, w.query, w.args...); err != nil {
			return err
		} else if w.swap && n == 0 {
			return ErrConflict
		}
	}
	return nil
}

func plan(c match.Change) (stored match.Change, writes []statement) {
	for _, m := range c {
		m.Revision++
		save := insert("matches", matchColumns(&m), "")
		if m.Revision > 1 {
			save = swap(m)
		}
		stored, writes = append(stored, m), append(append(writes, save), entries(m)...)
	}
	return stored, writes
}

// swap sets the columns that differ, since SQLite rewrites the indexes of all
// that are set.
func swap(m match.Match) statement {
	was := m.Was()
	before, changed := matchColumns(&was), columns{}
	for i, c := range matchColumns(&m) {
		if was.Revision != m.Revision-1 || !reflect.DeepEqual(c.field, before[i].field) {
			changed = append(changed, c)
		}
	}
	return update("matches", changed, m.ID, m.Revision-1)
}

func update(table string, row columns, id match.ID, revision int) statement {
	sets := make([]string, len(row))
	for i, c := range row {
		sets[i] = c.name + " = $" + strconv.Itoa(i+3)
	}
	return statement{`UPDATE ` + table + ` SET ` + strings.Join(sets, ", ") + ` WHERE id = $1 AND revision = $2`, append(values{id, revision}, row.fields()...), true}
}

func insert(table string, row columns, onConflict string) statement {
	places := make([]string, len(row))
	for i := range row {
		places[i] = "$" + strconv.Itoa(i+1)
	}
	return statement{`INSERT INTO ` + table + ` (` + row.names() + `) VALUES (` + strings.Join(places, ", ") + `) ` + onConflict, row.fields(), true}
}

// entries writes a match's ledger.
func entries(m match.Match) (writes []statement) {
	l, host, guest := m.Ledger(), m.Players[m.Host], m.Players[m.Host.Other()]
	for _, r := range l.Records {
		writes = append(writes, insert("records", recordColumns(&r), `ON CONFLICT (user_id, guild_id, kind, level, assisted)
			DO UPDATE SET wins = records.wins + excluded.wins, losses = records.losses + excluded.losses`))
	}
	for _, r := range l.Ratings {
		writes = append(writes, insert("ratings", ratingColumns(&r), `ON CONFLICT (user_id, guild_id, kind)
			DO UPDATE SET rating = $4, deviation = $5, volatility = $6, matches = $7, updated_at = $8`))
	}
	for _, a := range l.Attempts {
		writes = append(writes, insert("dailies", attemptColumns(&a), `ON CONFLICT (user_id, day)
			DO UPDATE SET outcome = excluded.outcome WHERE dailies.match_id = excluded.match_id`))
	}
	for _, r := range l.Runs {
		var onlyIf string
		if m.Round == 1 && m.Status == match.Live {
			onlyIf = ` WHERE NOT runs.open`
		}
		writes = append(writes, insert("runs", runColumns(&r), `ON CONFLICT (user_id) DO UPDATE SET match_id = excluded.match_id,
			open = excluded.open, best = CASE WHEN runs.best > excluded.best THEN runs.best ELSE excluded.best END`+onlyIf))
	}
	writes = append(writes, listings(l)...)
	when := func(holds bool, query string, args ...any) {
		if holds {
			writes = append(writes, statement{query: query, args: args})
		}
	}
	when(l.Binds, `INSERT INTO rated_players (user_id, guild_id) VALUES ($1, $3), ($2, $3)`, host, guest, m.Guild)
	when(l.Frees, `DELETE FROM rated_players WHERE user_id IN ($1, $2)`, host, guest)
	when(l.Welcome, `DELETE FROM pings WHERE target_id = $1 AND sender_id = $2`, guest, host)
	return writes
}
