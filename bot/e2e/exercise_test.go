package e2e

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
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

// homeworkRow is won only by taking the 1, and then the 233.
const homeworkRow = "/exercise ends numbers:1 5 233 7"

// assign sets an exercise, and leaves out the note that one so short cannot be failed.
func (h *harness) assign(a standin.Actor, line string) reply {
	h.Helper()
	r := h.say(a, line)
	r.events = slices.DeleteFunc(r.events, func(e standin.Event) bool { return strings.HasPrefix(e.Content, "Nobody can fail") })
	return r
}

// tryExercise has somebody lose so many lives at an exercise, and then solve it if they can.
func (h *harness) tryExercise(a standin.Actor, post standin.Message, slips int) standin.Message {
	h.Helper()
	board := h.press(a, post, "Try it").private().message()
	for range slips {
		h.slip(board)
	}
	h.finish(board)
	return board
}

func TestAClassDoesAnExercise(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		teacher, dave := h.server.Actor("teacher"), h.server.Actor("dave")
		post := h.assign(teacher, "/exercise cards played:5 2 title:Week 1").
			public("Week 1", "Total **7**", "5 ×3", "Nobody has tried", "[Try it][Results][Close]").omits("player wins").pings().message()

		h.tryExercise(h.alice, post, 1)
		h.pass(time.Second)
		h.shows(h.tryExercise(h.bob, post, 0), "2 solved, of 2")
		h.tryExercise(h.carol, post, 3)
		unfinished := h.press(dave, post, "Try it").message()
		h.slip(unfinished)
		h.shows(h.tryExercise(h.carol, post, 0), "Exercise, practice")
		h.pass(time.Second)
		const solvers = "` 1` `bob` ❤️❤️❤️\n` 2` `alice` ❤️❤️🖤\n"
		h.shows(post, "2 solved, of 4 who tried", solvers)

		h.press(h.bob, post, "Results").private("whoever set this")
		h.press(h.bob, post, "Close").private("whoever set this")
		const others = "`dave` ❤️❤️🖤 not finished · lost at move 3\n` –` `carol` missed"
		h.press(teacher, post, "Results").private(strings.TrimSpace(solvers)+" · lost at move 3", others)
		h.press(moderator(h.bob), post, "Results").private(strings.TrimSpace(solvers))
		elsewhere := moderator(in(h.bob, 7))
		madeUp := view.ButtonID{Action: view.ButtonResults, Match: buttonID(post).Match}
		h.await(Must(h.server.Press(elsewhere, h.say(elsewhere, "/help").message(), madeUp.String()))).private("whoever set this")

		h.press(teacher, post, "Close").public("First player wins", "[Try it][Results][Explore]", solvers)
		h.finish(unfinished)
		h.shows(unfinished, "does not count")
		h.press(teacher, post, "Results").private(strings.TrimSpace(solvers)+" · lost at move 3", others)
		h.press(h.server.Actor("late"), post, "Try it").private("practice")
		analysis := h.press(h.bob, post, "Explore").private("Total **7**").message()
		h.press(h.bob, analysis, "5").private("Total **12**")
	})
}

func TestTheSolverTakesTheSeatThatWinsAndEverybodyMeetsTheSameReplies(t *testing.T) {
	h := start(t)
	for _, line := range []string{"/exercise ends numbers:1 5 2 4 1", "/exercise cards played:5", "/exercise ends", "/exercise cards", "/exercise cards fresh:true"} {
		post := h.assign(h.carol, line).public().message()
		one, other := h.match(h.now(h.tryExercise(h.alice, post, 0))), h.match(h.now(h.tryExercise(h.bob, post, 0)))
		equal(t, line+": the result", one.PuzzleResult(), match.Solved)
		equal(t, line+": the moves are equal", slices.Equal(one.Moves, other.Moves), true)
	}
}

func TestABoardSaysWhenTheBotHasMovedFirst(t *testing.T) {
	h := start(t)
	post := h.assign(h.carol, "/exercise ends numbers:1 5 2").message()
	h.press(h.alice, post, "Try it").private("Sente took", at(h.alice)+" to move").omits("💡")
}

func TestOfTwoWithTheSameLivesTheFirstToFinishIsAhead(t *testing.T) {
	h := start(t)
	post := h.assign(h.carol, homeworkRow).message()
	slow := h.press(h.alice, post, "Try it").message()
	h.tryExercise(h.bob, post, 0)
	h.pass(time.Second)
	h.finish(slow)
	h.pass(time.Second)
	h.shows(post, "` 1` `bob` ❤️❤️❤️\n` 2` `alice` ❤️❤️❤️")
}

func TestExercisesThatCannotBe(t *testing.T) {
	h := start(t)
	for options, want := range map[string]string{
		"cards played:6 6 6 6 5 2":                          "That game is over",
		"cards played:6 6 6 6 5 5":                          "That game is over",
		"cards played:6 6 6 6 6":                            "only 4",
		"cards fresh:true limit:20":                         "`fresh`",
		"cards fresh:true played:5":                         "`played`",
		"ends numbers:" + strings.Repeat("1 ", 100):         "at most",
		"ends numbers:1 2 x3":                               "x3",
		"ends numbers:9 1 title:" + strings.Repeat("a", 81): "81 characters",
	} {
		h.assign(h.alice, "/exercise "+options).private(want)
	}
	stranger := in(h.bob, 9)
	stranger.Guild = 77
	h.assign(stranger, homeworkRow).private("as a member")
	h.server.SetBarred(5, true)
	h.assign(in(h.alice, 5), homeworkRow).private("cannot post")
	equal(t, "exercises stored", len(h.db().Rows("SELECT 1 FROM exercises")), 0)
}

func TestAPersonHasAtMostFiveOpen(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		var racing []*standin.Interaction
		for range 2 * puzzle.MaxOpenExercises {
			racing = append(racing, Must(h.server.Slash(h.alice, homeworkRow)))
		}
		for _, in := range racing {
			h.await(in)
		}
		equal(t, "exercises", len(h.db().Rows("SELECT 1 FROM exercises")), puzzle.MaxOpenExercises)
		h.assign(h.alice, homeworkRow).private("five exercises open")
		h.press(h.alice, h.say(h.alice, "/exercise list").private().message(), "Close 1").private("It is closed")
		h.assign(h.alice, homeworkRow).public()
		h.say(h.bob, "/exercise list").private("no exercises")
	})
}

func TestAnExerciseClosesAndIsDeletedByItself(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		post := h.assign(h.carol, homeworkRow).message()
		h.tryExercise(h.alice, post, 0)
		made := view.ButtonID{Action: view.ButtonExplore, Match: buttonID(post).Match}
		h.await(Must(h.server.Press(h.bob, post, made.String()))).private().omits("233")

		h.pass(puzzle.ExerciseOpenFor - time.Second)
		h.shows(post, "[Close]")
		h.pass(time.Second)
		h.shows(post, "First player wins, with the moves in bold: **1 (left)**", "[Explore]")
		h.pass(puzzle.ExerciseKeptFor - time.Hour)
		h.press(h.carol, post, "Results").private("`alice`")
		h.pass(time.Hour)
		equal(t, "rows", len(h.db().Rows("SELECT 1 FROM exercises UNION ALL SELECT 1 FROM exercise_attempts")), 0)
		h.press(h.carol, post, "Results").private().omits("alice")
	})
}

func TestATitleAndANameStayText(t *testing.T) {
	h := start(t)
	post := h.assign(h.carol, homeworkRow+" title:@everyone **x** `y` <@"+h.bob.User.String()+">").public("`@everyone **x** ˋyˋ <@").pings().message()
	for i, pupil := range h.people(70) {
		pupil.Nick = fmt.Sprint("=SUM(A1), \"@here\" ", i)
		h.press(pupil, h.press(pupil, post, "Try it").message(), "Left", "Left")
	}
	h.pass(time.Second)
	h.shows(post, "`=SUM(A1), \"@here\" 0`")

	file := h.press(h.carol, post, "Results").private("of 70", "results.csv").message().Files[0]
	rows := Must(csv.NewReader(bytes.NewReader(file.Data)).ReadAll())
	equal(t, "rows", len(rows), 1+70)
	for _, row := range rows[1:] {
		equal(t, row[1]+" is marked as text", strings.HasPrefix(row[1], `'=SUM(A1), "@here"`), true)
	}
}

func TestExercisesAreExportedAndErased(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		h.alice.Nick = "Ann Onymous"
		own := h.assign(h.alice, homeworkRow+" title:Her title").message()
		other := h.assign(h.carol, "/exercise cards").message()
		h.tryExercise(h.alice, other, 1)
		h.tryExercise(h.bob, own, 0)
		h.press(h.alice, own, "Try it")
		h.pass(time.Second)
		h.shows(other, "Ann Onymous")

		exported := h.exportOf(h.alice)
		for _, part := range []string{"exercises_set", "Her title", "exercise_attempts", "Ann Onymous", "lives_left", "refused_moves"} {
			equal(t, "the export has "+part, strings.Contains(exported, part), true)
		}
		equal(t, "the export names a pupil", strings.Contains(exported, h.bob.User.String()), false)

		h.erase(h.alice)
		h.pass(time.Second)
		for _, trace := range []string{h.alice.User.String(), "Ann Onymous", "Her title"} {
			equal(t, "rows with "+trace, len(h.db().Search(trace)), 0)
			equal(t, "a post shows "+trace, strings.Contains(h.now(own).Content+h.now(other).Content, trace), false)
		}
		h.shows(own, "1 solved, of 1", "`bob`")
		h.shows(other, "Nobody has tried")
	})
}

func TestTheLargestExercisesFit(t *testing.T) {
	h := start(t, withTiles)
	title := " title:" + strings.Repeat("🂡", puzzle.MaxTitle)
	for _, options := range []string{"ends numbers:" + strings.Repeat("-999999999999 ", 40), "cards ranks:13 copies:2 limit:100"} {
		h.carol.Nick = strings.Repeat("名", 32)
		post := h.assign(h.carol, "/exercise "+options+title).public().message()
		for _, pupil := range h.people(puzzle.SolversShown) {
			pupil.Nick = strings.Repeat("ש", 32)
			h.tryExercise(pupil, post, 0)
		}
		h.press(h.carol, post, "Close").public("10 solved", "`10`")
	}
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
