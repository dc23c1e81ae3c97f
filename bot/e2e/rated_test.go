package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

func TestARatedMatchIsTwoGamesOnOneDeal(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		for _, game := range []string{"ends", "cards"} {
			board := h.duel(game + " rated:true")
			h.finish(board)
			h.shows(board, "game 2 of 2", "a draw, 1–1", at(h.alice)+" 1500 → 1500 (+0)")
			first, second := h.match(board), h.match(h.now(board))
			if first.Setup != second.Setup || first.Players[0] != second.Players[1] {
				t.Errorf("%+v was followed by %+v", first, second)
			}
			equal(t, "reviews", len(h.press(h.carol, board, "Review").private("game 1 of 2", "game 2 of 2").events), 2)
		}
		h.say(h.alice, "/stats").says("People: 1 won, 1 lost", "**1500?** · 1 match", "provisional")
	})
}

func TestNoRouteDodgesARatedLoss(t *testing.T) {
	routes := map[string]func(h *harness, board standin.Message){
		"resigning": func(h *harness, board standin.Message) { h.press(h.alice, board, "Resign", "Resign") },
		"walking away": func(h *harness, board standin.Message) {
			h.pass(120*time.Second + match.Grace) // before any move
			h.press(h.bob, board, "Left")
			h.pass(120*time.Second + match.Grace)
		},
		"stopping": func(h *harness, _ standin.Message) {
			h.say(moderator(h.alice), "/stop").says("counts as resigning")
			h.say(moderator(h.alice), "/stop")
		},
		"deleting one's data": func(h *harness, _ standin.Message) {
			h.erase(h.alice)
		},
	}
	for name, leave := range routes {
		t.Run(name, func(t *testing.T) {
			h := start(t)
			board := h.duel("ends rated:true")
			leave(h, board)
			h.shows(board, at(h.bob)+" takes the match, 2–0", at(h.bob)+" 1500 → 1662 (+162)")
			h.say(h.bob, "/leaderboard game:ends").public("` 1` `bob` **1662?**").omits("31").pings()
			h.say(h.bob, "/stats").says("2 won, 0 lost")
			h.say(h.bob, trap).public()
		})
	}
}

func TestADoubleClickResignsOnlyOneRatedGame(t *testing.T) {
	h := start(t)
	board := h.duel("ends rated:true")
	question := h.pressStale(h.alice, board, "Resign").message()
	h.pressStale(h.alice, question, "Yes, resign")
	h.pressStale(h.alice, question, "Yes, resign").private("is over")
	h.shows(board, "game 2 of 2", "to move")
	review := view.ButtonOn(h.match(board), view.ButtonReview, 0).String()
	h.await(Must(h.server.Press(h.carol, board, review))).private("nothing to review")

	h.say(moderator(h.carol), "/stop")
	h.say(h.bob, "/stats").says("1 won").omits("Rating")
}

func TestARatedPlayerGetsNoHelp(t *testing.T) {
	h := start(t)
	away := in(h.alice, 7)
	lost := h.say(away, trap).message()
	h.press(away, lost, "Right", "Left")
	review := h.press(away, lost, "Review").message()
	answer := h.say(away, "/solve ends numbers:1,2").message()
	solo := h.say(away, longRow).message()
	h.press(away, solo, "Left")
	invitation := h.say(in(h.carol, 8), "/challenge ends").message()
	board := h.duel("ends rated:true")

	for _, line := range []string{"/solve ends numbers:1 2", "/solve cards", "/strategy", "/play ends", "/daily", "/challenge cards"} {
		h.say(away, line).private("in a rated match")
	}
	h.await(Must(h.server.Menu(away, "Who wins?", "1 2"))).private("in a rated match")
	for _, press := range []struct {
		on    standin.Message
		label string
	}{{lost, "Review"}, {lost, "Rematch"}, {review, "Retry"}, {answer, "Play it"}, {solo, "Hint"}, {solo, "Undo"}, {solo, "Left"}} {
		h.press(away, press.on, press.label).private("in a rated match")
	}
	h.press(in(h.alice, 8), invitation, "Accept").private("in a rated match")
	h.await(Must(h.server.Press(h.alice, board, view.ButtonOn(h.match(board), view.ButtonHint, 0).String()))).private("in a rated match")
	h.say(h.carol, "/solve cards").public()

	h.finish(board)
	h.press(away, solo, "Hint").private("perfect play")
}

func TestARatedMatchWaitsForOtherClocks(t *testing.T) {
	h := start(t)
	h.duel(quickDuel)
	rated := h.say(in(h.carol, 7), "/challenge ends rated:true").message()
	h.press(in(h.bob, 7), rated, "Accept").private("on the clock")
}

func TestAPairCountsThreeRatedMatchesADay(t *testing.T) {
	h := start(t)
	var board standin.Message
	for range match.MaxRatedPerDay {
		board = h.duel("cards rated:true")
		h.press(h.bob, board, "Resign", "Resign")
	}
	h.say(h.bob, "/challenge ends rated:true opponent:@alice").private("three rated matches")
	h.press(h.alice, h.say(h.bob, "/challenge ends rated:true").message(), "Accept").private("three rated matches")
	h.press(h.alice, board, "Rematch")
	h.press(h.bob, board, "Rematch").private("three rated matches")
	h.pass(12 * time.Hour)
	h.press(h.alice, board, "Rematch")
	h.press(h.bob, board, "Rematch").public("game 1 of 2")
}

func TestRepostingCannotRunOutAnOpponentsClock(t *testing.T) {
	h := start(t)
	h.duel("ends rated:true")
	h.say(h.bob, "/board").public()
	latest := h.say(h.carol, "/board").public().message()
	h.say(h.bob, "/board").private(latest.ID.String())
	h.say(h.alice, "/board").public("to move")
	h.say(h.alice, "/board").public("to move")
	h.say(h.alice, "/board").private("for you alone")
	h.pass(30 * time.Second)
	h.say(h.alice, "/board").public("to move")
}

func TestAnErasedOpponentCountsOnlyForThemselves(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		for range match.MaxRatedPerDay {
			h.press(h.bob, h.duel("cards rated:true"), "Resign", "Resign")
		}
		h.erase(h.bob)
		h.say(h.bob, "/challenge ends rated:true opponent:@alice").private("no rated match until midnight")
		h.say(h.alice, "/challenge ends rated:true opponent:@bob").private("no rated match until midnight")
		h.press(h.bob, h.say(h.alice, "/challenge ends rated:true").message(), "Accept").private("no rated match until midnight")
		h.press(h.alice, h.say(h.carol, "/challenge ends rated:true opponent:@alice").message(), "Accept").says("game 1 of 2")
		h.pass(12 * time.Hour)
		h.say(h.bob, "/challenge ends rated:true opponent:@alice").public()
	})
}

func TestOnlyOneOfARatedAndACasualChallengeStarts(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		for range 30 {
			rated, casual := h.say(in(h.alice, 1), "/challenge ends rated:true").message(), h.say(in(h.alice, 2), "/challenge ends").message()
			one, other := h.click(in(h.bob, 1), rated, "Accept"), h.click(in(h.carol, 2), casual, "Accept")
			equal(t, "games", strings.Count(h.await(one).String()+h.await(other).String(), "The game is on"), 1)
			h.say(moderator(in(h.carol, 1)), "/stop")
			h.say(moderator(in(h.carol, 2)), "/stop")
			h.pass(24 * time.Hour)
		}
	})
}

func TestRatedEndsGoesToPointsAtOneAll(t *testing.T) {
	h := start(t)
	board := h.duel("ends rated:true")
	equal(t, "numbers dealt", len(strings.Fields(h.match(board).Setup)), 11)
	// Alice wins by all that Bob can give away, and he then wins only as he should.
	for m := h.match(board); !m.Over(); m = h.match(board) {
		best, _, _ := games.Best(m.State(), Must(m.State().Solve(t.Context())))
		if moves := m.State().Moves(); m.State().ToMove() == games.Second {
			best[0] = moves[len(moves)-1-int(best[0])]
		}
		h.playMove(board, m, best[0])
	}
	first, _ := h.match(board).State().Outcome()
	h.shows(board, fmt.Sprintf("Game 1 went to %s, %d to %d.", at(h.alice), first.Totals[0], first.Totals[1]), "total points decide")
	h.finish(board)
	second, _ := h.match(h.now(board)).State().Outcome()
	h.shows(board, at(h.bob)+" wins", at(h.alice)+" 1500 → 1662",
		fmt.Sprintf("%s takes the match on points, %d to %d", at(h.alice), first.Totals[0]+second.Totals[1], first.Totals[1]+second.Totals[0]))
}

func TestResigningALostMatchIsNoDraw(t *testing.T) {
	for name, giveUp := range map[string]func(*harness, standin.Message){
		"resigning":    func(h *harness, board standin.Message) { h.press(h.alice, board, "Resign") },
		"walking away": func(h *harness, _ standin.Message) { h.pass(120*time.Second + match.Grace) },
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t)
			board := h.duel("ends rated:true")
			h.db().Do("UPDATE matches SET revision = revision + 1, setup = '40 1 38 2 2'")
			h.press(h.alice, board, "Left") // 40
			h.press(h.bob, board, "Right")  // 2
			h.press(h.alice, board, "Left") // 1
			h.press(h.bob, board, "Left")   // 38
			h.press(h.alice, board, "Take").says("Game 1 went to " + at(h.alice) + ", 43 to 40.")
			h.press(h.bob, board, "Left")
			giveUp(h, board)
			h.shows(board, "With the rest of the row, that is 83 to 0.", at(h.bob)+" takes the match on points, 123 to 43", at(h.alice)+" 1500 → 1338")
		})
	}
}

func TestTheSecondGameSaysWhatResigningTheFirstCost(t *testing.T) {
	h := start(t)
	board := h.duel("ends rated:true")
	h.playBest(board)
	h.press(h.bob, board, "Resign").says("Game 1 went to "+at(h.alice), " to 0.", at(h.bob)+" resigned", "rest of the row", "points decide")
	h.finish(board)
	h.shows(board, at(h.bob)+" wins", at(h.alice)+" takes the match on points")
}

func TestARatedMatchThatNobodyCanReachIsUnrated(t *testing.T) {
	deleteChannel := func(h *harness) { h.server.Break("/channels/", 999, Refuse(http.StatusNotFound, 10003)) }
	removeBot := func(h *harness) { h.server.SetMember(standin.Guild, false) }
	for name, tt := range map[string]struct {
		whileDown   func(*harness)
		gamesPlayed int
	}{
		"its channel is deleted in the first game": {deleteChannel, 0},
		"or in the second":                         {deleteChannel, 1},
		"the bot is removed from its server":       {removeBot, 1},
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t)
			board := h.duel("ends rated:true clock:15")
			for range tt.gamesPlayed {
				h.press(h.bob, board, "Resign")
			}
			h.stop()
			tt.whileDown(h)
			h.boot()
			Until(t, "it is stopped", func() bool { return Must(h.Store.LiveGames(t.Context())) == 0 })
			h.wait(2 * outOfTime)
			equal(t, "its ending", h.match(h.now(board)).Ending, match.Stopped)
			equal(t, "ratings", len(h.db().Rows("SELECT 1 FROM ratings")), 0)
		})
	}
}
