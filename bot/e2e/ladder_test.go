package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/view"
)

func TestTheLadderRatesEachGameAndEndsAtTheFirstLosingMove(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		board := h.say(h.alice, "/puzzle game:ends").private("Puzzle rating 1200", "higher total").omits("Hint").omits("Undo").message()
		equal(t, "the puzzle that is resumed", h.match(h.say(h.alice, "/puzzle game:cards").events[0].Message).ID, h.match(board).ID)
		h.finish(board)
		won := h.match(h.now(board)).Ratings[0]
		equal(t, "a win raises it", won.After > won.Before, true)

		h.press(h.alice, board, "Next").says(fmt.Sprint("Puzzle rating ", won.After)).omits("higher total")
		h.slip(board).says("let the win go", "❌", "loses", "That ends 1 in a row", "[Next][Review]").omits("Sente wins")
		lost := h.match(h.now(board)).Ratings[0]
		equal(t, "a miss lowers it", lost.After < lost.Before, true)
		h.press(h.alice, h.press(h.alice, board, "Next").private("Ends").message(), "Resign")
		h.say(h.alice, "/puzzle game:cards").says("Puzzle rating 1200")

		h.say(h.bob, "/leaderboard of:ladder").public("`alice` **", "Nobody here has one yet")
		h.say(h.bob, "/leaderboard of:puzzle").public("**1** puzzle")
		h.say(h.alice, "/stats").public("3 puzzles", "<ladder.png>")
		export := h.exportOf(h.alice)
		equal(t, "the export has the course", strings.Contains(export, "after_each_puzzle"), true)
		h.erase(h.alice)
		equal(t, "rows with her ID", len(h.db().Search(h.alice.User.String())), 0)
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
	h.db().Do(fmt.Sprintf("INSERT INTO daily_puzzles VALUES (%d, 'ends', '8 15 3 7', '', 1)", puzzle.Day(h.clock.Now())))
	board := h.say(h.alice, "/daily").private("[8, 15, 3, 7]").message()
	h.press(h.alice, board, "Left")
	h.finish(board)
	h.press(h.alice, h.press(h.alice, board, "Review").message(), "All moves").says("8 (left) 💔 refused", "7 (right) ✓")
}

func TestLearnGoesOnFromTheFirstLessonThatIsNotFinished(t *testing.T) {
	h := start(t)
	for _, command := range []string{"/learn", "/learn lesson:3"} {
		h.finish(h.say(h.alice, command).message())
	}
	h.say(h.alice, "/learn").says("Ends", "Lesson 2")
	h.say(h.alice, "/learn game:cards").says("Lesson 1")
}

func TestResultsSayWhereLivesWereLost(t *testing.T) {
	h := start(t)
	set := h.say(h.carol, "/exercise ends numbers:8 15 3 7").says("Nobody can fail")
	post := set.events[0].Message
	for _, pupil := range []standin.Actor{h.alice, h.bob} {
		h.press(pupil, h.press(pupil, post, "Try it").message(), "Left")
	}
	h.press(h.carol, post, "Results").private("Move 1 cost the most: 2 lives", "lost at move 1")
	h.say(h.carol, "/exercise ends").omits("Nobody can fail")
}

func TestAPuzzleThatIsLeftIsLost(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, "/puzzle game:ends").message()
	h.pass(match.IdleLife)
	rating := h.match(board).Ratings[0]
	equal(t, "the rating falls", 0 < rating.After && rating.After < rating.Before, true)
	h.say(h.alice, "/puzzle game:ends").says(fmt.Sprint("Puzzle rating ", rating.After))
}

func TestADayThatWasPractisedCountsInNoOtherZone(t *testing.T) {
	h := start(t)
	h.say(manager(h.carol), "/settings zone value:Pacific/Kiritimati")
	h.pass(5 * time.Hour)
	h.say(h.alice, "/daily date:2027-03-01").private("practice")
	h.say(manager(h.carol), "/settings zone value:UTC")
	h.say(h.alice, "/daily").private("practice 2027-03-01")
}
