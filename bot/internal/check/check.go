// Package check is `sente check`, which tests an install.
package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/command"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
)

// Options says what [Run] does beside looking, and where it reports.
type Options struct {
	Out io.Writer
	// Channel, if set, is the ID of a channel in which to post, edit and delete a
	// sample of each kind of message.
	Channel string
	// RemoveDuplicates removes servers' own copies of the global commands.
	RemoveDuplicates bool
}

// ErrFaults means that [Run] found something wrong, and has said what.
var ErrFaults = errors.New("the check found faults")

// ErrInterrupted means that the operator stopped the check.
var ErrInterrupted = errors.New("the check was interrupted before it had finished")

// maxEmojis is how many Discord allows an application.
const maxEmojis = 2000

// A checker is one run of [Run]. It prints each finding, and counts the faults.
type checker struct {
	Options
	client     *discord.Client
	install    command.Install
	tiles      *picture.TileSet
	faults     int
	badSetting bool // one of the faults is a malformed setting
	// interrupted reports whether the operator has stopped the check. Whatever fails from
	// then on is no fault of the install.
	interrupted func() bool
}

// Run tests the settings against Discord and the database, with a line for each
// finding. It never opens the gateway or changes the database, so it can run
// beside the bot.
func Run(ctx context.Context, config bot.Config, check Options, d bot.Deps) error {
	config = config.WithDefaults()
	var channel snowflake.ID
	if check.Channel != "" {
		if err := channel.UnmarshalText([]byte(check.Channel)); err != nil {
			return bot.BadSetting("a channel's ID is all digits: turn on Developer Mode, and choose Copy Channel ID")
		}
	}

	catalogue, err := locale.Load()
	if err != nil {
		return err
	}
	client := discord.New(discord.Config{
		Token:  config.Token,
		APIURL: config.APIURL,
		Log:    config.Log,
		Clock:  d.Clock,
		Sleep:  d.Sleep,
	})
	defer client.Close()
	c := checker{
		Options:     check,
		client:      client,
		install:     command.Install{Catalogue: catalogue, Kinds: d.Kinds},
		tiles:       &picture.TileSet{},
		interrupted: func() bool { return ctx.Err() != nil },
	}

	c.install.Guild, err = config.Check()
	c.report("settings", "well formed", err)
	if err == nil {
		c.checkDiscord(ctx, channel, d)
	}
	c.checkDatabase(ctx, config)

	if c.interrupted() {
		return ErrInterrupted
	}
	if c.badSetting {
		return fmt.Errorf("%w (%w)", ErrFaults, bot.ErrConfig)
	}
	if c.faults > 0 {
		return fmt.Errorf("%w: %d in all", ErrFaults, c.faults)
	}
	return nil
}

// report prints the fault if there is one, and otherwise the text that says all is fine.
func (c *checker) report(subject, fine string, fault error) {
	if fault != nil {
		c.reportFault(subject, fault)
		return
	}
	c.reportFine(subject, fine)
}

func (c *checker) reportFine(subject, text string) {
	fmt.Fprintf(c.Out, "ok    %s: %s\n", subject, text)
}

// reportNote prints something that is worth knowing, but is no fault.
func (c *checker) reportNote(subject, text string) {
	fmt.Fprintf(c.Out, "note  %s: %s\n", subject, text)
}

func (c *checker) reportFault(subject string, fault error) {
	if c.interrupted() {
		return
	}
	c.faults++
	c.badSetting = c.badSetting || errors.Is(fault, bot.ErrConfig) || errors.Is(fault, store.ErrBadURL)
	oneLine := strings.Join(strings.Fields(fault.Error()), " ")
	fmt.Fprintf(c.Out, "FAULT %s: %s\n", subject, oneLine)
}

// checkDiscord checks all that needs the token. It posts samples unless channel is 0.
func (c *checker) checkDiscord(ctx context.Context, channel snowflake.ID, d bot.Deps) {
	app, err := c.client.Application(ctx)
	if !errors.Is(err, discord.ErrBadToken) { // that one has its own advice
		err = advise(err, "check that DISCORD_API_URL is Discord's API, or a proxy for all of it")
	}
	if err != nil {
		c.reportFault("token", err)
		return
	}
	c.reportFine("token", fmt.Sprintf("accepted, for the application %q", app.Name))
	c.install.App = app

	c.checkApplication()
	c.checkPrivacyPolicy()
	botHasRun := c.checkCommands(ctx)
	c.checkTiles(ctx, botHasRun)
	if channel != 0 && !c.interrupted() {
		c.postSamples(ctx, channel, d)
	}
	c.printLinks()
}

func (c *checker) checkApplication() {
	app := c.install.App
	switch {
	case app.Endpoint != "":
		c.reportFault("application", errors.New(bot.EndpointProblem))
	case app.UserInstalls():
		c.reportFine("application", "interactions come by the gateway; user installs are on")
	default:
		c.reportFine("application", "interactions come by the gateway; "+
			"user installs are off (see the portal's Installation page)")
	}
}

func (c *checker) checkPrivacyPolicy() {
	address := c.install.App.PrivacyPolicy
	if address == "" {
		c.reportNote("privacy policy", "there is none, so /help and /privacy cannot tell users how to reach you: "+
			"set the Privacy Policy URL on the portal's General Information page, and restart the bot")
		return
	}
	c.reportFine("privacy policy", address)
}

// checkCommands also returns whether any is registered, which shows that the bot has run before.
func (c *checker) checkCommands(ctx context.Context) (botHasRun bool) {
	app := c.install.App.ID
	commands := c.install.Commands()
	registered, err := c.client.CountRegistered(ctx, app, c.install.Guild, commands)
	if err != nil {
		c.reportFault("commands", advise(err, "if DISCORD_GUILD_ID is set, add Sente to that server first"))
		return false
	}

	problem, guilds, err := c.install.Duplicates(ctx, c.client)
	switch {
	case c.RemoveDuplicates && guilds != nil:
		for _, guild := range guilds {
			removeErr := c.client.Unregister(ctx, app, guild)
			err = errors.Join(err, removeErr)
		}
		c.report("commands", fmt.Sprintf("removed the duplicates in the servers %v", guilds), advise(err, "try again"))
	case problem != "":
		c.reportFault("commands", errors.New(problem))
	default:
		fine := fmt.Sprintf("%d of %d registered, and none twice", registered, len(commands))
		if registered < len(commands) {
			fine += "; the bot registers them when it starts"
		}
		c.report("commands", fine, advise(err, "try again"))
	}
	return registered > 0
}

func (c *checker) checkTiles(ctx context.Context, botHasRun bool) {
	emojis, _, err := c.client.Emojis(ctx, c.install.App.ID)
	missing := c.tiles.Update(emojis) // the samples are drawn with these tiles
	total := len(picture.TileNames())

	switch {
	case err != nil:
		c.reportFault("tiles", advise(err, "boards are text until the emojis can be listed"))
	case len(missing) == 0:
		c.reportFine("tiles", fmt.Sprintf("all %d are there", total))
	case !botHasRun:
		c.reportFine("tiles", "the bot uploads them once it starts, as fast as Discord allows; boards are text until then")
	case len(emojis)+len(missing) > maxEmojis:
		c.reportFault("tiles", fmt.Errorf("%d of %d are missing, and the application has no room for them: "+
			"delete some of its %d emojis, and restart the bot", len(missing), total, len(emojis)))
	default:
		c.reportNote("tiles", fmt.Sprintf("%d of %d are still to come, and boards are text until then: the running bot "+
			"uploads one a second, unless its log says that Discord makes it wait", len(missing), total))
	}
}

func (c *checker) printLinks() {
	c.reportFine("add to a server", c.install.App.ServerLink())
	if c.install.App.UserInstalls() {
		c.reportFine("add to an account", c.install.App.UserLink())
	}
}

func (c *checker) checkDatabase(ctx context.Context, config bot.Config) {
	found := store.Inspect(ctx, config.DatabaseURL, config.ShardIDs...)

	var fine string
	switch {
	case found.State == store.Missing:
		fine = "there is none yet; the bot creates it when it starts"
	case found.Version == found.Latest:
		fine = "sound, and up to date"
	default:
		fine = fmt.Sprintf("sound, at version %d of %d; the bot brings it up to date when it starts", found.Version, found.Latest)
	}

	fault := found.Err
	app := c.install.App.ID
	bothAreKnown := app != 0 && found.Application != 0
	if fault == nil && bothAreKnown && found.Application != app && config.MoveToApplication != app.String() {
		fault = bot.OtherApplication(app)
	}
	switch found.State {
	case store.Damaged:
		fault = advise(fault, "stop the bot and restore a backup")
	case store.Unreachable:
		fault = advise(fault, "check DATABASE_URL")
	case store.NotWritable:
		fault = advise(fault, "let the bot's user read and write it, and run the check as that user")
	}
	c.report("database", fine, fault)
}
