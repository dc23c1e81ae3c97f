package director

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/tournament"
	"github.com/sente-bot/sente/bot/internal/view"
)

// A pass takes one tournament as far as it can go now. Each of its steps may be
// taken again, by this process or another, without harm.
type pass struct {
	with Config
	t    *tournament.Tournament
	p    *locale.Printer
}

func (s *pass) now() time.Time { return s.with.Clock.Now() }

func (s *pass) save(ctx context.Context) error { return s.with.Store.SaveTournament(ctx, s.t) }

func (s *pass) advance(ctx context.Context) (err error) {
	t := s.t
	switch unseen := t.Lobby == 0 && t.Due.Sub(s.now()) <= tournament.LobbyLife-match.UnseenLife; {
	case t.Status == tournament.Open && (unseen || !s.now().Before(t.Due)):
		err = s.end(ctx, tournament.Lapsed)
	case t.Status == tournament.Running:
		err = s.run(ctx)
	}
	if errors.Is(err, errSilenced) {
		err = s.end(ctx, tournament.CannotPost)
	}
	if err == nil && t.Over() && !t.Settled {
		err = s.settle(ctx)
	}
	return err
}

func (s *pass) end(ctx context.Context, status tournament.Status) error {
	s.t.End(status, s.now())
	return s.save(ctx)
}

func (s *pass) run(ctx context.Context) error {
	t := s.t
	for {
		if t.Playing() {
			if err := s.play(ctx); err != nil || t.Playing() {
				return err
			}
		}
		next := t.Next()
		if next == nil {
			return s.end(ctx, tournament.Finished)
		}
		if round := t.Round(); round != nil {
			if err := s.announce(ctx, &round.Standings, 's', view.Standings(s.p, t)); err != nil {
				return err
			}
		}
		if s.now().Before(t.Due) {
			return nil
		}
		t.Begin(next, s.with.Referee.NewID, s.now())
		if err := s.save(ctx); err != nil {
			return err
		}
	}
}

func (s *pass) play(ctx context.Context) error {
	round := s.t.Round()
	err := s.announce(ctx, &round.Opening, 'o', view.Pairings(s.p, s.t))
	for i := 0; i < len(round.Pairings) && err == nil; i++ {
		if !round.Pairings[i].Done {
			err = s.follow(ctx, &round.Pairings[i])
		}
	}
	return err
}

// follow takes a pairing from its name to its result.
func (s *pass) follow(ctx context.Context, p *tournament.Pairing) error {
	m, err := s.with.Referee.Current(ctx, p.Match)
	if errors.Is(err, store.ErrNotFound) {
		return s.seat(ctx, p)
	}
	for i, gone := range s.t.Gone(p) {
		if gone && err == nil && m.Board != 0 {
			m, err = s.interrupt(ctx, m, match.Action{Verb: match.Leave, By: s.t.Users(p)[i]})
		}
	}
	switch {
	case err != nil:
		return err
	case m.Over():
		s.t.Score(p, m, s.now())
		return s.save(ctx)
	case m.Board == 0:
		return s.show(ctx, p, m)
	default:
		return nil
	}
}

// seat begins a pairing's match, if its players are there and free.
func (s *pass) seat(ctx context.Context, p *tournament.Pairing) error {
	t := s.t
	absent := t.Gone(p)
	if absent == [2]bool{} {
		k, err := s.with.Kinds.Named(t.Kind)
		if err != nil {
			return errors.Join(err, s.end(ctx, tournament.Cancelled))
		}
		out, err := s.with.Referee.Begin(ctx, t.Terms(p, k.RatedPlan()))
		if s.with.Boards.Changed(out.Changed, 0); err == nil {
			return s.show(ctx, p, out.Match)
		}
		if _, refused := errors.AsType[match.Refusal](err); !refused {
			return err
		}
		for i, user := range t.Users(p) {
			if s.now().Sub(t.Round().Started) >= tournament.Patience {
				if absent[i], err = s.with.Store.OnTheClock(ctx, user, p.Match); err != nil {
					return err
				}
			}
		}
	}
	if absent == [2]bool{} {
		return nil
	}
	t.Forfeit(p, absent, s.now())
	return s.save(ctx)
}

// interrupt applies an action to each game of a match that is not over.
func (s *pass) interrupt(ctx context.Context, m match.Match, a match.Action) (match.Match, error) {
	for !m.Over() {
		a.At = s.now()
		out, err := s.with.Referee.Apply(ctx, m.ID, a)
		if s.with.Boards.Changed(out.Changed, 0); err == nil || errors.Is(err, match.ErrOver) {
			m, err = s.with.Referee.Current(ctx, m.ID)
		}
		if err != nil {
			return m, err
		}
	}
	return m, nil
}

// settle stops whatever games are left, and has the last word.
func (s *pass) settle(ctx context.Context) error {
	t := s.t
	if round := t.Round(); round != nil {
		for _, p := range round.Pairings {
			m, err := s.with.Referee.Current(ctx, p.Match)
			if err == nil {
				_, err = s.interrupt(ctx, m, match.Action{Verb: match.Stop})
			}
			if err != nil && !errors.Is(err, store.ErrNotFound) {
				return err
			}
		}
		if t.Status != tournament.CannotPost {
			if err := s.announce(ctx, &t.Closing, 'z', view.Closing(s.p, t)); err != nil && !errors.Is(err, errSilenced) {
				return err
			}
		}
	}
	t.Settled = true
	defer s.with.Boards.RedrawLobby(t)
	return s.save(ctx)
}

var errSilenced = errors.New("the bot cannot post in the channel")

// post sends a message under a stored claim. While Discord remembers the claim's
// nonce, trying again is safe. After that, send is told that the message may be there.
func (s *pass) post(ctx context.Context, claim *tournament.Post, name string, send func(nonce string, again bool) error) error {
	if age := s.now().Sub(claim.Claimed); age >= discord.NonceLife {
		claim.Again, claim.Claimed = !claim.Claimed.IsZero(), s.now()
		if err := s.save(ctx); err != nil {
			return err
		}
	}
	err := send(strconv.FormatInt(int64(s.t.ID), 36)+name+strconv.FormatInt(claim.Claimed.Unix(), 36), claim.Again)
	if err != nil && !discord.IsTemporary(err) && ctx.Err() == nil {
		s.with.Log.Info("a tournament ends, as its posts are refused", "tournament", s.t.ID, "error", err)
		return errSilenced
	}
	return err
}

// announce skips a message rather than risk sending it twice.
func (s *pass) announce(ctx context.Context, claim *tournament.Post, what byte, m discord.Message) error {
	if claim.Done {
		return nil
	}
	err := s.post(ctx, claim, fmt.Sprintf("%x%c", len(s.t.Played), what), func(nonce string, again bool) error {
		if again {
			return nil
		}
		return s.with.Boards.Announce(ctx, s.t.Channel, nonce, m)
	})
	if claim.Done = err == nil; err != nil {
		return err
	}
	return s.save(ctx)
}

// show posts a board for as long as it takes, since nobody can play without one,
// but never risks a second ping.
func (s *pass) show(ctx context.Context, p *tournament.Pairing, m match.Match) error {
	return s.post(ctx, &p.Board, fmt.Sprintf("%x%x", len(s.t.Played), p.Players[0]), func(nonce string, again bool) error {
		return s.with.Boards.Introduce(ctx, m, nonce, !again)
	})
}
