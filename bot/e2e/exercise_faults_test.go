package e2e

import (
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

func TestFortyPupilsWhoFinishAtOnceCostTheChannelTwoEdits(t *testing.T) {
	h := start(t)
	h.server.Congest(0)
	post := h.assign(h.carol, homeworkRow).message()
	var boards []standin.Message
	pupils := h.people(40)
	for _, pupil := range pupils {
		board := h.press(pupil, post, "Try it").message()
		h.playBest(board)
		boards = append(boards, board)
	}

	// They finish over four seconds, in which the bot's timer goes off once, and then once more.
	edits := h.server.Break("/channels/", 0, nil)
	for i, board := range boards {
		h.playBest(board)
		h.clock.Advance(100 * time.Millisecond)
		if time.Duration(i+1)*100*time.Millisecond == bot.ExercisesEvery {
			h.sweep()
		}
	}
	h.pass(bot.ExercisesEvery)
	h.pass(bot.ExercisesEvery)
	h.shows(post, "40 solved, of 40", "` 1` "+listed(pupils[0]), "`10` "+listed(pupils[9]))
	equal(t, "the eleventh is listed", strings.Contains(h.now(post).Content, listed(pupils[10])), false)
	equal(t, "edits", edits.Load(), 2)
}

func TestAnExerciseOutlivesItsPost(t *testing.T) {
	h := start(t)
	post := h.assign(h.carol, homeworkRow).message()
	board := h.press(h.alice, post, "Try it").message()
	h.server.Delete(post.ID)
	h.finish(board)
	edits := h.server.Break("/channels/", 0, nil)
	h.wait(time.Minute)
	equal(t, "edits of the deleted post", edits.Load(), 1)

	list := h.say(h.carol, "/exercise list").message()
	h.press(h.carol, list, "Results 1").private("`alice`")
	second := h.say(h.bob, "/board").public("1 solved, of 1").message()
	third := h.press(h.carol, list, "Post again 1").public("1 solved, of 1").message()
	h.shows(second, "has moved")
	h.tryExercise(h.bob, third, 0)
	h.pass(time.Second)
	h.shows(third, "2 solved, of 2")
}

func TestAnExercisesPostCatchesUpAfterFailedEdits(t *testing.T) {
	h := start(t)
	post := h.assign(h.carol, homeworkRow).message()
	edits := h.server.Break("/channels/", 3, Refuse(http.StatusBadGateway, 0))
	h.tryExercise(h.alice, post, 0)
	h.wait(time.Minute)
	h.shows(post, "1 solved, of 1")
	equal(t, "edits", edits.Load(), 4)
}

func TestAPostWhoseEditWasRefusedIsTriedAgainLater(t *testing.T) {
	h := start(t)
	post := h.assign(h.carol, homeworkRow).message()
	edits := h.server.Break("/channels/", 1, Refuse(http.StatusForbidden, 50001))
	h.pass(puzzle.ExerciseOpenFor)
	h.wait(time.Minute)
	equal(t, "edits at first", edits.Load(), 1)
	h.pass(10 * time.Minute)
	h.shows(post, "First player wins")
}

func TestAnExerciseThatNobodySawTakesNoPlace(t *testing.T) {
	h := start(t)
	h.alice.Muted = true
	h.assign(h.alice, homeworkRow).private("only to you")
	equal(t, "exercises", len(h.db().Rows("SELECT 1 FROM exercises")), 0)
}

func TestAnExerciseSurvivesAKillBeforeItsPostIsEdited(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		t.Parallel()
		binary, clock := buildSente(t), clockwork.NewFakeClockAt(noon())
		server := Start(t, standin.Config{Clock: clock})
		cmd, _ := spawn(t, server, binary, "DATABASE_URL="+db)
		server.Break("/channels/", math.MaxInt64, Refuse(http.StatusBadGateway, 0))

		pupil := server.Actor("pupil")
		post := awaitReply(t, Must(server.Slash(server.Actor("teacher"), homeworkRow)))
		board := awaitReply(t, Must(server.Press(pupil, post, post.Buttons()[0].CustomID)))
		for _, label := range []string{"Right: 7", "Left: 1", ": 233"} {
			i := slices.IndexFunc(board.Buttons(), func(b standin.Button) bool { return strings.HasSuffix(b.Label, label) })
			board = awaitReply(t, Must(server.Press(pupil, board, board.Buttons()[i].CustomID)))
		}
		Must(0, cmd.Process.Kill())
		_ = cmd.Wait()

		server.Inject(nil)
		clock.Advance(time.Second) // for the stand-in's rate limit
		spawn(t, server, binary, "DATABASE_URL="+db)
		Until(t, "the post has the result", func() bool {
			now, _ := server.Message(post.ID)
			return strings.Contains(now.Content, "`pupil` ❤️❤️🖤")
		})
	})
}
