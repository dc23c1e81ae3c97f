package command

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
)

const leadersShown = 10

// lists serves /leaderboard.
type lists struct {
	kinds kind.Set
	store interface {
		Leaders(ctx context.Context, guild snowflake.ID, kind string, limit int) ([]match.Leader, error)
		Streaks(ctx context.Context, guild snowflake.ID, today, limit int) ([]match.Entry, error)
		BestRuns(ctx context.Context, guild snowflake.ID, limit int) ([]match.Entry, error)
	}
}

func listOption(p *locale.Printer) discord.Option {
	return discord.Option{Name: "of", Description: p.T("lists.of"), Type: discord.TextOption, Choices: []discord.Choice{
		{Label: p.T("lists.ratings"), Value: "rating"}, {Label: p.T("lists.streaks"), Value: "daily"}, {Label: p.T("lists.runs"), Value: "puzzle"},
	}}
}

func (h lists) show(ctx context.Context, r request) (reply discord.Reply, err error) {
	var list []match.Entry
	switch of, given := r.Options.Text("of"); {
	case r.home() == 0:
		return reply, errNeedsMember
	case !given || of == "rating":
		return h.ratings(ctx, r)
	case of == "daily":
		list, err = h.store.Streaks(ctx, r.home(), puzzle.Day(r.Received), leadersShown)
		reply = public(view.Streaks(r.public, list))
	case of == "puzzle":
		list, err = h.store.BestRuns(ctx, r.home(), leadersShown)
		reply = public(view.BestRuns(r.public, list))
	default:
		return reply, badChoice("of")
	}
	if r.Options.Has("game") {
		reply = withNote(reply, r.p.T("lists.all_games"))
	}
	return reply, err
}

func (h lists) ratings(ctx context.Context, r request) (discord.Reply, error) {
	kinds := h.kinds
	if name, given := r.Options.Text("game"); given {
		k, err := kinds.Named(name)
		if err != nil {
			return discord.Reply{}, badChoice("game")
		}
		kinds = kind.Set{k}
	}
	var leaders []match.Leader
	for _, k := range kinds {
		best, err := h.store.Leaders(ctx, r.home(), k.Name(), leadersShown)
		if err != nil {
			return discord.Reply{}, err
		}
		leaders = append(leaders, best...)
	}
	return public(view.Leaderboard(r.public, kinds, leaders, r.Received)), nil
}
