package command

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// leadersShown is how many rows a list has, besides the asker's own.
const leadersShown = 10

// leaderboardFeature is /leaderboard.
type leaderboardFeature struct{ *services }

func (f leaderboardFeature) commands(p *locale.Printer) []command {
	of := discord.Option{Name: "of", Description: p.T("lists.of"), Type: discord.TextOption, Choices: []discord.Choice{
		{Label: p.T("lists.ratings"), Value: "rating"},
		{Label: p.T("lists.streaks"), Value: "daily"},
		{Label: p.T("lists.week"), Value: "week"},
		{Label: p.T("lists.ladder"), Value: "ladder"},
		{Label: p.T("lists.runs"), Value: "puzzle"},
		{Label: p.T("lists.titles"), Value: "titles"},
	}}
	leaderboard := slash("leaderboard", p.T("command.leaderboard"), f.show, gameOption(p, f.Kinds), of)
	leaderboard.GuildOnly = true
	leaderboard.NeedsMember = true
	return []command{leaderboard}
}

func (leaderboardFeature) buttons() buttons { return nil }

func (f leaderboardFeature) show(ctx context.Context, r request) (discord.Reply, error) {
	if r.dataGuild() == 0 {
		return discord.Reply{}, errNeedsMember
	}
	query := store.ListQuery{Guild: r.dataGuild(), Asker: r.User, Limit: leadersShown}
	of, given := r.Options.Text("of")
	switch {
	case !given || of == "rating":
		lists, err := f.listOfEachGame(ctx, r, query, f.Store.Leaders)
		return public(view.Leaderboard(r.public, lists, r.Received)), err
	case of == "ladder":
		lists, err := f.listOfEachGame(ctx, r, query, f.Store.Climbers)
		return public(view.Climbers(r.public, lists)), err
	}
	list, err := f.listOfAllGames(ctx, r, of, query)
	return withNote(public(list), discord.When(r.Options.Has("game"), r.p.T("lists.all_games"))), err
}

func (f leaderboardFeature) listOfAllGames(
	ctx context.Context, r request, of string, query store.ListQuery,
) (discord.Message, error) {
	today, err := f.today(ctx, r)
	if err != nil {
		return discord.Message{}, err
	}
	switch of {
	case "week":
		list, err := f.Store.Week(ctx, query, today)
		return view.Week(r.public, list), err
	case "daily":
		list, err := f.Store.Streaks(ctx, query, today)
		return view.Streaks(r.public, list), err
	case "puzzle":
		list, err := f.Store.BestRuns(ctx, query)
		return view.BestRuns(r.public, list), err
	case "titles":
		list, err := f.Store.Champions(ctx, query)
		return view.Champions(r.public, list), err
	default:
		return discord.Message{}, badChoice("of")
	}
}

func (f leaderboardFeature) listOfEachGame(
	ctx context.Context, r request, query store.ListQuery,
	read func(context.Context, store.ListQuery, string) (match.List, error),
) (lists []view.RatingList, err error) {
	kinds, err := kindsAskedFor(r, f.Kinds)
	for _, k := range kinds {
		list, err := read(ctx, query, k.Name())
		if err != nil {
			return nil, err
		}
		lists = append(lists, view.RatingList{Kind: k, List: list})
	}
	return lists, err
}
