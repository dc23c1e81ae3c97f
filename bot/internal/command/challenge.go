package command

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/view"
)

const defaultClock = 120

// clockChoices are seconds for each move.
func clockChoices() []string { return []string{"15", "60", "120", "600"} }

func (r request) challenge(ctx context.Context, k kind.Kind) (discord.Reply, error) {
	m, note, err := r.terms(k)
	if err == nil {
		err = r.CheckRatedCap(ctx, m)
	}
	if err != nil {
		return discord.Reply{}, err
	}
	if m, err = r.Store.Commit(ctx, m.Propose(r.Clock.Now())); err != nil {
		return discord.Reply{}, err
	}
	reply := withNote(r.newBoard(m, false), note)
	if guest := m.Players[m.Host.Other()]; guest != match.Nobody {
		may, err := r.Store.ClaimPing(ctx, r.in.User, guest, r.Clock.Now())
		if may {
			reply.Ping = guest
		} else if err != nil {
			r.Log.Warn("a challenge goes out without its ping", "match", m.ID, "error", err)
		}
	}
	return reply, nil
}

// terms returns the match that a challenge's options describe, and any note
// on how they were read.
func (r request) terms(k kind.Kind) (m match.Match, note string, err error) {
	options := r.in.Options
	opponent, _ := options.User("opponent")
	seconds, given := options.Int("clock")
	if !given {
		seconds = defaultClock
	}
	m = r.newMatch(k.Name(), match.Casual)
	m.Clock = time.Duration(seconds) * time.Second
	switch {
	case opponent.ID == r.in.User:
		return m, "", errSelf
	case opponent.Bot:
		return m, "", errBot
	case r.in.Guild == 0:
		return m, "", errNeedsServer
	case !slices.Contains(clockChoices(), strconv.Itoa(seconds)):
		return m, "", badChoice("clock")
	}
	if options.Bool("rated") {
		m.Mode, m.Plan, err = match.Rated, k.RatedPlan(), r.checkRatedTerms(k, m.Clock)
	} else {
		m.Plan, note, err = k.Plan(r.p, options)
	}
	if err == nil {
		err = r.seat(&m, opponent.ID, "random")
	}
	return m, note, err
}

func (r request) checkRatedTerms(k kind.Kind, clock time.Duration) error {
	for _, o := range k.About(r.p).Options {
		if r.in.Options.Has(o.Name) {
			return withFacts{errRatedSetup, locale.Args{"Option": o.Name}}
		}
	}
	if clock > match.MaxRatedClock {
		return withFacts{errRatedClock, locale.Args{"N": locale.Int(int(match.MaxRatedClock / time.Second))}}
	}
	return nil
}

func (r request) accept(ctx context.Context) (discord.Reply, error) {
	show := func(m match.Match) discord.Reply {
		reply := r.sameBoard(m)
		reply.Then = []discord.Reply{{Place: discord.Public, Message: view.Accepted(r.Catalogue.For(m.Locale), m)}}
		return reply
	}
	return r.press(ctx, show, func(m match.Match, now time.Time) (match.Change, error) {
		deal, err := r.Deal(m)
		if err != nil {
			return match.Change{}, err
		}
		return m.Accept(r.in.User, deal, now)
	})
}

func (r request) decline(ctx context.Context) (discord.Reply, error) {
	return r.press(ctx, r.sameBoard, func(m match.Match, now time.Time) (match.Change, error) { return m.Decline(r.in.User, now) })
}
