package director

import (
	"context"
	"errors"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

// A stage is how far a pairing has got.
type stage uint8

const (
	waitsForPost stage = iota
	waitsForPlayer
	waitsForTable
	beingPlayed
	scored
)

// followPairing takes one of the latest round's pairings as far as it can go now.
func (p *pass) followPairing(ctx context.Context, index int) (stage, error) {
	pairing := &p.t.Round().Pairings[index]
	if pairing.Done {
		return scored, nil
	}
	m, err := p.Referee.Current(ctx, pairing.Match)
	if errors.Is(err, store.ErrNotFound) {
		return p.beginPairing(ctx, index)
	}
	if err != nil {
		return beingPlayed, err
	}
	if m.Board == 0 && !m.Over() {
		return beingPlayed, p.postBoard(ctx, index, m)
	}

	for side, gone := range p.t.Gone(pairing) {
		if gone {
			m, err = p.applyUntilOver(ctx, m, match.Action{Verb: match.Leave, By: p.t.Users(pairing)[side]})
			if err != nil {
				return beingPlayed, err
			}
		}
	}
	if !m.Over() {
		return beingPlayed, nil
	}
	p.t.Score(pairing, m, p.now())
	return scored, p.save(ctx)
}

// beginPairing begins a pairing's match, if its players are there and free, and its
// board can be posted at once.
func (p *pass) beginPairing(ctx context.Context, index int) (stage, error) {
	pairing := &p.t.Round().Pairings[index]
	if gone := p.t.Gone(pairing); gone[0] || gone[1] {
		p.t.Forfeit(pairing, gone, p.now())
		return scored, p.save(ctx)
	}
	if !p.mayPost() {
		return waitsForPost, errPostLater
	}
	k, err := p.Kinds.Named(p.t.Kind)
	if err != nil {
		return waitsForPost, errors.Join(err, p.end(ctx, tournament.Cancelled))
	}

	result, err := p.Referee.Begin(ctx, p.t.Terms(pairing, k.RatedPlan()))
	p.Boards.Changed(result.Changed)
	_, refused := errors.AsType[match.Refusal](err)
	switch {
	case err == nil:
		return beingPlayed, p.postBoard(ctx, index, result.Match)
	case errors.Is(err, match.ErrChannelBusy):
		return waitsForTable, nil
	case refused:
		return p.forfeitIfBusy(ctx, pairing)
	default:
		return waitsForPost, err
	}
}

// forfeitIfBusy ends a pairing that has waited long enough for a player who is on a
// clock elsewhere.
func (p *pass) forfeitIfBusy(ctx context.Context, pairing *tournament.Pairing) (stage, error) {
	if !p.outOfPatience(p.t.Round().Started) {
		return waitsForPlayer, nil
	}
	var absent [2]bool
	for side, user := range p.t.Users(pairing) {
		busy, err := p.Store.OnTheClock(ctx, user, pairing.Match)
		if err != nil {
			return waitsForPlayer, err
		}
		absent[side] = busy
	}
	if !absent[0] && !absent[1] { // they have just come free
		return waitsForPlayer, nil
	}
	p.t.Forfeit(pairing, absent, p.now())
	return scored, p.save(ctx)
}

// applyUntilOver applies an action to each game of a match that is not over, and returns the last.
func (p *pass) applyUntilOver(ctx context.Context, m match.Match, a match.Action) (match.Match, error) {
	var changed match.Change
	defer func() { p.Boards.Changed(changed) }() // at the end, so that both games take one edit
	for !m.Over() {
		a.At = p.now()
		result, err := p.Referee.Apply(ctx, m.ID, a)
		changed = append(changed, result.Changed...)
		if err != nil && !errors.Is(err, match.ErrOver) {
			return m, err
		}
		m, err = p.Referee.Current(ctx, m.ID)
		if err != nil {
			return m, err
		}
	}
	return m, nil
}
