package referee

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/store"
)

// A redraw is a courtesy: the result stands without it, and the next press
// shows it. So the queue is bounded, and gives up early.
const (
	maxRedraws     = 10_000
	maxRedrawTries = 3
	redrawAgainIn  = time.Minute
	redrawWorkers  = 4
)

type redraw struct {
	notBefore time.Time
	tries     int
}

type redraws struct {
	flushing sync.Mutex
	wake     chan struct{}

	mu      sync.Mutex
	waiting map[match.ID]redraw
}

func (q *redraws) add(id match.ID, job redraw) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) < maxRedraws {
		q.waiting[id] = job
	}
}

func (q *redraws) nudge() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

func (q *redraws) takeDue(now time.Time) map[match.ID]redraw {
	q.mu.Lock()
	defer q.mu.Unlock()
	due := map[match.ID]redraw{}
	for id, job := range q.waiting {
		if !job.notBefore.After(now) {
			due[id] = job
			delete(q.waiting, id)
		}
	}
	return due
}

// Redraw has the public boards of these matches edited soon, with the bot's
// own token.
func (r *Referee) Redraw(matches ...match.Match) {
	for _, m := range matches {
		if m.Board != 0 {
			r.redraws.add(m.ID, redraw{})
			r.redraws.nudge()
		}
	}
}

func (r *Referee) redrawUntil(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-r.redraws.wake:
			r.Flush(ctx)
		}
	}
}

// Flush returns once the redraws that are due have been made.
func (r *Referee) Flush(ctx context.Context) {
	r.redraws.flushing.Lock()
	defer r.redraws.flushing.Unlock()
	var group errgroup.Group
	group.SetLimit(redrawWorkers)
	for id, job := range r.redraws.takeDue(r.Clock.Now()) {
		group.Go(func() error {
			defer r.survive()
			err := r.redraw(ctx, id)
			switch job.tries++; {
			case ctx.Err() != nil:
				r.redraws.add(id, redraw{}) // for the last flush before the bot stops
			case (discord.IsPassing(err) || errors.Is(err, store.ErrUnavailable)) && job.tries < maxRedrawTries:
				r.redraws.add(id, redraw{r.Clock.Now().Add(redrawAgainIn), job.tries})
			case err != nil && !errors.Is(err, store.ErrNotFound):
				r.Log.Info("a board was not redrawn; the next press will do it", "match", id, "error", err)
			}
			return nil
		})
	}
	_ = group.Wait()
}

// redraw reads the match only now, so that a long wait cannot put an old
// position over a newer one.
func (r *Referee) redraw(ctx context.Context, id match.ID) error {
	m, err := r.read(ctx, id)
	if err == nil {
		m, err = r.Current(ctx, m)
	}
	if err != nil || m.Board == 0 {
		return err
	}
	err = r.Discord.Edit(ctx, m.Channel, m.Board, r.Board(m, m.Locale))
	if discord.IsGone(err) {
		return r.Store.ForgetBoard(ctx, m.ID, m.Board)
	}
	return err
}
