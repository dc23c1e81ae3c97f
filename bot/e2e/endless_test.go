package e2e

import (
	"strings"
	"testing"
	"time"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/view"
)

func TestBaskinRobbins31(t *testing.T) {
	h := start(t)
	const game = "ranks:3 limit:30 endless:true"
	board := h.say(h.alice, "/play cards level:perfect "+game).public("[A ×∞][2 ×∞][3 ×∞]").message()
	equal(t, "the set-up", h.match(board).Setup, "A 2 3 endless to 30")
	h.press(h.alice, board, "Hint").private()
	h.finish(board)
	h.shows(board, at(h.alice)+" wins")
	h.press(h.alice, board, "Review").private("<review.png>")

	h.say(h.bob, "/strategy "+game).public("Open with 2", "6, 10, 14, 18, 22, 26 or 30").omits("table.txt").omits("attach")
	answer := h.say(h.bob, "/solve cards played:2 2 2 2 2 2 2 2 2 2 "+game).public("First player wins.", "Winning cards: 2\n").omits("Position").message()
	h.press(h.bob, answer, "Play it").private("Total **20**", "2 ×∞")
	h.press(h.bob, answer, "Explore").private("🟩 2", "🟥 3")

	h.say(h.bob, "/challenge cards deck:2 3 5 endless:true").public("An endless deck of 2, 3, 5, to a limit of 31")
}

func TestAnEndlessDeckRefusesWhatItCannotHave(t *testing.T) {
	h := start(t)
	for line, want := range map[string]string{
		"/play cards copies:4":              "takes no `copies`",
		"/strategy deck:2x4 3":              "`2x4` counts copies",
		"/solve cards position:444444":      "has no `position`",
		"/play cards fresh:true":            "cannot be `endless`",
		"/play cards limit:1001":            "at most 1000, not 1001",
		"/challenge cards limit:2000000":    "at most 1000, not 2000000",
		"/exercise cards limit:1001":        "at most 1000, not 1001",
		"/solve cards limit:1000001":        "to 1000000, not 1000001",
		"/play cards deck:Q K limit:11":     "from `12`, the lowest card",
		"/play cards deck:2 3 ranks:3":      "either `ranks` or `deck`",
		"/challenge cards rated:true":       "Leave out `endless`",
		"/strategy game:ends":               "not both",
		"/solve cards limit:3 played:2 2 A": "after the game has ended",
	} {
		h.say(h.alice, line+" endless:true").private(want)
	}
}

func TestEndlessFalseAsksForNothing(t *testing.T) {
	h := start(t)
	h.say(h.alice, "/strategy game:ends endless:false").public()
	h.say(h.alice, "/play cards fresh:true endless:false").public("to move")
	h.say(h.bob, "/challenge cards rated:true endless:false").public("Rated")
	h.assign(h.carol, "/exercise cards endless:false").public().omits("Total **0**")
}

func TestAnAnswerAtAMillionFitsAMessage(t *testing.T) {
	h := start(t)
	const game = " ranks:13 limit:1000000 endless:true"
	h.say(h.alice, "/solve cards explain:true"+game).public("Winning cards: 8\n", "(142857 cards)", "at most 1000").omits("[Play it]")
	h.say(h.alice, "/strategy"+game).public("Open with 8", "multiple of 14")

	histories := tempFile(t, "games.txt", strings.Repeat(strings.Repeat("10, ", 999)+"10\n", 5)+strings.Repeat("8\n", 20_000))
	answers := h.say(h.alice, "/solve cards file:"+histories+game).public("20005 cases", "(1000 cards)").message()
	lines := strings.Split(string(answers.Files[0].Data), "\n")
	equal(t, "the columns", lines[0], "case,winner,to_move,total,winning")
	equal(t, "the sixth case", lines[6], "6,first,second,8,")
}

func TestALifeIsLostAfterNineHundredMoves(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		post := h.assign(h.carol, "/exercise cards ranks:2 limit:1000 endless:true played:"+strings.Repeat("A ", 980)).
			public("Total **980**", "A ×∞, 2 ×∞", "(980 cards)").message()
		board := h.press(h.alice, post, "Try it").private().message()
		h.press(h.alice, board, "A").private("❤️❤️🖤", "(A ×∞)")

		h.restart(time.Hour)
		board = h.press(h.alice, post, "Try it").private("❤️❤️🖤", "(A ×∞)").message()
		h.finish(board)
		h.shows(board, at(h.alice)+" wins")

		review := h.press(h.alice, board, "Review").private("<review.png>", "Move 981").message()
		h.press(h.alice, review, "Retry").private("Total **980**")
		h.press(h.alice, review, "Explore").private("Total **980**")
	})
}

func TestALongGameIsPlayedReviewedAndExplored(t *testing.T) {
	h := start(t)
	board := h.duel("cards ranks:13 limit:1000 endless:true")
	for range 300 {
		h.press(h.toMove(board), board, "3")
	}
	h.shows(board, "Total **900**", "(300 cards)")
	h.finish(board)
	h.press(h.alice, board, "Review").private("<review.png>")

	explore := view.ButtonAtPly(h.match(h.now(board)), view.ButtonExplore, 299)
	analysis := h.await(Must(h.server.Press(h.alice, h.now(board), explore.String()))).private("Total **897**").message()
	h.press(h.alice, analysis, "Next").says("Total **900**", "follows the game")
	h.press(h.alice, analysis, "Back", "K", "Q").says("Total **922**", "branch from move 300")
	h.press(h.alice, analysis, "Play it").private("Total **922**", "to move")
}

func TestABranchStopsWhereItsButtonsCouldNotHoldIt(t *testing.T) {
	h := start(t)
	answer := h.say(h.alice, "/solve cards ranks:13 limit:1000 endless:true").message()
	analysis := h.press(h.alice, answer, "Explore").message()
	moves := 0
	for ; moves < 200 && !h.now(analysis).Buttons()[1].Disabled; moves++ {
		h.press(h.alice, analysis, "2")
	}
	if moves < 100 {
		t.Errorf("the branch stopped after %d moves", moves)
	}
	h.shows(analysis, "as long as I can follow", "[Back]")
	board := h.press(h.alice, analysis, "Play it").private("to move").message()
	equal(t, "moves given", h.match(board).Given, moves)
}

func TestAnotherLimitIsNoWayToPeekAtAnEndlessExercise(t *testing.T) {
	h := start(t)
	post := h.assign(h.carol, "/exercise cards ranks:3 limit:30 endless:true").message()
	h.press(h.alice, post, "Try it")
	for _, command := range []string{"/solve cards", "/strategy", "/play cards"} {
		for _, limit := range []string{"30", "26", "998"} {
			h.say(h.alice, command+" ranks:3 endless:true limit:"+limit).private("exercise").omits("wins").omits("to move")
		}
	}
	h.say(h.bob, "/solve cards ranks:3 endless:true limit:1000000").private("Second player wins.")
	h.say(h.alice, "/solve cards ranks:4 endless:true limit:30").public("Second player wins.")
}
