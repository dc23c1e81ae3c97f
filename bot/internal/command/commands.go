package command

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// A command is what Discord is told, beside the route that serves it.
type command struct {
	discord.Command
	route
	subcommands []command
}

func buttons() map[button.Action]route {
	return map[button.Action]route{
		button.Move:    {handle: request.move},
		button.Resign:  {handle: request.resign},
		button.Hint:    {handle: request.hint, helps: true},
		button.Undo:    {handle: request.undo, helps: true},
		button.Accept:  {handle: request.accept},
		button.Decline: {handle: request.decline},
		button.Rematch: {handle: request.rematch, helps: true},
		button.Review:  {handle: request.review, helps: true},
		button.Retry:   {handle: request.retry, helps: true},
		button.Share:   {handle: request.share},
		button.PlayIt:  {handle: request.playIt, helps: true},
		button.Delete:  {handle: request.erase},
	}
}

// commands lists every command, worded in one language.
func commands(p *locale.Printer, kinds []kind.Kind) []command {
	define := func(name, id string, r route, options ...discord.Option) command {
		return command{Command: discord.Command{Name: name, Description: p.T("command." + id), Options: options}, route: r}
	}
	group := func(name string, subcommands ...command) command {
		c := define(name, name, route{})
		c.subcommands = subcommands
		return c
	}
	option := func(name string, t discord.OptionType, choices ...discord.Choice) discord.Option {
		return discord.Option{Name: name, Description: p.T("option." + name), Type: t, Choices: choices}
	}
	first := func(other string) discord.Option {
		return option("first", discord.TextOption, choices([]string{"me", other, "random"}, func(v string) string { return p.T("first." + v) })...)
	}
	level := option("level", discord.TextOption, choices(games.Levels(), func(l games.Level) string { return p.T("level." + string(l)) })...)
	clock := option("clock", discord.IntOption, choices(clockChoices(), func(s string) string { return p.T("choice.seconds", locale.Args{"N": s}) })...)
	private, variant := option("private", discord.BoolOption), setupOptions(p, kind.Cards{})

	play, challenge, game := group("play"), group("challenge"), option("game", discord.TextOption)
	for _, k := range kinds {
		sub := func(handle func(request, context.Context, kind.Kind) (discord.Reply, error), options ...[]discord.Option) command {
			return command{
				Command: discord.Command{Name: k.Name(), Description: k.About(p).Summary, Options: slices.Concat(options...)},
				route:   route{helps: true, handle: func(r request, ctx context.Context) (discord.Reply, error) { return handle(r, ctx, k) }},
			}
		}
		play.subcommands = append(play.subcommands, sub(request.play, setupOptions(p, k), []discord.Option{level, first("bot")}))
		challenge.subcommands = append(challenge.subcommands, sub(request.challenge,
			[]discord.Option{option("opponent", discord.UserOption)}, setupOptions(p, k),
			[]discord.Option{first("opponent"), clock, option("rated", discord.BoolOption)}))
		game.Choices = append(game.Choices, discord.Choice{Label: k.Title(p), Value: k.Name()})
	}
	stop := define("stop", "stop", route{handle: request.stop})
	stop.GuildOnly, stop.ForModerators = true, true
	leaderboard := define("leaderboard", "leaderboard", route{handle: request.leaderboard}, game)
	leaderboard.GuildOnly = true

	return []command{
		play,
		challenge,
		group("solve",
			define("ends", "solve_ends", route{handle: request.solveEnds, helps: true},
				option("numbers", discord.TextOption), option("file", discord.FileOption), option("explain", discord.BoolOption), private),
			define("cards", "solve_cards", route{handle: request.solveCards, helps: true}, slices.Concat(
				[]discord.Option{option("played", discord.TextOption), option("position", discord.TextOption)}, variant, []discord.Option{private})...),
		),
		{Command: discord.Command{Name: "Who wins?", MenuLabel: p.T("command.who_wins")}, route: route{handle: request.whoWins, helps: true}},
		define("strategy", "strategy", route{handle: request.strategy, helps: true}, variant...),
		define("daily", "daily", route{handle: request.daily, helps: true, private: true}),
		define("board", "board", route{handle: request.repost}),
		stop,
		define("stats", "stats", route{handle: request.stats}, option("user", discord.UserOption)),
		leaderboard,
		group("privacy",
			define("export", "export", route{handle: request.export, private: true}),
			define("delete", "delete", route{handle: request.confirmErase, private: true}),
		),
		define("help", "help", route{handle: request.help, private: true}),
	}
}

func choices[V ~string](values []V, label func(V) string) []discord.Choice {
	list := make([]discord.Choice, len(values))
	for i, v := range values {
		list[i] = discord.Choice{Label: label(v), Value: string(v)}
	}
	return list
}

func setupOptions(p *locale.Printer, k kind.Kind) []discord.Option {
	var options []discord.Option
	for _, o := range k.About(p).Options {
		option := discord.Option{Name: o.Name, Description: o.Description, Type: discord.TextOption, Min: o.Min, Max: o.Max}
		if o.Integer {
			option.Type = discord.IntOption
		}
		options = append(options, option)
	}
	return options
}

func definitions(list []command) []discord.Command {
	var defined []discord.Command
	for _, c := range list {
		c.Subcommands = definitions(c.subcommands)
		defined = append(defined, c.Command)
	}
	return defined
}

// Register tells Discord the commands, in every language: everywhere, or in one
// server if guild is set.
func (router *Router) Register(ctx context.Context, app, guild snowflake.ID) error {
	translations := map[string][]discord.Command{}
	for _, p := range router.Catalogue.Translations {
		translations[p.Tag] = definitions(commands(p, router.Kinds))
	}
	return router.Discord.Register(ctx, app, guild, definitions(commands(router.Catalogue.English, router.Kinds)), translations)
}

func (r request) help(context.Context) (discord.Reply, error) {
	return discord.Reply{Message: view.Help(r.p, r.Kinds)}, nil
}
