// Package director runs tournaments. Each step is derived from the stored tournament and
// its stored matches, and is claimed or named there before it is taken. So neither a
// crash nor a second process can skip or repeat one.
package director

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/boards"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

// maxTries bounds a write that keeps losing the swap, as when a full lobby joins at once.
const maxTries = 2 * tournament.MaxPlayers

// Config is what a [Director] works with.
type Config struct {
	Store     *store.Store
	Referee   *referee.Referee
	Clocks    *referee.Clocks
	Boards    *boards.Boards
	Discord   *discord.Client
	Kinds     kind.Set
	Catalogue *locale.Catalogue
	Clock     clockwork.Clock
	Log       *slog.Logger
}

// A Director may be shared by goroutines.
type Director struct {
	Config
	passes *jobs.Scheduler[passJob]
	// progress holds a *[progress] by tournament, which belongs to whoever has its key in passes.
	progress sync.Map
}

// progress is what one pass over a tournament leaves in memory for the next. To lose it
// costs only an early retry.
type progress struct {
	postFailures int       // in a row
	postAfter    time.Time // when its posts have backed off for long enough
	failing      bool      // the last pass ended in an error
}

// A passJob asks for a pass over the tournament with this ID.
type passJob match.ID

func (j passJob) Slot() jobs.Slot           { return jobs.Slot{Key: int64(j)} }
func (j passJob) Replacing(passJob) passJob { return j }

// New returns a director, whose tournaments advance while [Director.Run] runs.
func New(config Config) *Director {
	return &Director{Config: config, passes: jobs.NewScheduler[passJob](config.Clock)}
}

func (d *Director) progressOf(id match.ID) *progress {
	state, _ := d.progress.LoadOrStore(id, &progress{})
	return state.(*progress)
}

// Open stores a new lobby and returns it, or else the one that its channel has.
func (d *Director) Open(ctx context.Context, t *tournament.Tournament) (_ *tournament.Tournament, opened bool, err error) {
	t.ID = d.Referee.NewID()
	t.Status = tournament.Open
	t.Opened = d.Clock.Now()
	t.Due = t.Opened.Add(tournament.LobbyLife)
	err = d.Store.SaveTournament(ctx, t)
	if !errors.Is(err, store.ErrConflict) {
		return t, true, err
	}
	t, err = d.Store.TournamentIn(ctx, t.Channel)
	return t, false, err
}

// Change applies a pure transition. It returns the tournament even if that refuses.
func (d *Director) Change(
	ctx context.Context, id match.ID, step func(*tournament.Tournament) error,
) (*tournament.Tournament, error) {
	for try := 1; ; try++ {
		t, err := d.Store.Tournament(ctx, id)
		if err != nil {
			return nil, err
		}
		if err := step(t); err != nil {
			return t, err
		}
		err = d.Store.SaveTournament(ctx, t)
		if !errors.Is(err, store.ErrConflict) || try == maxTries {
			return t, err
		}
	}
}

// Start begins the first round and announces it, since only a post proves that the bot
// can use the channel. If that is refused, the lobby stays open. It returns the
// tournament even if it refuses.
func (d *Director) Start(ctx context.Context, id match.ID, by tournament.Actor) (*tournament.Tournament, error) {
	lobby, err := d.Store.Tournament(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := lobby.CheckStart(by); err != nil {
		return lobby, err // without waiting for a pass that may be slow
	}
	release := d.passes.Hold(int64(id))
	defer release()
	defer d.Advance(id)

	live, err := d.Store.LiveIn(ctx, lobby.Channel)
	if err != nil {
		return lobby, err
	}
	t, err := d.Change(ctx, id, func(t *tournament.Tournament) error {
		now := d.Clock.Now()
		if err := t.Start(by, match.FreeTables(live), now); err != nil {
			return err
		}
		t.Begin(t.Next(), d.Referee.NewID, now)
		return nil
	})
	if err != nil {
		return t, err
	}

	// Any failure but a refusal is left to the passes that follow.
	if err := d.newPass(t).announceRound(ctx); !errors.Is(err, errRefused) {
		return t, nil
	}
	t, err = d.Change(ctx, id, func(t *tournament.Tournament) error {
		if t.Over() {
			return tournament.ErrOver
		}
		t.Reopen(lobby)
		return nil
	})
	if err != nil {
		return t, err
	}
	return t, tournament.ErrCannotPost
}

// EndInChannel ends the tournament in a channel that is gone, if it has one.
func (d *Director) EndInChannel(ctx context.Context, channel snowflake.ID) error {
	t, err := d.Store.TournamentIn(ctx, channel)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	_, err = d.Change(ctx, t.ID, func(t *tournament.Tournament) error {
		t.End(tournament.CannotPost, d.Clock.Now())
		return nil
	})
	return err
}

// Advance has a tournament take every step that is due. It returns at once: each
// tournament advances by itself, so one that waits for Discord holds up no other.
func (d *Director) Advance(id match.ID) { d.passes.Add(passJob(id)) }

// Sweep advances every tournament in a shard that has something left to do.
func (d *Director) Sweep(ctx context.Context, shard store.Shard) error {
	ids, err := d.Store.Unsettled(ctx, shard)
	for _, id := range ids {
		d.Advance(id)
	}
	return err
}

// Activity returns how many tournaments are taking steps, and whether another is about to.
func (d *Director) Activity() (running int, startable bool) { return d.passes.Activity() }

// Flush returns once no tournament is taking a step, or ctx ends.
func (d *Director) Flush(ctx context.Context) { d.passes.AwaitIdle(ctx) }

// Run makes each pass on a goroutine of its own, until ctx ends.
func (d *Director) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	for {
		job, finish, ok := d.passes.Take(ctx)
		if !ok {
			return
		}
		running.Go(func() {
			defer finish(nil)
			d.makePass(ctx, match.ID(job))
		})
	}
}

// makePass takes every step that is due. It logs only when a tournament starts to fail.
func (d *Director) makePass(ctx context.Context, id match.ID) {
	var settled bool
	err := jobs.Catch(func() (err error) {
		settled, err = d.advance(ctx, id)
		return err
	})

	state := d.progressOf(id)
	if err != nil && !state.failing && ctx.Err() == nil {
		d.Log.Error("a tournament is held up, and will keep trying", "tournament", id, "error", err)
	}
	state.failing = err != nil
	if settled {
		d.progress.Delete(id)
	}
}

func (d *Director) advance(ctx context.Context, id match.ID) (settled bool, err error) {
	for range maxTries {
		t, err := d.Store.Tournament(ctx, id)
		if errors.Is(err, store.ErrNotFound) {
			return true, nil
		}
		if err != nil {
			return false, err
		}
		err = d.newPass(t).advance(ctx)
		if !errors.Is(err, store.ErrConflict) {
			return err == nil && t.Settled, err
		}
	}
	return false, nil // it is busy with presses, and the next sweep will do
}
