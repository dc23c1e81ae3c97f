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

func (r request) daily(ctx context.Context) (discord.Reply, error) {
	day := puzzle.Day(r.Clock.Now())
	m, err := r.attempt(ctx, day)
	if errors.Is(err, store.ErrNotFound) {
		m, err = r.beginAttempt(ctx, day)
	}
	if errors.Is(err, store.ErrConflict) { // asked for twice at once
		m, err = r.attempt(ctx, day)
	}
	if err != nil {
		return discord.Reply{}, err
	}
	return r.newBoard(m, false), nil
}

func (r request) attempt(ctx context.Context, day int) (match.Match, error) {
	attempts, err := r.Store.Attempts(ctx, r.in.User)
	if err != nil {
		return match.Match{}, err
	}
	for _, a := range attempts {
		if a.Day == day {
			return r.Load(ctx, a.Match)
		}
	}
	return match.Match{}, store.ErrNotFound
}

// beginAttempt ties the match to no server: it can be resumed anywhere, and
// outlasts the server that it was begun in.
func (r request) beginAttempt(ctx context.Context, day int) (match.Match, error) {
	m, err := puzzle.ForDay(ctx, r.Kinds, day)
	if err != nil {
		return m, err
	}
	m.ID, m.Locale, m.Private = r.NewID(), r.p.Tag, true
	m.Players[m.Host], m.Players[m.Host.Other()] = r.in.User, match.Bot
	return r.Begin(ctx, m)
}

func (r request) share(ctx context.Context) (discord.Reply, error) {
	m, err := r.finished(ctx)
	if err != nil {
		return discord.Reply{}, err
	}
	k, err := r.Kind(m.Kind)
	if err != nil || m.Mode != match.Daily {
		return discord.Reply{}, errUnknown
	}
	plies, err := r.grade(ctx, m)
	if err != nil {
		return discord.Reply{}, err
	}
	attempts, err := r.Store.Attempts(ctx, r.in.User)
	if err != nil {
		return discord.Reply{}, err
	}
	return discord.Reply{Place: discord.Public, Message: view.Share(r.p, k, m, plies, store.Streak(attempts, m.Day))}, nil
}
