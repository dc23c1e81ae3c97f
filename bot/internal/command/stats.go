package command

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

const leadersShown = 10

func (r request) stats(ctx context.Context) (discord.Reply, error) {
	profile, now := view.Profile{User: r.in.User}, r.Clock.Now()
	if other, given := r.in.Options.User("user"); given {
		profile.User = other.ID
	}
	attempts, err := r.Store.Attempts(ctx, profile.User)
	if err != nil {
		return discord.Reply{}, err
	}
	profile.Streak = store.Streak(attempts, puzzle.Day(now))
	if profile.Records, err = r.Store.Records(ctx, profile.User); err != nil {
		return discord.Reply{}, err
	}
	everywhere, err := r.Store.Standings(ctx, profile.User)
	profile.Standings = slices.DeleteFunc(everywhere, func(s store.Standing) bool { return s.Guild != r.in.Guild })
	return discord.Reply{Place: discord.Public, Message: view.Stats(r.p, r.Kinds, profile, now)}, err
}

func (r request) leaderboard(ctx context.Context) (discord.Reply, error) {
	if r.in.Guild == 0 {
		return discord.Reply{}, errNeedsServer
	}
	kinds := r.Kinds
	if name, given := r.in.Options.Text("game"); given {
		k, err := r.Kind(name)
		if err != nil {
			return discord.Reply{}, badChoice("game")
		}
		kinds = []kind.Kind{k}
	}
	var leaders []store.Standing
	for _, k := range kinds {
		best, err := r.Store.Leaders(ctx, r.in.Guild, k.Name(), leadersShown)
		if err != nil {
			return discord.Reply{}, err
		}
		leaders = append(leaders, best...)
	}
	return discord.Reply{Place: discord.Public, Message: view.Leaderboard(r.p, kinds, leaders, r.Clock.Now())}, nil
}
