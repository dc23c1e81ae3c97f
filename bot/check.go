package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/tile"
)

// CheckConfig says what [Check] does beside looking, and where it reports.
type CheckConfig struct {
	Out io.Writer
	// Channel, if set, is the ID of a channel in which to post, edit and delete a
	// sample of each kind of message.
	Channel string
	// RemoveDuplicates removes servers' own copies of the global commands.
	RemoveDuplicates bool
}

// ErrFaults means that [Check] found something wrong, and has said what.
var ErrFaults = errors.New("the check found faults")

// Check tests the settings against Discord and the database, with a line for each
// finding. It never opens the gateway or changes the database, so it can run
// beside the bot.
func Check(ctx context.Context, config Config, check CheckConfig) error {
	return runCheck(ctx, config, check, realDeps())
}

type checker struct {
	CheckConfig
	client  *discord.Client
	install install
	tiles   *tile.Set
	faults  int
}

func runCheck(ctx context.Context, config Config, check CheckConfig, w deps) error {
	config = config.withDefaults()
	var channel snowflake.ID
	if check.Channel != "" && channel.UnmarshalText([]byte(check.Channel)) != nil {
		return badSetting("a channel's ID is all digits: turn on Developer Mode, and choose Copy Channel ID")
	}
	catalogue, err := locale.Load()
	if err != nil {
		return err
	}
	c := checker{CheckConfig: check, install: install{catalogue: catalogue, kinds: w.kinds}, tiles: &tile.Set{}}
	c.client = discord.New(discord.Config{Token: config.Token, APIURL: config.APIURL, Log: config.Log, Clock: w.clock, Sleep: w.sleep})
	defer c.client.Close()

	c.install.guild, err = config.check()
	if c.report("settings", "well formed", err) && c.application(ctx) {
		c.checkTiles(ctx, c.commands(ctx))
		if channel != 0 {
			c.postSamples(ctx, channel, w)
		}
		c.links()
	}
	c.database(ctx, config.DatabaseURL)
	if c.faults > 0 {
		return fmt.Errorf("%w: %d in all", ErrFaults, c.faults)
	}
	return nil
}

// report prints one finding, and returns whether it was good.
func (c *checker) report(what, fine string, fault error) bool {
	if fault != nil {
		c.faults++
		fmt.Fprintf(c.Out, "FAULT %s: %s\n", what, strings.Join(strings.Fields(fault.Error()), " "))
	} else {
		fmt.Fprintf(c.Out, "ok    %s: %s\n", what, fine)
	}
	return fault == nil
}

// advise adds what to do to an error, if there is one.
func advise(err error, advice string) error {
	if err == nil {
		return nil
	}
	if discord.IsTemporary(err) {
		advice = "check the network and DISCORD_API_URL, and try again"
	}
	return fmt.Errorf("%w; %s", err, advice)
}

func (c *checker) application(ctx context.Context) bool {
	app, err := c.client.Application(ctx)
	if !errors.Is(err, discord.ErrBadToken) {
		err = advise(err, "check that DISCORD_API_URL is Discord's API, or a proxy for all of it")
	}
	if c.install.app = app; !c.report("token", fmt.Sprintf("accepted, for the application %q", app.Name), err) {
		return false
	}
	if app.Endpoint != "" {
		err = errors.New(endpointSet)
	}
	installs := cmp.Or(markup.When(app.UserInstalls(), "user installs are on"), "user installs are off (see the portal's Installation page)")
	c.report("application", "interactions come by the gateway; "+installs, err)
	return true
}

// commands returns whether the bot has ever registered any.
func (c *checker) commands(ctx context.Context) (started bool) {
	i := c.install
	registered, err := c.client.Registered(ctx, i.app.ID, i.guild, i.commands())
	if err != nil {
		return c.report("commands", "", advise(err, "if DISCORD_GUILD_ID is set, add Sente to that server first"))
	}
	problem, guilds, err := i.duplicates(ctx, c.client)
	fine := fmt.Sprintf("%d of %d registered, and none twice", registered, len(i.commands()))
	if registered < len(i.commands()) {
		fine += "; the bot registers them when it starts"
	}
	switch {
	case c.RemoveDuplicates && guilds != nil:
		for _, guild := range guilds {
			err = errors.Join(err, c.client.Unregister(ctx, i.app.ID, guild))
		}
		fine = fmt.Sprintf("removed the duplicates in the servers %v", guilds)
	case problem != "":
		return c.report("commands", "", errors.New(problem)) || registered > 0
	}
	c.report("commands", fine, advise(err, "try again"))
	return registered > 0
}

func (c *checker) checkTiles(ctx context.Context, started bool) {
	emojis, _, err := c.client.Emojis(ctx, c.install.app.ID)
	missing, all := len(c.tiles.Stock(emojis)), len(tile.Names())
	switch {
	case err != nil || missing == 0:
		c.report("tiles", fmt.Sprintf("all %d are there", all), advise(err, "boards are text until the emojis can be listed"))
	case !started:
		c.report("tiles", "the bot uploads them in its first three minutes; boards are text until then", nil)
	default:
		c.report("tiles", "", fmt.Errorf("%d of %d are missing, so boards are text: let the bot run for three minutes, "+
			"and if they are still missing, see its log for Discord's refusal", missing, all))
	}
}

func (c *checker) links() {
	c.report("add to a server", c.install.app.ServerLink(), nil)
	if c.install.app.UserInstalls() {
		c.report("add to an account", c.install.app.UserLink(), nil)
	}
}

func (c *checker) database(ctx context.Context, url string) {
	r := store.Inspect(ctx, url)
	fine := fmt.Sprintf("sound, at version %d of %d; the bot brings it up to date when it starts", r.Version, r.Latest)
	if r.State == store.Missing {
		fine = "there is none yet; the bot creates it when it starts"
	} else if r.Version == r.Latest {
		fine = "sound, and up to date"
	}
	if advice, needed := map[store.State]string{
		store.Damaged: "stop the bot and restore a backup", store.Unreachable: "check DATABASE_URL", store.NotWritable: "let the bot's user write to it",
	}[r.State]; needed {
		r.Err = advise(r.Err, advice)
	}
	c.report("database", fine, r.Err)
}
