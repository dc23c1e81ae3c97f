package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// tryEveryLosingMove presses each losing move of a lesson, and returns how many there were.
func (h *harness) tryEveryLosingMove(board standin.Message) (refused int) {
	h.Helper()
	before := h.match(h.now(board))
	sol := Must(before.State().Solve(h.Context()))
	for _, move := range before.State().Moves() {
		if Must(sol.Value(before.State(), move)).Win {
			continue
		}
		h.playMove(board, h.match(h.now(board)), move).private("❌").omits("❤️").omits("💔")
		equal(h, "the moves made", len(h.match(h.now(board)).Moves), len(before.Moves))
		refused++
	}
	return refused
}

func TestEachCourseSurvivesEveryMistakeAndLeadsToAGame(t *testing.T) {
	inBothForms(t, func(h *harness, _ bool) {
		for game, language := range map[string]string{"ends": "en-US", "cards": "ja"} {
			h.alice.Locale = language
			next, heading := "Next", "Lesson"
			if language == "ja" {
				next, heading = "次へ", "レッスン"
			}

			shown := h.say(h.alice, "/learn game:"+game)
			for number := 1; number <= 5; number++ {
				board := shown.private(heading).message()
				equal(h, "the lesson", h.match(board).Round, number)
				refused := 0
				for !h.match(h.now(board)).Over() {
					refused += h.tryEveryLosingMove(board)
					h.playBest(board)
				}
				equal(h, "the lesson was won", h.match(h.now(board)).PuzzleResult(), match.Solved)
				equal(h, "some move was refused", refused > 0, true)
				shown = h.press(h.alice, board, next)
			}

			last := h.match(shown.public().message())
			equal(h, "the game", fmt.Sprint(last.Kind, last.Mode, last.Level, last.Host), fmt.Sprint(game, match.Solo, games.Perfect, games.First))
		}
	})
}

func TestALessonGivesItsReasonAndCountsForNothing(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, "/learn").private("Lesson 1", "[4, 9, 1, 3]").omits("Resign").omits("Undo").message()
	h.press(h.alice, board, "Left").private("4 (left) loses: it uncovers 9", "(Left: 4)")
	h.pressStale(h.alice, board, "Left").says("out of date", "it uncovers 9") // a double click
	h.restart(time.Hour)
	h.press(h.alice, board, "Right").omits("loses")
	h.finish(board)
	h.shows(board, "Next is lesson 2 of 5.")
	h.say(h.alice, "/stats").says("No finished games")
	h.say(h.alice, "/history").says("No finished game has a move to review")

	folding := h.say(h.alice, "/learn lesson:5").private("Lesson 5").message()
	h.press(h.alice, folding, "Left").says("The row folds to `3, -4, 1, 5, 8`.", "12 (left) loses")
}

func TestSenteTakesTheBaitInALesson(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, "/learn game:cards lesson:4").message()
	h.press(h.alice, board, "4").says("Sente took 3.", "Total **24**")
}

func TestALessonIsNoWayToPeek(t *testing.T) {
	h := start(t)
	h.press(h.alice, h.assign(h.carol, "/exercise ends numbers:4 9 1 3").message(), "Try it")
	h.say(h.alice, "/learn").private("No peeking")

	won := h.say(h.bob, "/learn lesson:2").message()
	h.finish(won)
	h.duel("cards rated:true")
	h.say(h.bob, "/learn lesson:2").private("must wait")
	h.press(h.bob, won, "Next").private("must wait")
}

func TestOnlyALessonLeadsToTheNext(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, trap).message()
	h.finish(board)
	h.await(Must(h.server.Press(h.alice, h.now(board), view.ButtonOn(h.match(board), view.ButtonLesson, 0).String()))).private("I do not know that button")
}

func TestHelpAndAFirstLossPointToTheCourse(t *testing.T) {
	h := start(t)
	h.say(h.alice, "/help").says("/learn")
	for game, want := range []bool{true, false} {
		board := h.say(h.alice, trap).message()
		last := h.press(h.alice, board, "Right", "Left")
		h.shows(board, "Sente wins")
		equal(t, fmt.Sprint("the advice after game ", game), strings.Contains(last.String(), "/learn"), want)
		if want {
			last.private("/learn")
		}
	}
	won := h.say(h.bob, trap).message()
	h.press(h.bob, won, "Left", "Left").says(at(h.bob) + " wins").omits("/learn")
}

func TestLearnGoesOnFromTheFirstLessonThatIsNotFinished(t *testing.T) {
	h := start(t)
	for _, command := range []string{"/learn", "/learn lesson:3"} {
		h.finish(h.say(h.alice, command).message())
	}
	h.say(h.alice, "/learn").says("Ends", "Lesson 2")
	h.say(h.alice, "/learn game:cards").says("Lesson 1")
}
