package command

import (
	"context"
	"maps"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
)

// statsFeature is /stats.
type statsFeature struct{ *services }

func (f statsFeature) commands(p *locale.Printer) []command {
	return []command{slash("stats", p.T("command.stats"), f.stats, userOption("user", p.T("option.user")))}
}

func (statsFeature) buttons() buttons { return nil }

func (f statsFeature) stats(ctx context.Context, r request) (discord.Reply, error) {
	other, given := r.Options.User("user")
	profileOf, user := f.profile, r.User
	switch {
	case !given || other.ID == r.User:
	case !r.Member: // anybody can install Sente for themselves, and name any user by their ID
		return discord.Reply{}, locale.Refuse("stats.only_own")
	case !other.Member:
		return discord.Reply{}, locale.Refuse("stats.not_member")
	default:
		profileOf, user = f.profileHere, other.ID
	}

	profile, err := profileOf(ctx, user, r.dataGuild())
	if err != nil {
		return discord.Reply{}, err
	}
	profile.Today, err = f.today(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	stats, err := view.Stats(r.public, f.Kinds, profile, r.Received)
	return public(stats), err
}

// profileHere is what others may see of a user: their results in one server, and as much
// of their puzzles as that server's lists show.
func (f statsFeature) profileHere(ctx context.Context, user, guild snowflake.ID) (view.Profile, error) {
	profile, err := f.profile(ctx, user, guild)
	if err != nil {
		return profile, err
	}
	profile.HereOnly = true
	profile.Records = slices.DeleteFunc(profile.Records, func(r match.Record) bool { return r.Guild != guild })
	maps.DeleteFunc(profile.Titles, func(in snowflake.ID, _ int) bool { return in != guild })

	member, err := f.Store.Member(ctx, guild, user)
	if !member.Puzzles || !member.Listed {
		profile.Attempts = nil
		profile.Ladders = nil
		profile.Run = match.Run{}
	}
	return profile, err
}

// profile returns a user's results everywhere, and their ratings in one server.
func (f statsFeature) profile(ctx context.Context, user, guild snowflake.ID) (profile view.Profile, err error) {
	profile.User = user
	profile.Attempts, err = f.Store.Attempts(ctx, user)
	if err != nil {
		return profile, err
	}
	profile.Ladders, err = f.Store.Ladders(ctx, user)
	if err != nil {
		return profile, err
	}
	profile.Run, err = f.Store.Run(ctx, user)
	if err != nil {
		return profile, err
	}
	profile.Records, err = f.Store.Records(ctx, user)
	if err != nil {
		return profile, err
	}
	titles, err := f.Store.Titles(ctx, user)
	if err != nil {
		return profile, err
	}
	profile.Titles = map[snowflake.ID]int{}
	for _, inServer := range titles {
		profile.Titles[inServer.Guild] = inServer.Won
	}
	ratings, err := f.Store.Ratings(ctx, user)
	profile.Ratings = slices.DeleteFunc(ratings, func(r match.PlayerRating) bool { return r.Guild != guild })
	return profile, err
}
