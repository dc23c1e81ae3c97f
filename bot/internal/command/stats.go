package command

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
)

// records shows what results have counted for.
type records struct {
	kinds kind.Set
	store interface {
		Attempts(context.Context, snowflake.ID) ([]match.Attempt, error)
		Run(context.Context, snowflake.ID) (match.Run, error)
		Records(context.Context, snowflake.ID) ([]match.Record, error)
		Ratings(context.Context, snowflake.ID) ([]match.PlayerRating, error)
	}
}

func (h records) stats(ctx context.Context, r request) (discord.Reply, error) {
	profile := view.Profile{User: r.User}
	if other, given := r.Options.User("user"); given {
		profile.User = other.ID
	}
	var err error
	if profile.Attempts, err = h.store.Attempts(ctx, profile.User); err != nil {
		return discord.Reply{}, err
	}
	if profile.Run, err = h.store.Run(ctx, profile.User); err != nil {
		return discord.Reply{}, err
	}
	if profile.Records, err = h.store.Records(ctx, profile.User); err != nil {
		return discord.Reply{}, err
	}
	everywhere, err := h.store.Ratings(ctx, profile.User)
	profile.Ratings = slices.DeleteFunc(everywhere, func(s match.PlayerRating) bool { return s.Guild != r.home() })
	return public(view.Stats(r.public, h.kinds, profile, r.Received)), err
}
