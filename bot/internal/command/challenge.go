package command

import (
	"context"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
)

// challengeFeature is /challenge, which brings two people to a game.
type challengeFeature struct{ *services }

func challengeClocks() clockChoices {
	return clockChoices{offered: []int{15, 60, 120, 600, int(match.SlowClock / time.Second)}, byDefault: 120}
}

func (f challengeFeature) commands(p *locale.Printer) []command {
	opponent := []discord.Option{userOption("opponent", p.T("option.opponent"))}
	terms := []discord.Option{
		firstOption(p, discord.Choice{Label: p.T("first.opponent"), Value: "opponent"}),
		challengeClocks().option(p, p.T("option.clock")),
		{Name: "rated", Description: p.T("option.rated"), Type: discord.BoolOption},
	}
	var eachGame []command
	for _, k := range f.Kinds {
		about := k.About(p)
		eachGame = append(eachGame, slash(k.Name(), about.Summary, f.beginsGame(f.challenge(k)),
			slices.Concat(opponent, about.Options, about.DealOptions, terms)...))
	}
	return []command{group("challenge", p.T("command.challenge"), eachGame...)}
}

func (f challengeFeature) buttons() buttons {
	return buttons{
		view.ButtonAccept:  f.relistsPlayer(f.accept),
		view.ButtonDecline: f.boardButton(match.Decline),
	}
}

func (f challengeFeature) challenge(k kind.Kind) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		m, note, err := challengeTerms(r, k)
		if err != nil {
			return discord.Reply{}, err
		}
		reply, err := f.openMatch(ctx, r, m)
		if err != nil {
			return discord.Reply{}, err
		}
		if m.IsSlow() && (m.Detached || !f.Boards.CanPost(ctx, r.Interaction)) {
			reply = withNoteInside(reply, discord.Small(r.public.T("challenge.no_pings")))
		}
		if m.Guest() != match.Nobody && f.wantsPing(ctx, m, m.Guest()) {
			reply = f.withPing(ctx, r, reply, m.Guest())
		}
		return withNote(reply, note), nil
	}
}

// wantsPing reports whether a user may be pinged about a game. In doubt, they may not.
func (f challengeFeature) wantsPing(ctx context.Context, m match.Match, user snowflake.ID) bool {
	if !m.IsSlow() {
		return true
	}
	preferences, err := f.Store.Preferences(ctx, user)
	return err == nil && preferences.Pings
}

// withPing spends the author's ping of the guest only if the challenge gets to them.
func (f challengeFeature) withPing(ctx context.Context, r request, reply discord.Reply, guest snowflake.ID) discord.Reply {
	mayPing, err := f.Store.ClaimPing(ctx, r.User, guest, r.Received)
	if err != nil {
		f.Log.Warn("a challenge goes out without its ping", "interaction", r.ID, "error", err)
	}
	if !mayPing {
		return reply
	}
	reply.Pings = []snowflake.ID{guest}
	boardSent := reply.Sent
	reply.Sent = func(ctx context.Context, receipt discord.Receipt) {
		boardSent(ctx, receipt)
		if receipt.Unseen() {
			_ = f.Store.ReturnPing(ctx, r.User, guest) // if this fails, they have it back in an hour
		}
	}
	return reply
}

// challengeTerms returns the match that the options describe, and any note on
// how they were read.
func challengeTerms(r request, k kind.Kind) (m match.Match, note string, err error) {
	opponent, _ := r.Options.User("opponent")
	rated := r.Options.Bool("rated")
	switch {
	case opponent.ID == r.User:
		return m, "", locale.Refuse("refuse.self")
	case opponent.Bot:
		return m, "", locale.Refuse("refuse.bot")
	case r.Context == discord.InBotDM:
		return m, "", locale.Refuse("refuse.needs_server")
	case rated && !r.Member:
		return m, "", errNeedsMember
	}

	m = r.terms(k.Name(), match.Casual)
	m.Clock, err = challengeClocks().chosen(r)
	if err != nil {
		return m, "", err
	}
	if m.Clock == match.SlowClock {
		m.Mode = match.Slow
	}

	var plan kind.Plan
	if rated {
		m.Mode = match.Rated
		plan, err = ratedPlan(r, k, m.Clock)
	} else {
		plan, err = k.Plan(r.p, r.Options)
	}
	if err != nil {
		return m, "", err
	}
	m.Plan = plan.Text
	m, err = r.seat(m, opponent.ID, "random")
	return m, plan.Note, err
}

// ratedPlan refuses the options that a rated match does not take.
func ratedPlan(r request, k kind.Kind, clock time.Duration) (kind.Plan, error) {
	for _, o := range k.About(r.p).Options {
		if r.asksFor(o) {
			return kind.Plan{}, locale.Refuse("refuse.rated_setup", locale.Args{"Option": o.Name})
		}
	}
	if clock > match.MaxRatedClock {
		return kind.Plan{}, locale.Refuse("refuse.rated_clock",
			locale.Args{"N": locale.Int(int(match.MaxRatedClock / time.Second))})
	}
	return kind.Plan{Text: k.RatedPlan()}, nil
}

func (f challengeFeature) accept(ctx context.Context, r request) (discord.Reply, error) {
	result, err := f.Referee.Apply(ctx, r.button.Match, r.action(match.Accept))
	reply, err := f.updateBoard(ctx, r, result, err)
	if m := result.Match; err == nil && f.wantsPing(ctx, m, m.Players[m.Host]) {
		reply.Then = []discord.Reply{public(view.Accepted(f.Catalogue.For(m.Locale), m))}
	}
	return reply, err
}
