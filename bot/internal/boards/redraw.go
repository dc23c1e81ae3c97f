package boards

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// Past these bounds a board waits for its next press, which heals it too.
const (
	maxWaiting = 10_000
	maxTries   = 20 // a second apart at first, doubling to a minute
	workers    = 8
)

// A job is a message to bring up to date.
type job struct {
	match            match.ID
	channel, message snowflake.ID
	locale           string
	lobby            bool // of the tournament that match names
}

type editor = func(context.Context, discord.Message) error

type attempt struct {
	failures  int
	notBefore time.Time
	edit      editor // nil for the bot's token
}

type redraws struct {
	clock   clockwork.Clock
	mu      sync.Mutex
	changed *sync.Cond
	waiting map[job]attempt
	busy    int
}

func newRedraws(clock clockwork.Clock) *redraws {
	q := &redraws{clock: clock, waiting: map[job]attempt{}}
	q.changed = sync.NewCond(&q.mu)
	return q
}

func (q *redraws) update(f func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	f()
	q.changed.Broadcast()
}

// await calls ready under the lock until it is true, or ctx ends.
func (q *redraws) await(ctx context.Context, ready func(next job, due bool) bool) {
	defer context.AfterFunc(ctx, func() { q.update(func() {}) })()
	q.mu.Lock()
	defer q.mu.Unlock()
	for ctx.Err() == nil && !ready(q.next()) {
		q.changed.Wait()
	}
}

func (q *redraws) next() (job, bool) {
	now := q.clock.Now()
	for j, a := range q.waiting {
		if !a.notBefore.After(now) {
			return j, true
		}
	}
	return job{}, false
}

// redraw uses an interaction's token only where the bot's own is of no use. With
// neither, the board waits for its next press.
func (b *Boards) redraw(m match.Match, message snowflake.ID, amend editor) {
	if !m.Detached {
		amend = nil
	} else if amend == nil {
		return
	}
	b.enqueue(job{m.ID, m.Channel, message, m.Locale, false}, amend)
}

func (b *Boards) enqueue(j job, amend editor) {
	b.queue.update(func() {
		if j.message != 0 && len(b.queue.waiting) < maxWaiting {
			b.queue.waiting[j] = attempt{edit: amend}
		}
	})
}

// Retry starts the redraws whose pause is over. No clock runs on a board that is
// waiting for one.
func (b *Boards) Retry() {
	b.queue.update(func() {
		for j, a := range b.queue.waiting {
			if !a.notBefore.IsZero() {
				b.with.Clocks.Excuse(j.match)
			}
		}
	})
}

// Flush returns once no redraw is due or under way.
func (b *Boards) Flush(ctx context.Context) {
	b.Retry()
	b.queue.await(ctx, func(_ job, due bool) bool { return !due && b.queue.busy == 0 })
}

// Run makes redraws until ctx ends.
func (b *Boards) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	q := b.queue
	for ctx.Err() == nil {
		q.await(ctx, func(j job, due bool) bool {
			if due = due && q.busy < workers; due {
				a := q.waiting[j]
				delete(q.waiting, j)
				q.busy++
				running.Go(func() { b.work(ctx, j, a) })
			}
			return due
		})
	}
}

func (b *Boards) work(ctx context.Context, j job, a attempt) {
	err := b.try(ctx, j, a.edit)
	again := discord.IsTemporary(err) || errors.Is(err, store.ErrUnavailable) || errors.Is(err, errBehind)
	if err != nil && !discord.IsGone(err) && (!again || a.failures+1 == maxTries) {
		b.with.Log.Info("a board was not redrawn; the next press will do it", "match", j.match, "error", err)
	}
	if again && !errors.Is(err, errBehind) {
		b.with.Clocks.Excuse(j.match)
		a.notBefore = b.with.Clock.Now().Add(min(time.Second<<a.failures, time.Minute))
	}
	b.queue.update(func() {
		b.queue.busy--
		if other, waits := b.queue.waiting[j]; again && (!waits || other.failures > a.failures) && a.failures+1 < maxTries {
			b.queue.waiting[j] = attempt{a.failures + 1, a.notBefore, a.edit}
		}
	})
}

var errBehind = errors.New("the match moved on meanwhile")

// try reads the match only now, since the job may have waited long.
func (b *Boards) try(ctx context.Context, j job, edit editor) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	if edit == nil {
		edit = func(ctx context.Context, m discord.Message) error {
			return b.with.Discord.Edit(ctx, j.channel, j.message, m)
		}
	}
	if j.lobby {
		return b.tryLobby(ctx, j, edit)
	}
	switch m, err := b.with.Referee.Current(ctx, j.match); {
	case errors.Is(err, store.ErrNotFound):
		return edit(ctx, view.Notice(b.with.Catalogue.For(j.locale), "board.erased"))
	case err != nil:
		return err
	case m.Board > j.message:
		return edit(ctx, view.Moved(b.with.Catalogue.For(j.locale), m))
	default:
		if err := edit(ctx, b.draw(m, "")); err != nil || b.current(ctx, m, j.message) {
			return err
		}
		return errBehind
	}
}
