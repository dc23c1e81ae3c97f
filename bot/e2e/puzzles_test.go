package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// blunder makes a losing move whenever it can, until the game is over.
func (h *harness) blunder(board standin.Message) {
	for m := h.match(h.now(board)); !m.Over(); m = h.match(h.now(board)) {
		s := m.State()
		sol := Must(s.Solve(h.Context()))
		best, _, _ := games.Best(s, sol)
		move := best[0]
		for _, other := range s.Moves() {
			if !Must(sol.Value(s, other)).Win && !m.Slipped(other) {
				move = other
			}
		}
		h.playMove(board, m, move)
	}
}

func TestTheDailyLoop(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		midnight := fmt.Sprintf("Next puzzle <t:%d:R>", noon().Add(12*time.Hour).Unix())
		missed := h.say(h.alice, "/daily").says("You can win this").message()
		h.playBest(missed)
		equal(t, "a claim after the first move", strings.Contains(h.now(missed).Content, "can win"), false)
		h.slip(missed)
		h.press(h.alice, missed, "Resign")
		h.shows(missed, "Sente wins", "start a streak", "Nobody here has solved it", midnight)
		h.say(h.alice, "/stats").says("Dailies: 0 solved, 1 missed").omits("No finished game")

		seen := h.now(missed)
		post := h.press(h.alice, missed, "Share").public("🖤🖤🖤", "🟩", "🟥", "Can you find the win?").pings().message()
		h.shows(missed, "(Share)")
		h.pressStale(h.alice, seen, "Share").private("already")

		solved := h.press(h.bob, post, "Daily puzzle").private(at(h.bob) + " to move").message()
		h.finish(solved)
		h.shows(solved, "streak: 1 day", "1 in this server has solved it", midnight)
		h.press(h.alice, post, "Daily puzzle").private("Sente wins", "1 in this server")

		// Somebody who solved it elsewhere counts here once they open it here.
		dm := standin.Actor{User: h.carol.User, Channel: 9}
		elsewhere := h.say(dm, "/daily").message()
		h.finish(elsewhere)
		h.say(dm, "/daily").says("streak: 1 day").omits("this server").omits("Nobody")
		h.say(h.carol, "/daily").says("2 in this server have")
		h.pass(24 * time.Hour)
		h.press(h.bob, solved, "Share").says("A new puzzle is ready", "2027-03-01", "solved it!")
	})
}

func TestAShareThatIsRefusedCanBeTriedAgain(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, "/daily").message()
	h.finish(board)
	h.server.Break("/webhooks/", 1, Refuse(http.StatusForbidden, 50013))
	h.press(h.alice, board, "Share").private()
	h.press(h.alice, h.say(h.alice, "/daily").message(), "Share").public("solved it")
}

func TestARunIsTheSolvesInARow(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		board := h.say(h.alice, "/puzzle").private("Ends").message()
		h.finish(board)
		h.shows(board, "1 in a row", "[Next][Review]")
		seen := h.now(board)
		one, other := h.click(h.alice, seen, "Next"), h.click(h.alice, seen, "Next")
		h.await(one).private("Game of 31", "Puzzle rating 1200")
		h.await(other).private("Puzzle rating 1200")
		equal(t, "puzzles after a double click", len(h.db().Rows("SELECT 1 FROM matches")), 2)

		h.restart(time.Hour)
		board = h.say(in(h.alice, 7), "/puzzle game:ends").says("Game of 31", "that you have open").events[0].Message
		h.finish(board)
		h.shows(board, "2 in a row: your best")
		board = h.say(h.alice, "/puzzle").message()
		h.blunder(board)
		h.shows(board, "ends 2 in a row", "best: 2", "[Next][Review]")
		h.press(h.alice, board, "Review").private("review.png", "[Retry]")
		h.say(h.alice, "/stats").says("Best run: 2").omits("won")

		board = h.say(h.alice, "/puzzle game:cards").says("Game of 31").message()
		h.finish(board)
		h.shows(board, "1 in a row")
		h.press(h.alice, board, "Next").says("Game of 31")
		h.press(h.alice, board, "Resign").says("best: 2")
		h.press(h.alice, board, "Next").says("Game of 31")
	})
}

func TestTwoRunsCannotBeginAtOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		for i := range 10 {
			a := h.server.Actor(fmt.Sprint("p", i))
			one, other := Must(h.server.Slash(a, "/puzzle")), Must(h.server.Slash(a, "/puzzle"))
			equal(t, "the puzzle", buttonID(h.await(one).message()), buttonID(h.await(other).message()))
		}
	})
}

func TestASolveCountsUntilSixHoursAfterItsDay(t *testing.T) {
	h := start(t)
	inTime, late := h.say(h.alice, "/daily").message(), h.say(h.bob, "/daily").message()
	invitation := view.ButtonID{Action: view.ButtonDaily, Version: h.match(inTime).Day}.String()
	h.pass(12*time.Hour + match.DailyGrace - time.Minute)
	h.finish(inTime)
	h.shows(inTime, "streak: 1 day")
	post := h.say(h.carol, "/stats").message()
	h.pressID(h.carol, post, invitation).private("Daily 2027-03-01")

	h.pass(2 * time.Minute)
	h.finish(late)
	h.shows(late, "That was practice")
	h.say(h.bob, "/stats").omits("streak")
	h.pressID(h.server.Actor("dave"), post, invitation).private("practice 2027-03-01")
}

func TestADailyThatIsResumedTooLateSaysSo(t *testing.T) {
	h := start(t)
	h.say(h.alice, "/daily")
	h.say(manager(h.carol), "/settings zone value:Pacific/Pago_Pago")
	h.say(h.alice, "/daily").omits("only practice")
	h.pass(19 * time.Hour)
	h.say(h.alice, "/daily").says("Daily 2027-03-01", "only practice")
}

func TestAStreakSurvivesOneMissedDayInSeven(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		for i, want := range []string{"**1** day", "**1** day", "**2** days", "**2** days", "Nobody"} {
			if i == 0 || i == 2 {
				h.finish(h.say(h.alice, "/daily").message())
			}
			h.say(h.bob, "/leaderboard of:daily").says(want)
			h.pass(day)
		}
		h.say(h.alice, "/stats").says("Best streak: 2 days").omits("🔥")
	})
}

func TestADaysPuzzleIsTheOneThatWasStored(t *testing.T) {
	h := start(t)
	h.db().Do(fmt.Sprintf("INSERT INTO daily_puzzles VALUES (%d, 'ends', '8 15 3 7', '', 1, 0)", puzzle.Day(h.clock.Now())))
	board := h.say(h.alice, "/daily").private("[8, 15, 3, 7]").message()
	h.press(h.alice, board, "Left")
	h.finish(board)
	h.press(h.alice, h.press(h.alice, board, "Review").message(), "All moves").says("8 (left) 💔 refused", "7 (right) ✓")
}
