package command

import (
	"context"
	"errors"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// dailies serves the daily puzzle.
type dailies struct {
	coach    coaching
	progress puzzleStats
}

// open ties a new attempt to no server: it can be resumed anywhere, and outlasts
// the server that it was begun in.
func (h dailies) open(ctx context.Context, r request) (discord.Reply, error) {
	if err := h.progress.join(ctx, r); err != nil {
		return discord.Reply{}, err
	}
	day := puzzle.Day(r.Received)
	reply, err := h.resume(ctx, r, day)
	if !errors.Is(err, store.ErrNotFound) {
		return reply, err
	}
	m, err := puzzle.ForDay(ctx, h.coach.kinds, day)
	if m.Locale = r.p.Tag; err == nil {
		reply, err = h.coach.table.open(ctx, r, m.Seat(m.Host, r.User, match.Bot))
	}
	if errors.Is(err, store.ErrConflict) { // asked for twice at once
		return h.resume(ctx, r, day)
	}
	return reply, err
}

func (h dailies) resume(ctx context.Context, r request, day int) (discord.Reply, error) {
	attempts, err := h.progress.store.Attempts(ctx, r.User)
	if err != nil {
		return discord.Reply{}, err
	}
	for _, a := range attempts {
		if a.Day == day {
			m, err := h.coach.table.referee.Load(ctx, a.Match)
			if err != nil {
				return discord.Reply{}, err
			}
			return h.coach.table.post(ctx, r, m), nil
		}
	}
	return discord.Reply{}, store.ErrNotFound
}

// share spends the button, unless the post is then refused.
func (h dailies) share(ctx context.Context, r request) (discord.Reply, error) {
	t := h.coach.table
	m, err := h.coach.finished(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	plies, err := h.coach.grade(ctx, r, m)
	if err != nil {
		return discord.Reply{}, err
	}
	day, err := h.progress.daily(ctx, r, m.Day)
	if err != nil {
		return discord.Reply{}, err
	}
	out, err := t.referee.Apply(ctx, m.ID, r.action(match.Share))
	k, _ := h.coach.kinds.Named(m.Kind) // it has been replayed
	post := public(view.Share(r.public, k, m, plies, day))
	post.Sent = func(ctx context.Context, receipt discord.Receipt) {
		if receipt.Unseen() {
			_, _ = t.referee.Apply(ctx, m.ID, match.Action{Verb: match.Unshare})
		}
	}
	reply, err := t.update(ctx, r, out, err)
	if err == nil {
		reply.Then = []discord.Reply{post}
	}
	return reply, err
}
