package store

import (
	"context"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

// tournamentKept is how long a tournament's row outlasts it.
const tournamentKept = 24 * time.Hour

func tournamentColumns(t *tournament.Tournament) columns {
	return columns{
		{"id", &t.ID}, {"revision", &t.Revision}, {"guild_id", &t.Guild}, {"channel_id", &t.Channel},
		{"host_id", &t.Host}, {"host_name", &t.HostName}, {"lobby_id", &t.Lobby},
		{"locale", &t.Locale}, {"kind", &t.Kind}, {"clock_ms", (*millis)(&t.Clock)}, {"rounds", &t.Rounds},
		{"status", &t.Status}, {"opened_at", (*instant)(&t.Opened)},
		{"due_at", (*instant)(&t.Due)}, {"settled", &t.Settled},
		{"entrants", asJSON(&t.Entrants)}, {"removed", asJSON(&t.Removed)},
		{"played", asJSON(&t.Played)}, {"closing", asJSON(&t.Closing)},
	}
}

func oneTournament(ctx context.Context, r runner, where string, args ...any) (*tournament.Tournament, error) {
	t, err := selectRow(ctx, r, tournamentColumns, `tournaments WHERE `+where, args...)
	if err != nil {
		return nil, err
	}
	return &t, nil
}

// Tournament returns a tournament, or ErrNotFound.
func (s *Store) Tournament(ctx context.Context, id match.ID) (*tournament.Tournament, error) {
	return oneTournament(ctx, s.read, `id = $1`, id)
}

// TournamentIn returns a channel's tournament that is not over, or ErrNotFound.
func (s *Store) TournamentIn(ctx context.Context, channel snowflake.ID) (*tournament.Tournament, error) {
	return oneTournament(ctx, s.read, underWayIn, channel)
}

const underWayIn = `channel_id = $1 AND status IN ('open', 'running')`

// Unsettled returns a shard's tournaments that have something left to do.
func (s *Store) Unsettled(ctx context.Context, shard Shard) ([]match.ID, error) {
	return queryAll(ctx, s.read, scalar[match.ID],
		`SELECT id FROM tournaments WHERE NOT settled AND `+inShard, shard.ID, shard.Count)
}

// SaveTournament stores t, and advances its revision. It fails with ErrConflict if
// t was written since it was loaded, or its channel would have two.
func (s *Store) SaveTournament(ctx context.Context, t *tournament.Tournament) error {
	return s.writeOne(ctx, func(ctx context.Context, r runner) error { return saveTournament(ctx, r, t) })
}

// EndTournament is SaveTournament for one that has just ended. Its winners get their
// titles in the same transaction, and so exactly once.
func (s *Store) EndTournament(ctx context.Context, t *tournament.Tournament) error {
	return s.transact(ctx, func(ctx context.Context, tx runner) error {
		if err := saveTournament(ctx, tx, t); err != nil {
			return err
		}
		for _, winner := range t.Winners() {
			if err := addTitle(ctx, tx, t.Guild, winner); err != nil {
				return err
			}
		}
		return nil
	})
}

func saveTournament(ctx context.Context, r runner, t *tournament.Tournament) error {
	t.Revision++
	if t.Revision == 1 {
		return run(ctx, r, insert("tournaments", tournamentColumns(t), ""))
	}
	return run(ctx, r, update("tournaments", tournamentColumns(t), t.ID, t.Revision-1))
}

// TournamentsOf returns those that name a user.
func (s *Store) TournamentsOf(ctx context.Context, user snowflake.ID) ([]tournament.Tournament, error) {
	return tournamentsOf(ctx, s.read, user)
}

// tournamentsOf scans the table, which holds only today's.
func tournamentsOf(ctx context.Context, r runner, user snowflake.ID) ([]tournament.Tournament, error) {
	// The patterns match the ID in its place in the JSON, and not a name that looks like it.
	asEntrant, asRemoved := `%"user":"`+user.String()+`"%`, `%"`+user.String()+`"%`
	return selectRows(ctx, r, tournamentColumns,
		`tournaments WHERE host_id = $1 OR entrants LIKE $2 OR removed LIKE $3 ORDER BY due_at, id`, user, asEntrant, asRemoved)
}

func eraseFromTournaments(ctx context.Context, tx runner, user snowflake.ID) error {
	found, err := tournamentsOf(ctx, tx, user)
	if err != nil {
		return err
	}
	for _, t := range found {
		t.Erase(user)
		if err := saveTournament(ctx, tx, &t); err != nil {
			return err
		}
	}
	return nil
}
