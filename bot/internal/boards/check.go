package boards

import (
	"context"
	"errors"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
)

// errOutdated means that a message was written, but what it shows has changed since.
var errOutdated = errors.New("it moved on meanwhile")

// afterReply follows up a reply that was to show a match in a message.
func (b *Boards) afterReply(ctx context.Context, drawn match.Match, message snowflake.ID, receipt discord.Receipt) {
	upToDate := receipt.Err == nil && b.checkBoard(ctx, drawn, message) == nil
	b.redrawAfterReply(boardRedraw(drawn, message), receipt, upToDate)
}

// redrawAfterReply draws a message again if a reply left it out of date, or if an edit
// that is on its way may land on top of the reply. It uses the reply's own token, which
// has no need to wait for the channel's rate limit.
func (b *Boards) redrawAfterReply(job redraw, receipt discord.Receipt, upToDate bool) {
	if upToDate && !b.redraws.Has(int64(job.message)) {
		return
	}
	if receipt.Err == nil || job.detached {
		job.editor = receipt.Amend
	}
	b.request(job)
}

// checkBoard is called when a message has just been made to show drawn. It tells the
// clocks, and returns nil if the message is up to date.
func (b *Boards) checkBoard(ctx context.Context, drawn match.Match, message snowflake.ID) error {
	var err error
	if message == drawn.Board {
		err = b.checkRevision(ctx, drawn)
	} else {
		err = b.adopt(ctx, drawn, message)
	}
	if errors.Is(err, errOutdated) {
		b.noteIfBehind(ctx, drawn, message)
	}
	if err == nil && drawn.Timed() {
		b.Clocks.BoardShows(drawn.ID, drawn.Version)
	}
	return err
}

func (b *Boards) checkRevision(ctx context.Context, drawn match.Match) error {
	revision, err := b.Store.Revision(ctx, drawn.ID)
	if errors.Is(err, store.ErrNotFound) || err == nil && revision != drawn.Revision {
		return errOutdated
	}
	return err
}

// adopt makes a new message the match's board, and retires the old one.
func (b *Boards) adopt(ctx context.Context, drawn match.Match, message snowflake.ID) error {
	look := match.Action{Verb: match.Look, On: match.Place{Channel: drawn.Channel, Message: message}}
	result, err := b.Referee.Apply(ctx, drawn.ID, look)
	b.ChangedOn(result.Changed, message)
	if errors.Is(err, store.ErrUnavailable) {
		return err
	}
	nothingElseChanged := err == nil && len(result.Changed) == 1 && result.Match.Revision == drawn.Revision+1
	// A game's first board starts its clock, which may move the second that it shows.
	deadlineHolds := result.Match.Deadline.Unix() == drawn.Deadline.Unix()
	if !nothingElseChanged || !deadlineHolds {
		return errOutdated
	}
	return nil
}

// noteIfBehind holds a game's clock if an old position has just landed on its board,
// perhaps on top of the right one.
func (b *Boards) noteIfBehind(ctx context.Context, drawn match.Match, message snowflake.ID) {
	current, err := b.Referee.Current(ctx, drawn.ID)
	if err != nil || !current.Timed() || current.Board != message {
		return
	}
	if current.ID == drawn.ID && current.Version == drawn.Version {
		b.Clocks.BoardShows(current.ID, current.Version)
	} else {
		b.Clocks.BoardBehind(current.ID, current.Version)
	}
}
