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
	"github.com/sente-bot/sente/bot/internal/snowflake"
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

// Drain is [Boards.Run] for a tool. It returns once no redraw is left, or with false if ctx ends first.
func (b *Boards) Drain(ctx context.Context) bool {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	running.Go(func() { b.Run(ctx) })
	return b.redraws.AwaitEmpty(ctx)
}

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
	case m.Private:
		return b.edit(ctx, job, view.Notice(p, "board.went_private", locale.Args{"Name": view.Player(p, m.Players[m.Host])}))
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
	case job.editor == nil && discord.FateOf(err) == discord.Refused && !mayShowEarlierGame(m) && !m.IsSlow():
		// The board cannot be checked, so it is taken to show what it was last seen to. Over a
		// day, it is likelier that its thread has been closed, or the bot shut out.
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

// A subject is what a message shows.
type subject uint8

const (
	aMatch subject = iota
	aTournament
	anExercise
)

// A redraw is a message to bring up to date. It holds no content, which is read only
// when it is about to be sent, so any number of changes become one edit.
type redraw struct {
	channel, message snowflake.ID
	subject          subject
	shows            match.ID // the subject's
	locale           string
	canWait          bool           // no player needs it for their next press
	detached         bool           // the bot's own token is of no use in the channel
	editor           discord.Editor // an interaction's token, or nil for the bot's

	failures  int
	notBefore time.Time
}

func boardRedraw(m match.Match, message snowflake.ID) redraw {
	return redraw{channel: m.Channel, message: message, shows: m.ID, locale: m.Locale, detached: m.Detached}
}

// possible reports whether there is a message, and a token to edit it with.
func (r redraw) possible() bool { return r.message != 0 && (r.editor != nil || !r.detached) }

// Slot sends the redraws with the bot's token one at a time in each channel, so that each
// knows what the last left of the channel's rate limit, and a slow channel holds up only itself.
func (r redraw) Slot() jobs.Slot {
	slot := jobs.Slot{Key: int64(r.message), NotBefore: r.notBefore}
	if r.editor == nil { // one with a token mends an old position, and so goes first
		slot.Lane = int64(r.channel)
		slot.Rank++
	}
	if r.canWait {
		slot.Rank += 2
	}
	return slot
}

// Replacing keeps the token of the redraw that was waiting.
func (r redraw) Replacing(earlier redraw) redraw {
	if r.editor == nil {
		r.editor = earlier.editor
	}
	return r
}

// request asks for a redraw. If too many are waiting, the message waits for its next
// press, which mends it too.
func (b *Boards) request(job redraw) {
	if job.possible() {
		b.redraws.Add(job)
	}
}
