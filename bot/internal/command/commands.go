package command

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/boards"
	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/dailypost"
	"github.com/sente-bot/sente/bot/internal/director"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/tile"
	"github.com/sente-bot/sente/bot/internal/tournament"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// Parts are what the handlers are made from.
type Parts struct {
	Referee   *referee.Referee
	Clocks    *referee.Clocks
	Director  *director.Director
	Boards    *boards.Boards
	Poster    *dailypost.Poster
	Store     *store.Store
	Queue     *queue.Queue
	Kinds     kind.Set
	Catalogue *locale.Catalogue
	Tiles     *tile.Set
	Download  func(context.Context, discord.Attachment) ([]byte, error)
	Limiter   *Limiter                   // by user; nil lets everyone through
	Count     func(kind, outcome string) // of each interaction
	Log       *slog.Logger
}

// NewRouter returns a router for every command and button.
func NewRouter(parts Parts) *Router {
	progress := puzzleStats{parts.Store, parts.Log}
	t := matchActions{parts.Referee, parts.Boards, progress}
	secrets := spoilerGuard{parts.Kinds, parts.Store.Contested}
	play := playing{t, secrets, parts.Store.LiveIn, newLimiter(30*time.Second, 2)}
	challenge := challenging{t, parts.Catalogue, parts.Store, parts.Log}
	coach := coaching{t, parts.Kinds, parts.Queue, parts.Store.History}
	explore := exploring{coach, parts.Store}
	ask := asking{t, parts.Kinds, parts.Queue, parts.Download, parts.Store, secrets, parts.Log}
	host := hosting{parts.Director, parts.Boards, parts.Log}
	daily := dailies{coach, progress}
	run := runs{t, kind.Only[kind.Puzzler](parts.Kinds), progress}
	records := records{parts.Kinds, parts.Store}
	privacy := privacy{t, parts.Queue, parts.Store}
	settings := settings{parts.Poster, parts.Store}
	venue := guildContext{parts.Catalogue, parts.Store, parts.Log}
	unrated := t.refuseDuringCompetition
	plays := func(next handler) handler { return unrated(venue.plays(next)) }

	routes := map[string]handler{
		"Who wins?": unrated(mostlyAloud(ask.whoWins)), "strategy": unrated(mostlyAloud(ask.strategy)), "daily": private(plays(daily.open)),
		"puzzle": private(plays(run.command)), "history": private(coach.history),
		"board": play.repost, "stop": aloud(play.stop), "stats": records.stats, "leaderboard": lists{parts.Kinds, parts.Store}.show,
		"settings show": managers(settings.show), "settings language": managers(settings.language),
		"settings daily": managers(settings.daily), "settings unlist": managers(settings.unlist),
		"privacy export": private(privacy.export), "privacy delete": private(privacy.confirm),
		"help": private(func(_ context.Context, r request) (discord.Reply, error) {
			return discord.Reply{Message: view.Help(r.p, parts.Kinds)}, nil
		}),
	}
	for _, k := range parts.Kinds {
		routes["play "+k.Name()] = plays(play.start(k))
		routes["challenge "+k.Name()] = plays(challenge.propose(k))
		routes["solve "+k.Name()] = unrated(mostlyAloud(ask.solve(k)))
		routes["tournament "+k.Name()] = host.open(k)
	}
	for action, handle := range map[button.Action]handler{
		button.Move: t.press(match.Move), button.Resign: t.press(match.Resign), button.Undo: unrated(t.press(match.Undo)),
		button.Accept: venue.plays(challenge.accept), button.Decline: t.press(match.Decline), button.Rematch: plays(play.rematch),
		button.Hint: unrated(coach.hint), button.Review: unrated(coach.review), button.Retry: unrated(coach.retry),
		button.Harder: plays(play.rematch), button.Daily: plays(daily.open), button.Next: plays(run.press), button.NewRun: plays(run.press),
		button.Explore: unrated(explore.show), button.Step: unrated(explore.show), button.PlayFrom: unrated(explore.playFrom),
		button.Join: venue.plays(host.press), button.Leave: host.press, button.Start: host.press, button.Cancel: host.press,
		button.Share: daily.share, button.PlayIt: unrated(ask.playIt), button.Delete: privacy.erase,
	} {
		routes["button "+string(action)] = handle
	}
	for name, handle := range routes {
		if name != "button "+string(button.Move) {
			routes[name] = venue.enter(handle)
		}
	}
	return &Router{routes, parts.Catalogue, parts.Tiles, parts.Clocks, parts.Boards, parts.Limiter, parts.Count, parts.Log}
}

// private is for a command whose reply always is.
func private(next handler) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		r.ExpectPrivate()
		return next(ctx, r)
	}
}

// Definitions lists every command for Discord, worded in one language.
func Definitions(p *locale.Printer, kinds kind.Set) []discord.Command {
	define := func(name, id string, options ...discord.Option) discord.Command {
		return discord.Command{Name: name, Description: p.T(id), Options: options}
	}
	option := func(name string, t discord.OptionType, choices ...discord.Choice) discord.Option {
		return discord.Option{Name: name, Description: p.T("option." + name), Type: t, Choices: choices}
	}
	first := func(other string) discord.Option {
		return option("first", discord.TextOption, choices([]string{"me", other, "random"}, func(v string) string { return p.T("first." + v) })...)
	}
	level := option("level", discord.TextOption, choices(games.Levels(), func(l games.Level) string { return p.T("level." + string(l)) })...)
	clock := option("clock", discord.IntOption, choices(clockChoices(), func(s string) string { return p.T("choice.seconds", locale.Args{"N": s}) })...)

	play, challenge, solve := define("play", "command.play"), define("challenge", "command.challenge"), define("solve", "command.solve")
	strategyGame := gameOption[kind.Strategist](p, kinds)
	strategyGame.Description = p.T("option.strategy_game")
	host, rounds, shortClock := define("tournament", "command.tournament"), option("rounds", discord.IntOption), clock
	host.GuildOnly, host.NeedsMember, rounds.Min, rounds.Max = true, true, 1, tournament.RoundRobin(tournament.MaxPlayers)
	shortClock.Description, shortClock.Choices = p.T("option.tournament_clock"), clock.Choices[:len(tournamentClocks())]
	for _, k := range kinds {
		about := k.About(p)
		add := func(to *discord.Command, description string, options ...[]discord.Option) {
			to.Subcommands = append(to.Subcommands, discord.Command{Name: k.Name(), Description: description, Options: slices.Concat(options...)})
		}
		add(&play, about.Summary, about.Options, []discord.Option{level, first("bot")})
		add(&challenge, about.Summary, []discord.Option{option("opponent", discord.UserOption)}, about.Options,
			[]discord.Option{first("opponent"), clock, option("rated", discord.BoolOption)})
		add(&host, about.Summary, []discord.Option{rounds, shortClock})
		add(&solve, about.Question, about.QuestionOptions, []discord.Option{option("private", discord.BoolOption)})
	}
	stop := define("stop", "command.stop", discord.Option{Name: "user", Description: p.T("option.stop_user"), Type: discord.UserOption})
	leaderboard, privacy := define("leaderboard", "command.leaderboard", gameOption[kind.Kind](p, kinds), listOption(p)), define("privacy", "command.privacy")
	stop.GuildOnly, stop.ForModerators, leaderboard.GuildOnly, leaderboard.NeedsMember = true, true, true, true
	privacy.Subcommands = []discord.Command{define("export", "command.export"), define("delete", "command.delete")}

	return []discord.Command{
		play, challenge, host, solve, {Name: "Who wins?", MenuLabel: p.T("command.who_wins")},
		define("strategy", "command.strategy", append(strategyOptions(p, kinds), strategyGame)...),
		define("daily", "command.daily"), define("puzzle", "command.puzzle", gameOption[kind.Puzzler](p, kinds)), define("history", "command.history"),
		define("board", "command.board"), stop,
		define("stats", "command.stats", option("user", discord.UserOption)), leaderboard, defineSettings(p), privacy, define("help", "command.help"),
	}
}

// gameOption offers the games that are a T.
func gameOption[T kind.Kind](p *locale.Printer, kinds kind.Set) discord.Option {
	option := discord.Option{Name: "game", Description: p.T("option.game"), Type: discord.TextOption}
	for _, k := range kind.Only[T](kinds) {
		option.Choices = append(option.Choices, discord.Choice{Label: k.Title(p), Value: k.Name()})
	}
	return option
}

func choices[V ~string](values []V, label func(V) string) []discord.Choice {
	list := make([]discord.Choice, len(values))
	for i, v := range values {
		list[i] = discord.Choice{Label: label(v), Value: string(v)}
	}
	return list
}
