package store

import (
	"context"
	"reflect"

	"github.com/sente-bot/sente/bot/internal/match"
)

// Commit writes a change with its ledgers, and returns it as stored. It fails
// with ErrConflict, having changed nothing, if any of the matches was written
// since it was loaded, or a player would have two first attempts at one puzzle
// or two open puzzles on the ladder.
func (s *Store) Commit(ctx context.Context, change match.Change) (stored match.Change, err error) {
	stored, writes := writesOf(change)
	return stored, s.run(ctx, writes...)
}

// writesOf returns a change as it will be stored, and the statements that store it.
func writesOf(change match.Change) (stored match.Change, writes []statement) {
	for _, m := range change {
		m.Revision++
		if m.Revision == 1 {
			writes = append(writes, insert("matches", matchColumns(&m), ""))
		} else {
			writes = append(writes, swap(m))
		}
		writes = append(writes, ledgerWrites(m)...)
		stored = append(stored, m)
	}
	return stored, writes
}

// swap sets only the columns that differ, since SQLite rewrites the indexes of all that are set.
func swap(m match.Match) statement {
	was := m.Was()
	if was.Revision != m.Revision-1 { // what is stored is not known
		return update("matches", matchColumns(&m), m.ID, m.Revision-1)
	}
	before := matchColumns(&was)
	var changed columns
	for i, c := range matchColumns(&m) {
		if !reflect.DeepEqual(c.field, before[i].field) {
			changed = append(changed, c)
		}
	}
	return update("matches", changed, m.ID, was.Revision)
}

// ledgerWrites stores what follows from a match's change.
func ledgerWrites(m match.Match) (writes []statement) {
	ledger := m.Ledger()
	for _, r := range ledger.Records {
		writes = append(writes, insert("records", recordColumns(&r), `ON CONFLICT (user_id, guild_id, kind, level, assisted)
			DO UPDATE SET wins = records.wins + excluded.wins, losses = records.losses + excluded.losses`))
	}
	for _, r := range ledger.Ratings {
		writes = append(writes, insert("ratings", ratingColumns(&r), `ON CONFLICT (user_id, guild_id, kind)
			DO UPDATE SET rating = $4, deviation = $5, volatility = $6, matches = $7, updated_at = $8`))
	}
	for _, a := range ledger.Attempts { // it changes no row, and so fails, if the day has another attempt
		writes = append(writes, insert("dailies", attemptColumns(&a), `ON CONFLICT (user_id, day)
			DO UPDATE SET outcome = excluded.outcome, lives = excluded.lives WHERE dailies.match_id = excluded.match_id`))
	}
	for _, a := range ledger.ExerciseAttempts {
		begins := m.Revision == 1
		writes = append(writes, exerciseWrites(a, begins, m.Updated)...)
	}
	for _, r := range ledger.Runs {
		onConflict := `ON CONFLICT (user_id) DO UPDATE SET match_id = excluded.match_id,
			open = excluded.open, length = excluded.length,
			best = CASE WHEN runs.best > excluded.best THEN runs.best ELSE excluded.best END`
		if r.Open {
			onConflict += ` WHERE NOT runs.open`
		}
		writes = append(writes, insert("runs", runColumns(&r), onConflict))
	}
	for _, l := range ledger.Ladders {
		writes = append(writes, ladderWrite(l))
	}
	writes = append(writes, listWrites(ledger)...)
	if ping, exists := m.NewTurnPing(); exists {
		writes = append(writes, turnPingWrite(ping))
	}

	host, guest := m.Players[m.Host], m.Guest()
	if ledger.Binds {
		writes = append(writes, write(`INSERT INTO rated_players (user_id, guild_id) VALUES ($1, $3), ($2, $3)`,
			host, guest, m.Guild))
	}
	if ledger.Frees {
		writes = append(writes, write(`DELETE FROM rated_players WHERE user_id IN ($1, $2)`, host, guest))
	}
	if ledger.GuestAccepted {
		writes = append(writes, deletePing(host, guest))
	}
	return writes
}
