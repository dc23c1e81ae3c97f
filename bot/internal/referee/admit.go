package referee

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/store"
)

// Reasons why a game between people cannot begin.
const (
	ErrChannelBusy match.Refusal = "channel_busy"
	ErrPlayerRated match.Refusal = "player_rated"
	ErrOnTheClock  match.Refusal = "on_the_clock"
	ErrRatedCap    match.Refusal = "rated_cap"
)

// admit finds a place for the game that c begins. It returns c, made private if
// it is against the bot and its channel stays busy, and the closing of any game
// that gives way. These checks give the reasons; the database's unique indexes
// settle the races.
func (r *Referee) admit(ctx context.Context, c match.Change) (admitted, replaced match.Change, err error) {
	m, now := c.Last(), r.Clock.Now()
	if err := r.checkPlayers(ctx, m); err != nil || m.Private {
		return c, replaced, err
	}
	id, err := r.Store.LiveIn(ctx, m.Channel)
	if errors.Is(err, store.ErrNotFound) {
		return c, replaced, nil
	} else if err != nil {
		return c, replaced, err
	}
	holder, err := r.Load(ctx, id)
	switch {
	case errors.Is(err, store.ErrNotFound), err == nil && (holder.Over() || holder.ID == m.ID):
		return c, replaced, store.ErrConflict // things have moved on; look again
	case err != nil:
		return c, replaced, err
	case holder.GivesWayTo(m.Players, now):
		return c, holder.Close(match.Replaced, now), nil
	case !m.AgainstBot():
		return c, replaced, ErrChannelBusy
	}
	m.Private = true
	return c.Then(match.Change{Matches: []match.Match{m}}), replaced, nil
}

func (r *Referee) checkPlayers(ctx context.Context, m match.Match) error {
	if m.AgainstBot() {
		return nil
	}
	for _, player := range m.Players {
		others, err := r.Store.Unfinished(ctx, player)
		if err != nil {
			return err
		}
		others = slices.DeleteFunc(others, func(o match.Match) bool { return o.Status != match.Live || o.AgainstBot() })
		switch {
		case slices.ContainsFunc(others, func(o match.Match) bool { return o.ID == m.ID }):
			return store.ErrConflict
		case slices.ContainsFunc(others, func(o match.Match) bool { return o.Mode == match.Rated }):
			return ErrPlayerRated
		case m.Mode == match.Rated && len(others) > 0: // they could not move there until this ends
			return ErrOnTheClock
		}
	}
	return r.CheckRatedCap(ctx, m)
}

// CheckRatedCap refuses a rated match between a pair who have had today's share.
func (r *Referee) CheckRatedCap(ctx context.Context, m match.Match) error {
	if m.Mode != match.Rated || slices.Contains(m.Players[:], match.Nobody) {
		return nil
	}
	for seat, player := range m.Players {
		played, err := r.Store.RatedSince(ctx, player, m.Players[1-seat], r.Clock.Now().Truncate(24*time.Hour))
		if err != nil {
			return err
		}
		if played >= match.MaxRatedPerDay {
			return ErrRatedCap
		}
	}
	return nil
}
