// Package director runs tournaments. It keeps nothing in memory: each step is
// derived from the stored tournament and its stored matches, and is claimed or
// named there before it is taken. So neither a crash nor a second process can skip
// or repeat one.
package director

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"

	"github.com/jonboulle/clockwork"
	"golang.org/x/sync/errgroup"

	"github.com/sente-bot/sente/bot/internal/boards"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

const (
	// maxTries bounds a write that keeps losing the swap, as when a full lobby joins at once.
	maxTries = 2 * tournament.MaxPlayers
	workers  = 16
)

// Config is what a [Director] works with.
type Config struct {
	Store     *store.Store
	Referee   *referee.Referee
	Boards    *boards.Boards
	Kinds     kind.Set
	Catalogue *locale.Catalogue
	Clock     clockwork.Clock
	Log       *slog.Logger
}

// A Director may be shared by goroutines.
type Director struct{ with Config }

// New returns a director, whose tournaments move on whenever it is told to sweep.
func New(config Config) *Director { return &Director{config} }

// Open stores a new lobby and returns it, or else the one that its channel has.
func (d *Director) Open(ctx context.Context, t *tournament.Tournament) (_ *tournament.Tournament, opened bool, err error) {
	t.ID, t.Status, t.Due = d.with.Referee.NewID(), tournament.Open, d.with.Clock.Now().Add(tournament.LobbyLife)
	if err = d.with.Store.SaveTournament(ctx, t); !errors.Is(err, store.ErrConflict) {
		return t, true, err
	}
	t, err = d.with.Store.TournamentIn(ctx, t.Channel)
	return t, false, err
}

// Change applies a pure transition. It returns the tournament even if that refuses.
func (d *Director) Change(ctx context.Context, id match.ID, step func(*tournament.Tournament) error) (t *tournament.Tournament, err error) {
	for range maxTries {
		if t, err = d.with.Store.Tournament(ctx, id); err == nil {
			err = step(t)
		}
		if err == nil {
			err = d.with.Store.SaveTournament(ctx, t)
		}
		if !errors.Is(err, store.ErrConflict) {
			break
		}
	}
	return t, err
}

// EndInChannel ends the tournament in a channel that is gone, if it has one.
func (d *Director) EndInChannel(ctx context.Context, channel snowflake.ID) error {
	t, err := d.with.Store.TournamentIn(ctx, channel)
	if err == nil {
		_, err = d.Change(ctx, t.ID, func(t *tournament.Tournament) error {
			t.End(tournament.CannotPost, d.with.Clock.Now())
			return nil
		})
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// Sweep takes every step that is due in a shard.
func (d *Director) Sweep(ctx context.Context, shard store.Shard) error {
	ids, err := d.with.Store.Unsettled(ctx, shard)
	var group errgroup.Group
	group.SetLimit(workers)
	for _, id := range ids {
		group.Go(func() error { return d.Advance(ctx, id) })
	}
	return errors.Join(err, group.Wait())
}

// Advance takes every step that is due in one tournament. What Discord fails to
// take just now is left to the next sweep.
func (d *Director) Advance(ctx context.Context, id match.ID) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	for range maxTries {
		var t *tournament.Tournament
		if t, err = d.with.Store.Tournament(ctx, id); err == nil {
			err = (&pass{d.with, t, d.with.Catalogue.For(t.Locale)}).advance(ctx)
		}
		if !errors.Is(err, store.ErrConflict) {
			break
		}
	}
	if discord.IsTemporary(err) || errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}
