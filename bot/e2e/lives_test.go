package e2e

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

// slip plays best moves until one can lose, and then presses that.
func (h *harness) slip(board standin.Message) reply {
	h.Helper()
	for m := h.match(h.now(board)); !m.Over(); m = h.match(h.now(board)) {
		sol := Must(m.State().Solve(h.Context()))
		for _, move := range m.State().Moves() {
			if !Must(sol.Value(m.State(), move)).Win && !m.Slipped(move) {
				return h.playMove(board, m, move)
			}
		}
		h.playBest(board)
	}
	h.Fatal("no move could lose")
	return reply{}
}

func TestALosingMoveCostsALifeAndIsNotPlayed(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		post := h.assign(h.carol, homeworkRow).message()
		board := h.press(h.alice, post, "Try it").private("❤️❤️❤️", "costs a life").omits("Hint").message()
		h.press(h.alice, board, "Right").private("❤️❤️🖤", "Taking 7 (right) would lose", "[1, 5, 233, 7]", "[Left: 1](Right: 7)")
		h.pressStale(h.alice, board, "Right").says("❤️❤️🖤") // a double click

		h.restart(time.Hour)
		board = h.press(h.alice, post, "Try it").private("❤️❤️🖤", "(Right: 7)").message()
		h.press(h.alice, board, "Left").omits("would lose").omits("(Right")
		h.finish(board)
		h.shows(board, "❤️❤️🖤", at(h.alice)+" wins")
	})
}

func TestTheThirdSlipEndsADailyAndItsReviewShowsTheWay(t *testing.T) {
	h := start(t)
	h.pass(day) // to a day of cards
	board := h.say(h.alice, "/daily").says("Game of 31", "❤️❤️❤️ · a gentle day", "Deck: ").message()
	for range match.PuzzleLives {
		h.slip(board)
	}
	h.shows(board, "🖤🖤🖤", "out of lives", "start a streak")
	h.say(h.alice, "/stats").says("0 solved, 1 missed")
	h.say(h.alice, "/history").says("Daily 2027-03-02", "[Review 1]")
	h.press(h.alice, board, "Share").public("🖤🖤🖤", "🟥", "got away")

	review := h.press(h.alice, board, "Review").private("cost you a life", "review.png").message()
	lost := h.match(h.now(board))
	retry := h.press(h.alice, review, "Retry").private("practice").message()
	equal(t, "Retry starts where the last life went", slices.Equal(h.match(retry).Moves, lost.Moves), true)
	h.press(h.alice, review, "Explore").private("Move")

	again := h.press(h.alice, board, "Rematch").private("practice 2027-03-02", "❤️❤️❤️", "[Hint]").omits("Undo").message()
	h.finish(again)
	h.say(h.alice, "/stats").says("0 solved, 1 missed")
}

func TestAnySolveKeepsTheStreakAndSharesDiffer(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := watchDailyPosts(t, on(db))
		h.set("daily channel:#general hour:13")
		h.after(time.Hour, 1).says("a gentle day")
		clean, lucky := h.say(h.alice, "/daily").message(), h.say(h.bob, "/daily").message()
		h.finish(clean)
		h.slip(lucky)
		h.finish(lucky)
		h.press(h.alice, clean, "Share").public("❤️❤️❤️", "🟩🟩🟩🟩🟩🏆").omits("🟥")
		h.press(h.bob, lucky, "Share").public("❤️❤️🖤", "🟥", "solved it", "streak: 1 day")

		h.pass(12 * time.Hour)
		h.solveDaily(h.bob) // today's lives are not yesterday's
		h.after(12*time.Hour, 2).says("`alice` ❤️❤️❤️", "`bob` ❤️❤️🖤")
		h.after(day, 3).says("a tricky day")
		h.after(3*day, 4).says("a tough day")
	})
}

func TestAnEarlierDayIsPractice(t *testing.T) {
	h := start(t)
	monday := h.match(h.say(h.bob, "/daily").message())
	h.pass(day)
	for _, date := range []string{"yesterday", "2027-03-01", "2027/3/1"} {
		board := h.say(h.alice, "/daily date:"+date).private("practice 2027-03-01", "❤️❤️❤️").message()
		equal(t, "the puzzle of "+date, h.match(board).Setup, monday.Setup)
		h.finish(board)
	}
	equal(t, "alice's attempts", len(Must(h.Store.Attempts(t.Context(), h.alice.User))), 0)
	h.say(h.bob, "/daily date:yesterday").says("practice") // his open attempt stopped counting six hours ago

	h.say(h.alice, "/daily date:2027-03-02").private("Daily 2027-03-02").omits("practice")
	h.say(h.alice, "/daily date:2027-03-03").private("not come yet", "2027-03-02")
	h.say(h.alice, "/daily date:01/02/2027").private("2027-01-02", "2027-02-01")
	h.say(h.alice, "/daily date:1969-12-31").private("cannot read")
}

func TestADailyThatWasOpenAtTheUpgradeKeepsItsPuzzleAndItsRules(t *testing.T) {
	h := start(t, upgradedFrom(t, underWayInFormatTwo))
	stored := strings.Fields(h.db().Rows("SELECT first_id || ' ' || second_id FROM matches WHERE mode = 'daily' AND status = 'live'")[0])
	dave := h.alice
	dave.User = snowflake.ID(max(Must(strconv.ParseInt(stored[0], 10, 64)), Must(strconv.ParseInt(stored[1], 10, 64))))
	board := h.say(dave, "/daily").omits("❤️").message()
	equal(t, "today's puzzle after the upgrade", h.match(h.say(h.carol, "/daily").message()).Setup, h.match(board).Setup)
	h.slip(board).omits("would lose")
	h.blunder(board)
	h.press(dave, board, "Share").private("no longer works")
}

func TestAStreakFromBeforeLivesCarriesOn(t *testing.T) {
	h := start(t, upgradedFrom(t, "../testdata/releases/2/sente.sqlite"))
	h.pass(day)
	board := h.say(h.alice, "/daily").message()
	h.slip(board)
	h.finish(board)
	h.shows(board, "streak: 2 days")
}
