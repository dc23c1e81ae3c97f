package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

func TestErasingGivesNoSecondTryAtADailyOrAnExercise(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		post := h.assign(h.carol, homeworkRow).message()
		h.press(h.alice, h.press(h.alice, post, "Try it").message(), "Resign")
		h.press(h.alice, h.say(h.alice, "/daily").message(), "Resign")
		h.pass(time.Minute)
		h.erase(h.alice)

		for _, again := range []reply{h.say(h.alice, "/daily"), h.press(h.alice, post, "Try it")} {
			h.finish(again.says("counts for nothing").events[0].Message)
		}
		equal(t, "attempts", len(h.db().Rows("SELECT 1 FROM dailies UNION ALL SELECT 1 FROM exercise_attempts")), 0)

		h.pass(24 * time.Hour)
		h.say(h.alice, "/daily").omits("practice")
		h.press(h.alice, h.assign(h.carol, "/exercise cards").message(), "Try it").omits("practice")
	})
}

func TestErasingDoesNotLetARemovedPlayerBack(t *testing.T) {
	e := host(t, 4, "ends")
	player := e.players[0]
	e.say(e.alice, "/tournament remove user:@"+player.Username)
	e.erase(player)
	e.press(player, e.lobby, "Join").private("You erased your data")

	e.pass(time.Second)
	next := e.say(in(e.alice, 7), "/tournament ends").message()
	e.press(in(player, 7), next, "Join").says("Players: 1")
}

func TestAnErasureLeavesOneKeyedRecordFor35Days(t *testing.T) {
	h, other := start(t), startSerial(t)
	for _, each := range []*harness{h, other} {
		each.finish(each.say(each.alice, trap).message())
		each.erase(each.alice)
	}
	const hashes = "SELECT user_hash FROM erasures"
	equal(t, "rows with the ID", len(h.db().Search(h.alice.User.String())), 0)
	equal(t, "another database has the same hash", h.db().Rows(hashes)[0] == other.db().Rows(hashes)[0], false)
	equal(t, "it is exported", strings.Contains(h.exportOf(h.alice), "last_erased"), true)

	h.pass(store.ErasureKept - time.Hour)
	equal(t, "records", len(h.db().Rows(hashes)), 1)
	h.pass(time.Hour)
	equal(t, "records after 35 days", len(h.db().Rows(hashes)), 0)
}

func TestAnErasureByTheOperatorRedrawsWhatTheUserLeaves(t *testing.T) {
	h := start(t)
	board := h.duel("ends")
	lobby := h.say(in(h.carol, 7), "/tournament ends").message()
	h.press(in(h.alice, 7), lobby, "Join").says(listed(h.alice))

	h.server.Break("/messages", 1, Refuse(http.StatusBadGateway, 0))
	erased := make(chan error, 1)
	go func() { erased <- bot.EraseUser(t.Context(), h.Store, h.config, h.alice.User, h.deps) }()
	Until(t, "the edit that failed has been tried again", func() bool {
		h.clock.Advance(time.Second)
		return len(erased) > 0
	})
	Must(0, <-erased)
	h.shows(board, at(h.bob)+" wins")
	equal(t, "the board names her", strings.Contains(h.now(board).Content, at(h.alice)), false)
	equal(t, "the lobby names her", strings.Contains(h.now(lobby).Content, listed(h.alice)), false)
}

func TestErasingGivesNoSecondTryInALaterZone(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		h.say(manager(h.carol), "/settings zone value:Pacific/Kiritimati")
		h.press(h.alice, h.say(h.alice, "/daily").says("2027-03-02").message(), "Resign")
		h.erase(h.alice)
		h.say(manager(h.carol), "/settings zone value:UTC")

		inDM := in(h.alice, 9) // where her days are now those of UTC
		inDM.Guild = 0
		h.pass(day)
		h.say(inDM, "/daily").says("2027-03-02", "counts for nothing")
		h.pass(day)
		h.say(inDM, "/daily").omits("practice")
	})
}

func TestErasingCostsNoDayThatNobodyHadOpened(t *testing.T) {
	h := start(t)
	h.say(manager(h.carol), "/settings zone value:Pacific/Kiritimati")
	h.erase(h.alice)
	h.pass(day)
	inDM := in(h.alice, 9)
	inDM.Guild = 0
	h.say(inDM, "/daily").says("Daily 2027-03-02").omits("practice")
}
