package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

func manager(a standin.Actor) standin.Actor {
	a.Manager = true
	return a
}

// configure leaves a row in each table of settings.
func (h *harness) configure() {
	h.say(manager(h.alice), "/settings language value:en")
	h.say(manager(h.alice), "/settings daily channel:#old hour:0") // which becomes a former channel
	h.say(manager(h.alice), "/settings daily channel:#general hour:23")
}

// giveTitle stores what winning a tournament would.
func (h *harness) giveTitle(a standin.Actor) {
	h.db().Do(fmt.Sprintf("INSERT INTO titles (guild_id, user_id, won) VALUES (%d, %d, 1)", a.Guild, a.User))
}

func TestSettingsNeedAManagerAndABotMember(t *testing.T) {
	h := start(t)
	stranger := manager(in(h.bob, 9))
	stranger.Guild = 77
	for _, line := range []string{"show", "language value:ja", "daily channel:#general", "unlist user:@bob"} {
		h.say(moderator(h.alice), "/settings "+line).private("Manage Server")
		h.say(stranger, "/settings "+line).private("as a member")
	}
	h.say(manager(h.alice), "/settings show").private("auto", "Daily post: off", "Integrations")
	h.say(manager(h.alice), "/settings language").private("`value`")
	h.say(manager(h.alice), "/settings daily hour:5").private("Nothing has changed")
	h.say(manager(h.alice), "/settings unlist").private("`user`")
	h.say(manager(h.alice), "/settings unlist user:@carol").private("none of")
	equal(t, "rows about a stranger", len(h.db().Search(h.carol.User.String())), 0)
	registered := string(Must(json.Marshal(h.server.Commands(0))))
	equal(t, "commands for Manage Server", strings.Count(registered, `"default_member_permissions":"32"`), 1)
}

func TestPublicMessagesFollowTheServerAndPrivateOnesTheReader(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		earlier := h.say(h.alice, trap).message()
		h.press(h.alice, earlier, "Resign")
		h.say(manager(h.alice), "/settings language value:ja").private("Language", "日本語")

		board := h.press(h.alice, earlier, "Rematch").public("[投了]").message()
		h.press(h.alice, board, "ヒント").private("you win")
		h.say(h.bob, trap).private("[Resign]")
		h.say(moderator(h.bob), "/stop").public("中止")
		h.say(h.bob, "/stop").private("Manage Messages")
		h.say(h.alice, trap).public("[投了]")
		h.say(h.alice, "/challenge ends").public().omits("Accept")
		h.say(h.alice, "/solve ends numbers:1 5 2").public("後手").omits("Play it")
		h.say(h.alice, "/solve ends numbers:1 5 2 private:true").private("Second player wins")
		h.say(h.alice, "/solve ends").private("Give me a row")
		h.say(h.alice, "/solve ends numbers:1.5").private("not a whole number")
		h.say(h.alice, "/stats").public("戦績")
		h.say(h.alice, "/leaderboard of:daily").public("連続正解")
		daily := h.say(h.alice, "/daily").private("[Resign]").message()
		h.finish(daily)
		h.press(h.alice, daily, "Share").public("が正解", "[今日の問題]")
		h.say(standin.Actor{User: h.alice.User, Channel: 9}, "/stats").says("Record of")

		h.say(manager(h.alice), "/settings language value:auto")
		h.say(h.alice, "/stats").says("Record of")
		h.bob.Locale = "ja"
		h.say(h.bob, "/stats").says("戦績")
	})
}

func TestAZoneSetsTheDayOfAServerAndFollowsItsPlayersIntoDMs(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db)) // at noon UTC on 1 March
		boss := manager(h.carol)
		typing := Must(h.server.Suggest(boss, "/settings zone value:kiri"))
		<-typing.Answered()
		equal(t, "suggestions", typing.Events()[0].Content, "Pacific/Kiritimati")
		h.say(boss, "/settings zone value:Mars/Olympus").private("no such time zone")
		h.say(h.alice, "/daily date:2027-03-02").private("not come yet")
		h.say(boss, "/settings daily channel:#puzzles hour:20")
		h.say(boss, "/settings zone value:Pacific/Kiritimati").private("20:00 `Pacific/Kiritimati`",
			fmt.Sprint("<t:", time.Date(2027, 3, 2, 6, 0, 0, 0, time.UTC).Unix()))

		board := h.say(h.alice, "/daily").private("Daily 2027-03-02").message()
		h.finish(board)
		inDM := in(h.alice, 9)
		inDM.Guild = 0
		h.say(inDM, "/daily").private("Daily 2027-03-02", "streak: 1 day")
		h.say(h.bob, "/leaderboard of:week").public("`alice` **3** lives")
		equal(t, "the export has the zone", strings.Contains(h.exportOf(h.alice), "Kiritimati"), true)

		// That day is still to come in UTC, and she has had her try at it.
		h.say(boss, "/settings zone value:UTC")
		h.pass(day)
		equal(t, "her attempt", h.match(h.say(h.alice, "/daily").message()).ID, h.match(board).ID)
	})
}

func TestADayThatWasPractisedCountsInNoOtherZone(t *testing.T) {
	h := start(t)
	h.say(manager(h.carol), "/settings zone value:Pacific/Kiritimati")
	h.pass(5 * time.Hour)
	h.say(h.alice, "/daily date:2027-03-01").private("practice")
	h.say(manager(h.carol), "/settings zone value:UTC")
	h.say(h.alice, "/daily").private("practice 2027-03-01")
}
