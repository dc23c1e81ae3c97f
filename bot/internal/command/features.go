package command

import (
	"context"
	"log/slog"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/boards"
	"github.com/sente-bot/sente/bot/internal/director"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// Parts are what the handlers work with.
type Parts struct {
	Referee   *referee.Referee
	Clocks    *referee.Clocks
	Director  *director.Director
	Boards    *boards.Boards
	Store     *store.Store
	Queue     *jobs.Queue
	Kinds     kind.Set
	Catalogue *locale.Catalogue
	Tiles     *picture.TileSet
	App       *AppDetails
	Clock     clockwork.Clock
	Download  func(context.Context, discord.Attachment) ([]byte, error)
	Limiter   *Limiter                   // by user; nil lets everyone through
	Count     func(kind, outcome string) // of each interaction
	Log       *slog.Logger
}

// services is what every feature embeds: the parts, and what the features keep in common.
type services struct {
	Parts
	dailies   *dailyCache
	reposts   *limiter[repostKey]
	questions *openQuestions
}

// A feature is a file of this package: some commands, their buttons, and the handlers of both.
type feature interface {
	// commands returns them worded in one language.
	commands(p *locale.Printer) []command
	buttons() buttons
}

// features lists them all, in the order in which their commands are registered.
func features(s *services) []feature {
	return []feature{
		playFeature{s},
		challengeFeature{s},
		tournamentFeature{s},
		solveFeature{s},
		learnFeature{s},
		dailyFeature{s},
		puzzleFeature{s},
		exerciseFeature{s},
		coachFeature{s},
		exploreFeature{s},
		gamesFeature{s},
		boardFeature{s},
		stopFeature{s},
		statsFeature{s},
		leaderboardFeature{s},
		settingsFeature{s},
		privacyFeature{s},
		helpFeature{s},
	}
}

// A handler answers a request. It returns a refusal as an error, and may return with it
// a reply that redraws the message that was pressed.
type handler func(context.Context, request) (discord.Reply, error)

// buttons holds the handler of each of a feature's buttons.
type buttons map[view.Action]handler

// A command is what Discord is told of one, with its handler or else its subcommands.
type command struct {
	discord.Command
	handle      handler
	subcommands []command
	suggest     func(typed string) []string // for its option "value"
}

func (c command) suggesting(suggest func(typed string) []string) command {
	c.suggest = suggest
	return c
}

// slash returns a command or a subcommand that has a handler.
func slash(name, description string, handle handler, options ...discord.Option) command {
	return command{Command: discord.Command{Name: name, Description: description, Options: options}, handle: handle}
}

// group returns a command that has subcommands.
func group(name, description string, subcommands ...command) command {
	return command{Command: discord.Command{Name: name, Description: description}, subcommands: subcommands}
}

// Definitions lists every command for Discord, worded in one language.
func Definitions(p *locale.Printer, kinds kind.Set) (definitions []discord.Command) {
	for _, f := range features(&services{Parts: Parts{Kinds: kinds}}) {
		for _, c := range f.commands(p) {
			for _, sub := range c.subcommands {
				c.Subcommands = append(c.Subcommands, sub.Command)
			}
			definitions = append(definitions, c.Command)
		}
	}
	return definitions
}
