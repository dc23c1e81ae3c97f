package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

func userInstalls(h *harness) { h.server.Configure(standin.Settings{UserInstalls: true}) }

const strangeGuild snowflake.ID = 777 << 22

// abroad moves everyone to a channel that the bot is no member of. The stand-in
// fails the test if the bot's token is used there.
func abroad(guild snowflake.ID, ownInstall bool) func(*harness) {
	return func(h *harness) {
		for _, a := range []*standin.Actor{&h.alice, &h.bob, &h.carol} {
			a.Guild, a.Channel, a.OwnInstall = guild, 55, ownInstall
		}
	}
}

func TestEverythingButRatingsWorksWithoutABotMember(t *testing.T) {
	for name, place := range map[string]func(*harness){
		"a group DM": abroad(0, true), "a user install in a server": abroad(strangeGuild, true), "a server with only the commands": abroad(strangeGuild, false),
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t, userInstalls, place)
			withToken := h.server.Break("/channels/", 0, nil)
			replaced, board := h.say(h.alice, trap).public().message(), h.say(h.alice, "/play cards").public().message()
			h.press(h.alice, replaced, "Left").private("is over")
			h.shows(replaced, "replaced this one")
			again := h.say(h.bob, "/board").public().message()
			h.press(h.alice, board, "5").private("has moved", discord.Link(h.alice.Guild, 55, again.ID))
			h.shows(board, "moved further down")
			h.press(h.alice, again, "Hint").private()
			h.finish(again)
			h.press(h.alice, again, "Review").private("review.png")

			duel := h.duel(quickDuel)
			h.finish(duel)
			h.press(h.alice, duel, "Rematch")
			rematch := h.press(h.bob, duel, "Rematch").public("to move").message()
			h.press(h.bob, rematch, "Left")
			h.press(h.alice, rematch, "Left")
			h.restart(time.Second)
			h.pass(outOfTime)
			h.shows(rematch, "to move")
			h.press(h.bob, rematch, "Left").private("is over")
			h.shows(rematch, at(h.bob)+" ran out of time")

			daily := h.say(h.alice, "/daily").private().message()
			h.finish(daily)
			h.press(h.bob, h.press(h.alice, daily, "Share").public("solved it").message(), "Daily puzzle").private("to move")
			h.say(h.alice, "/puzzle").private("Puzzle rating 1200")
			h.await(Must(h.server.Menu(h.alice, "Who wins?", "1 5 2"))).public("5 to 3")
			h.say(h.alice, "/challenge ends rated:true").private("added Sente as a member")
			h.say(h.alice, "/stats").says("People: ")
			h.say(h.alice, trap)
			h.erase(h.alice)

			equal(t, "requests that need the bot's token", withToken.Load(), 0)
			equal(t, "rows that name the server", len(h.db().Search(strangeGuild.String())), 0)
		})
	}
}

func TestABoardConvergesThroughItsOwnTokenWithoutABotMember(t *testing.T) {
	h := start(t, userInstalls, abroad(0, true))
	arrived, release := h.hold("/callback")
	slow := Must(h.server.Slash(h.alice, trap))
	<-arrived
	h.say(h.alice, trap)
	release(nil)
	h.shows(h.await(slow).message(), "replaced this one")
}

func TestAServerThatNeverHadTheBotIsForgottenToo(t *testing.T) {
	path := storetest.CopyOf(t, "../testdata/releases/1/sente.sqlite")
	storetest.Open(t, path).Do("UPDATE matches SET guild_id = " + strangeGuild.String() + " WHERE channel_id = 1")
	h := start(t, on(path))
	Until(t, "the bot is found absent", func() bool {
		return h.db().Rows("SELECT 1 FROM guilds WHERE left_at > 0 AND guild_id = "+strangeGuild.String()) != nil
	})
	h.pass(30 * 24 * time.Hour)
	equal(t, "rows that name the server", len(h.db().Search(strangeGuild.String())), 0)
}

func TestRepliesThatDiscordShowsOnlyToTheUser(t *testing.T) {
	h := start(t, userInstalls, abroad(strangeGuild, true))
	muted := h.alice
	muted.Muted = true
	hidden := h.say(muted, trap).private("to move").message()
	theirs := h.say(h.bob, trap).public().message()
	h.finish(hidden)
	h.shows(hidden, at(h.alice)+" wins")

	h.say(muted, "/board").private("Use External Apps")
	h.press(h.bob, theirs, "Resign")
	h.shows(theirs, "resigned")
	equal(t, "who alone sees the board", h.now(theirs).OnlyFor, 0)
	h.shows(h.say(muted, "/challenge ends opponent:@bob").message(), "Use External Apps")
	h.say(h.alice, "/challenge ends opponent:@bob").pings(at(h.bob))

	daily := h.say(muted, "/daily").message()
	h.finish(daily)
	h.press(muted, daily, "Share").private()
	h.press(h.alice, h.say(h.alice, "/daily").message(), "Share").public()
}

func TestUserInstallsAreOfferedOnlyWhereTheyAreOn(t *testing.T) {
	h := start(t, abroad(0, true))
	if _, err := h.server.Slash(h.alice, trap); err == nil || strings.Contains(h.logged(), "integration_type") {
		t.Errorf("with user installs off, got %v and the log:\n%s", err, h.logged())
	}
	userInstalls(h)
	h.restart(0)
	h.say(h.alice, trap).public()
	h.awaitLog("integration_type=1&scope=applications.commands", "scope=bot+applications.commands")
}

func TestAnEntryPointCommandIsKept(t *testing.T) {
	launch := standin.Command{Type: standin.EntryPoint, Name: "launch", Description: "Launch it", Handler: 2}
	h := start(t, func(h *harness) { h.server.SetCommands(0, launch) })
	commands := h.server.Commands(0)
	equal(t, "the last command", fmt.Sprint(commands[len(commands)-1]), fmt.Sprint(launch))
	h.say(h.alice, trap).public()
}

func TestAnEndpointURLStopsStartUp(t *testing.T) {
	server := Start(t, standin.Config{})
	server.Configure(standin.Settings{Endpoint: "https://example.invalid/interactions"})
	logins := server.Break("/gateway", 0, nil)
	err := bot.Run(t.Context(), bot.Config{Token: standin.Token, APIURL: server.URL(), DatabaseURL: storetest.SQLite(t)})
	if !errors.Is(err, bot.ErrConfig) || !strings.Contains(err.Error(), "Interactions Endpoint URL") || logins.Load() != 0 {
		t.Errorf("got %v after %d logins", err, logins.Load())
	}
}

func TestAProxyThatLacksTheApplicationsRouteWillDo(t *testing.T) {
	h := start(t, func(h *harness) { h.server.Break("/applications/@me", 9, Refuse(http.StatusNotFound, 0)) })
	h.say(h.alice, trap).public()
}

func TestOthersRecordsShowOnlyInAServerThatHasTheBot(t *testing.T) {
	h := start(t, userInstalls)
	h.press(h.bob, h.duel("ends"), "Resign")
	h.say(h.carol, "/stats user:@alice").public("1 won")

	for name, stranger := range map[string]standin.Actor{
		"a group DM":                      {Channel: 55, OwnInstall: true},
		"the bot's DM":                    {Channel: 56},
		"a user install in a server":      {Guild: strangeGuild, Channel: 57, OwnInstall: true},
		"a server with only the commands": {Guild: strangeGuild, Channel: 58},
	} {
		t.Log(name)
		stranger.User = h.carol.User
		h.say(stranger, "/stats user:@alice").private("only in a server").omits("1 won")
		stranger.User = h.alice.User
		h.say(stranger, "/stats user:@alice").public("1 won")
	}
}
