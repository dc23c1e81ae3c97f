// Package dailypost invites each server that asked for it to the daily puzzle.
package dailypost

import (
	"cmp"
	"context"
	"log/slog"
	"strconv"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// solversNamed bounds the names in an invitation.
const solversNamed = 10

// A Poster posts the daily puzzle's invitation. Goroutines may share it.
type Poster struct {
	Store interface {
		Language(context.Context, snowflake.ID) (string, error)
		Solvers(ctx context.Context, guild snowflake.ID, day int) (int, error)
		YesterdaysSolvers(ctx context.Context, guild snowflake.ID, today, limit int) ([]match.Entry, error)
		DailyPost(context.Context, snowflake.ID) (store.DailyPost, error)
		SetDailyPost(context.Context, store.DailyPost) error
		SwapDailyPost(ctx context.Context, old, p store.DailyPost) error
		DuePosts(ctx context.Context, shard store.Shard, now time.Time, limit int) ([]store.DailyPost, error)
	}
	Shards    func() []store.Shard // that are connected
	Discord   *discord.Client
	Kinds     kind.Set
	Catalogue *locale.Catalogue
	Clock     clockwork.Clock
	Log       *slog.Logger

	round sync.Mutex
}

// A PostError is Discord's failure to take a post.
type PostError struct {
	// State is why it will never work, or [store.PostOn] if it may later.
	State store.PostState
	error
}

func postError(err error) *PostError {
	switch {
	case discord.IsTemporary(err):
		return &PostError{store.PostOn, err}
	case discord.IsGone(err):
		return &PostError{store.PostGone, err}
	case discord.IsForbidden(err):
		return &PostError{store.PostBarred, err}
	default:
		return &PostError{store.PostRefused, err}
	}
}

// Schedule sets a server's daily post by p's channel, hour and locale, and returns it
// as stored. Only a post proves that the bot can use a channel, so it makes one:
// today's invitation if that is due, or else a notice, unless the channel is known
// to be open. If that fails with a [*PostError], the old order stands.
func (h *Poster) Schedule(ctx context.Context, p store.DailyPost, open bool) (store.DailyPost, error) {
	old, err := h.Store.DailyPost(ctx, p.Guild)
	if err != nil {
		return p, err
	}
	words, err := h.printer(ctx, p)
	if err != nil {
		return p, err
	}
	now := h.Clock.Now()
	today := puzzle.Day(now)
	if p.State, p.Due = store.PostOn, hourOf(p, today); old.Channel == p.Channel && old.Day == today {
		p = posted(p, today)
	}
	notice, once := view.Notice(words, "invitation.notice", view.Schedule(p.Channel, p.Hour, p.Due)), ""
	if !p.Due.After(now) {
		if notice, err = h.invitation(ctx, p, today); err != nil {
			return p, err
		}
		p, once, open = posted(p, today), nonce(p, today), false
	}
	if !open {
		if _, err := h.Discord.Post(ctx, p.Channel, once, notice); err != nil {
			return p, postError(err)
		}
	}
	return p, h.Store.SetDailyPost(ctx, p)
}

func hourOf(p store.DailyPost, day int) time.Time {
	return puzzle.Date(day).Add(time.Duration(p.Hour) * time.Hour)
}

// posted returns p once it is done with a day.
func posted(p store.DailyPost, day int) store.DailyPost {
	p.Day, p.Due, p.Claimed = day, hourOf(p, day+1), time.Time{}
	return p
}

func nonce(p store.DailyPost, day int) string {
	return "daily" + strconv.FormatInt(int64(p.Channel), 36) + "-" + strconv.Itoa(day)
}

func (h *Poster) printer(ctx context.Context, p store.DailyPost) (*locale.Printer, error) {
	language, err := h.Store.Language(ctx, p.Guild)
	return h.Catalogue.For(cmp.Or(language, p.Locale)), err
}

func (h *Poster) invitation(ctx context.Context, p store.DailyPost, day int) (m discord.Message, err error) {
	words, err := h.printer(ctx, p)
	if err != nil {
		return m, err
	}
	some, err := h.Store.YesterdaysSolvers(ctx, p.Guild, day, solversNamed)
	if err != nil {
		return m, err
	}
	solvers, err := h.Store.Solvers(ctx, p.Guild, day-1)
	return view.Invitation(words, puzzle.KindOn(h.Kinds, day), day, some, solvers), err
}
