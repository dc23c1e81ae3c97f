package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/standin"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

const day = 24 * time.Hour

func (h *harness) solveDaily(actors ...standin.Actor) {
	for _, a := range actors {
		h.finish(h.say(a, "/daily").message())
	}
}

func TestListsOfStreaksAndRuns(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		streaks := func() reply { return h.say(h.server.Actor("dave"), "/leaderboard of:daily").public().pings() }
		streaks().says("Nobody here has a streak")
		h.solveDaily(h.alice, h.bob)
		late := h.say(h.carol, "/daily").message()
		h.pass(day)
		h.solveDaily(standin.Actor{User: h.bob.User, Channel: 9}, h.carol)
		streaks().says("` 1` `bob` **2** days", "` 2` `alice` **1** day\n", "` 2` `carol` **1** day")
		h.finish(late) // too late to count
		h.press(h.alice, h.say(h.alice, "/daily").message(), "Resign")
		streaks().says("` 2` `alice` **1** day\n", "` 2` `carol` **1** day") // alice has used her one miss
		h.pass(2 * day)
		streaks().says("` 1` `bob` **2** days").omits("alice")
		h.pass(day)
		streaks().says("Nobody")

		run := h.say(standin.Actor{User: h.bob.User, Channel: 9}, "/puzzle").message()
		h.say(h.alice, "/leaderboard of:puzzle").says("No runs")
		h.finish(run)
		run = h.say(h.alice, "/puzzle").message()
		h.finish(run)
		h.press(h.alice, run, "Next")
		h.finish(run)
		h.say(h.bob, "/puzzle")
		h.say(h.alice, "/leaderboard of:puzzle game:ends").says("` 1` `alice` **2** puzzles", "` 2` `bob` **1** puzzle", "only to ratings")
	})
}

func TestOnlyThoseOnAListKeepTheirLastName(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		kept := func(name string, want int) { equal(t, "rows with "+name, len(h.db().Search(name)), want) }
		h.alice.GlobalName, h.bob.GlobalName, h.bob.Nick = "Alice A.", "Robert", "@everyone\n`<@1>`"
		h.press(h.bob, h.duel("ends rated:true"), "Resign", "Resign")
		h.say(h.carol, trap)
		h.say(h.carol, "/leaderboard").says("` 1` `Alice A.` **1662?**", "` 2` `@everyone ˋ<@1>ˋ` **1338?**").pings()
		kept("carol", 0)

		h.say(h.carol, "/daily")
		h.bob.Nick = ""
		h.say(h.bob, "/leaderboard").says("`Robert`")
		h.pass(2 * day)
		kept("carol", 0)
		kept("Robert", 1)

		export := h.exportOf(h.bob)
		equal(t, "the name is exported", strings.Contains(export, `"Robert"`), true)
		h.solveDaily(h.bob, h.alice)
		h.erase(h.bob)
		kept("Robert", 0)
		h.say(h.alice, "/daily").says("1 in this server has")

		h.db().Do("DELETE FROM members") // as an earlier version left it
		h.say(h.carol, "/leaderboard").says("` 1` " + at(h.alice)).pings()
		h.say(h.alice, "/help")
		h.say(h.carol, "/leaderboard").says("` 1` `Alice A.`")
	})
}

func TestUnlistLastsUntilTheyNextPlayHere(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		h.press(h.bob, h.duel("ends rated:true"), "Resign", "Resign")
		h.solveDaily(h.alice)
		h.finish(h.say(h.alice, "/puzzle").message())
		h.say(manager(h.bob), "/settings unlist user:@alice").private("No rating is lost")
		h.say(standin.Actor{User: h.alice.User, Channel: 9}, trap)
		lists := []string{"/leaderboard", "/leaderboard of:daily", "/leaderboard of:puzzle"}
		for _, list := range lists {
			h.say(h.alice, list).omits("alice").omits(at(h.alice))
		}
		equal(t, "rows with the name", len(h.db().Search("alice")), 0)
		h.say(h.alice, "/stats").says("1662")
		h.say(h.alice, trap)
		for _, list := range lists {
			h.say(h.bob, list).says("` 1` `alice`")
		}
	})
}

func TestFullListsOfTheLongestNamesFit(t *testing.T) {
	h := start(t)
	for i := 1; i <= 11; i++ {
		h.db().Do(fmt.Sprintf(`INSERT INTO members (guild_id, user_id, name) VALUES (%d, %d, '%s');
			INSERT INTO ratings SELECT %[2]d, %[1]d, column1, 1500, 300, 0.06, 10000, 1 FROM (VALUES ('ends'), ('cards'))`, standin.Guild, i, strings.Repeat("😀", 32)))
	}
	last := standin.Actor{User: 11, Guild: standin.Guild, Channel: standin.Channel, Username: strings.Repeat("😀", 32)}
	equal(t, "rows for a stranger", strings.Count(h.say(h.alice, "/leaderboard").public().String(), "` 1` `😀"), 20)
	equal(t, "rows for the eleventh", strings.Count(h.say(last, "/leaderboard").public("⋯").String(), "` 1` `😀"), 22)
}

func TestABlankNameGivesWayToTheNextThatShows(t *testing.T) {
	h := start(t)
	h.alice.Nick, h.alice.GlobalName = "\u3164", "Alice A."
	h.bob.Nick, h.bob.GlobalName = "\u2800", "\u3164\u2800"
	h.solveDaily(h.alice)
	h.solveDaily(h.bob)
	h.say(h.carol, "/leaderboard of:daily").says("`Alice A.`", "`bob`")

	h.db().Do("UPDATE members SET name = '\u3164'") // as an earlier version kept it
	h.say(h.carol, "/leaderboard of:daily").says(at(h.alice), at(h.bob)).pings()
}
