package command

import (
	"context"
	"log/slog"
	"slices"
	"strconv"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
)

const defaultClock = 120

// clockChoices are seconds for each move.
func clockChoices() []string { return []string{"15", "60", "120", "600"} }

// challenging brings two people to a game.
type challenging struct {
	table     matchActions
	catalogue *locale.Catalogue
	pings     interface {
		ClaimPing(ctx context.Context, sender, target snowflake.ID, now time.Time) (bool, error)
		ReturnPing(ctx context.Context, sender, target snowflake.ID) error
	}
	log *slog.Logger
}

func (h challenging) propose(k kind.Kind) handler {
	return func(ctx context.Context, r request) (reply discord.Reply, err error) {
		m, note, err := challengeTerms(r, k)
		if err == nil {
			reply, err = h.table.open(ctx, r, m)
		}
		if guest := m.Players[m.Host.Other()]; err == nil && guest != match.Nobody {
			reply = h.withPing(ctx, r, reply, guest)
		}
		return withNote(reply, note), err
	}
}

// withPing spends the author's ping of the guest only if the challenge gets to them.
func (h challenging) withPing(ctx context.Context, r request, reply discord.Reply, guest snowflake.ID) discord.Reply {
	may, err := h.pings.ClaimPing(ctx, r.User, guest, r.Received)
	if err != nil {
		h.log.Warn("a challenge goes out without its ping", "interaction", r.ID, "error", err)
	}
	if sent := reply.Sent; may {
		reply.Pings, reply.Sent = []snowflake.ID{guest}, func(ctx context.Context, receipt discord.Receipt) {
			if sent(ctx, receipt); receipt.Unseen() {
				_ = h.pings.ReturnPing(ctx, r.User, guest) // or it comes back in an hour
			}
		}
	}
	return reply
}

// challengeTerms returns the match that the options describe, and any note on
// how they were read.
func challengeTerms(r request, k kind.Kind) (m match.Match, note string, err error) {
	opponent, _ := r.Options.User("opponent")
	seconds, given := r.Options.Int("clock")
	if !given {
		seconds = defaultClock
	}
	m = r.terms(k.Name(), match.Casual)
	m.Clock = time.Duration(seconds) * time.Second
	switch {
	case opponent.ID == r.User:
		err = locale.Refuse("refuse.self")
	case opponent.Bot:
		err = locale.Refuse("refuse.bot")
	case r.Context == discord.InBotDM:
		err = locale.Refuse("refuse.needs_server")
	case r.Options.Bool("rated") && !r.Member:
		err = errNeedsMember
	case !slices.Contains(clockChoices(), strconv.Itoa(seconds)):
		err = badChoice("clock")
	case r.Options.Bool("rated"):
		m.Mode, m.Plan, err = match.Rated, k.RatedPlan(), checkRatedTerms(r, k, m.Clock)
	default:
		m.Plan, note, err = k.Plan(r.p, r.Options)
	}
	if err == nil {
		m, err = r.seat(m, opponent.ID, "random")
	}
	return m, note, err
}

var errNeedsMember = locale.Refuse("refuse.needs_member")

func checkRatedTerms(r request, k kind.Kind, clock time.Duration) error {
	for _, o := range k.About(r.p).Options {
		if r.Options.Has(o.Name) {
			return locale.Refuse("refuse.rated_setup", locale.Args{"Option": o.Name})
		}
	}
	if clock > match.MaxRatedClock {
		return locale.Refuse("refuse.rated_clock", locale.Args{"N": locale.Int(int(match.MaxRatedClock / time.Second))})
	}
	return nil
}

func (h challenging) accept(ctx context.Context, r request) (discord.Reply, error) {
	out, err := h.table.referee.Apply(ctx, r.button.Match, r.action(match.Accept))
	reply, err := h.table.update(ctx, r, out, err)
	if err == nil {
		reply.Then = []discord.Reply{public(view.Accepted(h.catalogue.For(out.Match.Locale), out.Match))}
	}
	return reply, err
}
