package command

import (
	"context"
	"errors"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
)

// rematch starts the next game in a new message, so that the old one keeps its
// result and its Review.
func (r request) rematch(ctx context.Context) (discord.Reply, error) {
	var old match.Match
	show := func(m match.Match) discord.Reply {
		if m.ID == old.ID { // only an offer so far
			return r.sameBoard(m)
		}
		if !old.AgainstBot() {
			r.Redraw(old) // to take the offer off it
		}
		return r.newBoard(m, !old.Private)
	}
	reply, err := r.press(ctx, show, func(m match.Match, now time.Time) (match.Change, error) {
		old = m
		deal, err := r.Deal(m)
		if err != nil {
			return match.Change{}, err
		}
		return m.Rematch(r.in.User, r.NewID(), int64(r.NewID()), deal, now)
	})
	if !errors.Is(err, match.ErrNoRematch) || old.Next == 0 || reply.Place == discord.InPlace {
		return reply, err
	}
	// It has begun already. A private board that was lost or dismissed has no
	// other way back.
	next, failure := r.Load(ctx, old.Next)
	switch {
	case failure != nil:
		return reply, failure
	case next.Private:
		return r.newBoard(next, false), nil
	case next.Board != 0:
		return reply, withFacts{errRematched, link(next, next.Board)}
	default:
		return reply, err
	}
}
