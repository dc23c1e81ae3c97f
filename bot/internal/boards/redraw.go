package boards

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// A redraw that keeps failing is tried for about a quarter of an hour. After that its
// message waits for its next press.
const (
	maxFailures    = 20
	longestBackoff = time.Minute
)

// Run makes redraws until ctx ends.
func (b *Boards) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	for {
		job, finish, ok := b.redraws.Take(ctx)
		if !ok {
			return
		}
		if job.editor == nil {
			if opens := b.Discord.NextEdit(job.channel, job.message); opens.After(b.Clock.Now()) {
				job.notBefore = opens
				finish(&job)
				continue
			}
			_ = b.Discord.Pace(ctx) // it fails only if ctx has ended, and then so does the edit
		}
		running.Go(func() {
			err := jobs.Catch(func() error { return b.redraw(ctx, job) })
			finish(b.retryOf(job, err))
		})
	}
}

// Flush returns once no redraw is due or under way.
func (b *Boards) Flush(ctx context.Context) { b.redraws.AwaitIdle(ctx) }

// Activity returns how many redraws are under way, and whether another is about to start.
func (b *Boards) Activity() (running int, startable bool) { return b.redraws.Activity() }

// retryOf returns the next try at a redraw that ended with this error, or nil for none.
func (b *Boards) retryOf(job redraw, err error) *redraw {
	if err == nil || discord.IsGone(err) {
		return nil
	}
	job.failures++
	outdated := errors.Is(err, errOutdated)
	canChangeToken := job.editor != nil && !job.detached
	worthRetrying := outdated || canChangeToken || mayPass(err)
	switch {
	case !worthRetrying || job.failures == maxFailures:
		b.Log.Info("a message was not redrawn; the next press will do it", "match", job.shows, "error", err)
		return nil
	case outdated:
	case canChangeToken:
		job.editor = nil
	default:
		job.notBefore = b.Clock.Now().Add(jobs.Backoff(job.failures, longestBackoff))
	}
	return &job
}

// mayPass reports whether a failure may be over by the next try.
func mayPass(err error) bool {
	return errors.Is(err, store.ErrUnavailable) || discord.FateOf(err) != discord.Refused
}

// redraw reads what a message should show, and sends it.
func (b *Boards) redraw(ctx context.Context, job redraw) error {
	switch job.subject {
	case aTournament:
		return b.redrawLobby(ctx, job)
	case anExercise:
		return b.redrawExercise(ctx, job)
	default:
		return b.redrawBoard(ctx, job)
	}
}

func (b *Boards) redrawBoard(ctx context.Context, job redraw) error {
	p := b.Catalogue.For(job.locale)
	m, err := b.Referee.Current(ctx, job.shows)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return b.edit(ctx, job, view.Notice(p, "board.erased"))
	case err != nil:
		return err
	case m.Board > job.message:
		return b.edit(ctx, job, view.Moved(p, m))
	}

	err = b.edit(ctx, job, b.draw(m, ""))
	switch {
	case err == nil:
		return b.checkBoard(ctx, m, job.message)
	case discord.IsGone(err):
		// Deleting a board must not stop its clock. Its players can post it again.
		b.Clocks.StopWaitingForBoard(m.ID, m.Version)
	case job.editor == nil && discord.FateOf(err) == discord.Refused && !mayShowEarlierGame(m):
		// The board cannot be checked, so it is taken to show what it was last seen to.
		b.Clocks.StopWaitingForBoard(m.ID, referee.UnknownVersion)
	}
	return err
}

// mayShowEarlierGame reports whether m took over another game's board, and no move proves
// that it has been seen there.
func mayShowEarlierGame(m match.Match) bool { return m.Previous != 0 && len(m.Moves) == 0 }

func (b *Boards) edit(ctx context.Context, job redraw, content discord.Message) error {
	if job.editor != nil {
		return job.editor(ctx, content)
	}
	err := b.Discord.EditNow(ctx, job.channel, job.message, content)
	if discord.IsChannelGone(err) {
		if err := b.ChannelGone(ctx, job.channel); err != nil {
			return err
		}
	}
	return err
}

// retire replaces a message with a notice that links to the one that took its place.
func (b *Boards) retire(ctx context.Context, job redraw, noticeID, link string) error {
	p := b.Catalogue.For(job.locale)
	return b.edit(ctx, job, view.Notice(p, noticeID, locale.Args{"Link": link}))
}
