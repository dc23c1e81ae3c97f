package command

import (
	"context"
	"errors"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// dailies serves the daily puzzle.
type dailies struct {
	coach    coaching
	attempts func(ctx context.Context, user snowflake.ID) ([]match.Attempt, error)
}

// open ties a new attempt to no server: it can be resumed anywhere, and outlasts
// the server that it was begun in.
func (h dailies) open(ctx context.Context, r request) (discord.Reply, error) {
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
	attempts, err := h.attempts(ctx, r.User)
	if err != nil {
		return discord.Reply{}, err
	}
	for _, a := range attempts {
		if a.Day == day {
			m, err := h.coach.table.referee.Load(ctx, a.Match)
			return h.coach.table.post(r, m), err
		}
	}
	return discord.Reply{}, store.ErrNotFound
}

func (h dailies) share(ctx context.Context, r request) (discord.Reply, error) {
	m, err := h.coach.finished(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	if !m.Counts(match.ForStreak) {
		return discord.Reply{}, errUnknown
	}
	plies, err := h.coach.grade(ctx, r, m)
	if err != nil {
		return discord.Reply{}, err
	}
	attempts, err := h.attempts(ctx, r.User)
	k, _ := h.coach.kinds.Named(m.Kind) // it has been replayed
	return public(view.Share(r.p, k, m, plies, match.Streak(attempts, m.Day))), err
}
