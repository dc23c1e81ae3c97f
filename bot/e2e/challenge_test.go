package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

const (
	quickDuel = "ends numbers:1 2 3 4 5 6 clock:15"
	outOfTime = 15*time.Second + match.Grace
)

func TestAChallengeBecomesTheBoard(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, "/challenge ends opponent:@bob clock:60 first:opponent").
		public("9 numbers, hidden", "60 seconds", "not rated", "[Accept][Decline]").omits("```").pings(at(h.bob)).message()
	h.press(h.carol, board, "Accept").private("not yours")
	h.press(h.carol, board, "Decline").private("not yours")
	h.press(h.alice, board, "Accept").private("your own challenge")
	h.press(h.bob, board, "Accept").pings(at(h.alice)).omits("Hint")
	h.shows(board, at(h.bob)+" to move", fmt.Sprintf("<t:%d:T> (<t:%[1]d:R>)", noon().Unix()+60))
	h.press(h.alice, board, "Left").private("not your turn")
	h.finish(board)
	h.shows(board, at(h.bob)+" wins")
	h.say(h.bob, "/stats user:@alice").public("People: 0 won, 1 lost").pings()
}

func TestChallengesThatCannotBe(t *testing.T) {
	h := start(t)
	for options, want := range map[string]string{
		"ends opponent:@alice": "challenge yourself", "cards opponent:@sente": "challenge a bot",
		"ends rated:true numbers:1 2": "`numbers`", "cards rated:true limit:40": "`limit`", "ends rated:true clock:600": "at most 120",
	} {
		h.say(h.alice, "/challenge "+options).private(want)
	}
}

func TestAChallengeEnds(t *testing.T) {
	h := start(t)
	challenge := func() standin.Message { return h.say(h.alice, "/challenge cards opponent:@bob").message() }
	h.press(h.bob, challenge(), "Decline").says("declined").omits("[Accept]")
	h.press(h.alice, challenge(), "Decline").says("withdrew")
	lapsing := challenge()
	h.pass(match.OfferLife)
	h.shows(lapsing, "lapsed")
	h.pressStale(h.bob, lapsing, "Accept").private("no longer open")
}

func TestExactlyOneAcceptsAnOpenChallenge(t *testing.T) {
	h := start(t)
	for channel := range snowflake.ID(15) {
		board := h.say(in(h.alice, channel+1), "/challenge cards").pings().message()
		one, other := h.click(in(h.bob, channel+1), board, "Accept"), h.click(in(h.carol, channel+1), board, "Accept")
		both := h.await(one).String() + h.await(other).String()
		equal(t, "acceptances", strings.Count(both, "accepted your challenge"), 1)
		equal(t, "refusals", strings.Count(both, "no longer open"), 1)
	}
}

func TestAPendingChallengeBlocksNothing(t *testing.T) {
	h := start(t)
	challenge := h.say(h.alice, "/challenge ends opponent:@bob").message()
	h.say(in(h.bob, 7), trap).public()
	h.say(h.carol, trap).public()
	h.press(h.bob, challenge, "Accept").says("to move")
}

func TestRepeatingAChallengeDoesNotPingAgain(t *testing.T) {
	h := start(t)
	const line = "/challenge ends opponent:@bob"
	h.press(h.alice, h.say(h.alice, line).pings(at(h.bob)).message(), "Decline")
	h.say(h.alice, line).public().pings()
	h.say(in(h.alice, 7), "/challenge cards opponent:@bob").pings()
	h.say(h.carol, line).pings(at(h.bob))
	h.erase(h.alice)
	h.say(h.alice, line).pings()

	h.pass(time.Hour)
	h.press(h.bob, h.say(h.alice, line).pings(at(h.bob)).message(), "Accept")
	h.say(h.alice, line).pings(at(h.bob)) // the last one was welcome
}

func TestARematchNeedsBothAndSwapsTheSeats(t *testing.T) {
	h := start(t)
	board := h.duel(quickDuel)
	h.press(h.bob, board, "Resign").says(at(h.alice) + " wins")
	h.press(h.alice, board, "Rematch").public("wants a rematch")
	h.press(h.alice, board, "Rematch").private("already asked")
	h.pass(match.OfferLife)
	h.press(h.bob, board, "Rematch").public(at(h.bob) + " wants a rematch")
	h.press(h.alice, board, "Rematch").public(at(h.bob)+" to move", "[1, 2, 3, 4, 5, 6]", "15 seconds").pings()
	h.shows(board, "(Rematch)")
}

func TestRunningOutOfTime(t *testing.T) {
	h := start(t)
	void := h.duel(quickDuel)
	h.press(h.alice, void, "Left")
	h.pass(outOfTime)
	h.shows(void, "void")
	h.say(h.alice, "/stats").says("No finished game")

	board := h.duelUnderWay()
	h.pass(outOfTime - time.Second)
	h.shows(board, "to move")
	h.pass(time.Second)
	h.shows(board, at(h.bob)+" wins", at(h.alice)+" ran out of time")
}

func TestAMoveAndItsTimeoutRace(t *testing.T) {
	h := start(t)
	for range 25 {
		board := h.duelUnderWay()
		h.pass(outOfTime - time.Millisecond)
		press := h.click(h.alice, h.now(board), "Left")
		h.pass(time.Millisecond)
		refused := strings.Contains(h.await(press).String(), "is over")
		m := h.match(board)
		if timedOut, moved := m.Ending == match.TimedOut, len(m.Moves) == 3; timedOut == moved || refused != timedOut {
			t.Fatalf("timed out %v, moved %v, refused %v", timedOut, moved, refused)
		}
		h.say(moderator(h.carol), "/stop")
	}
}

func TestDowntimeCostsNobodyAGame(t *testing.T) {
	h := start(t)
	board := h.duelUnderWay()
	seen := h.now(board)
	h.restart(time.Hour)
	h.shows(board, "to move", fmt.Sprintf("<t:%d:R>", h.clock.Now().Unix()+15))
	h.pass(14 * time.Second)
	h.pressStale(h.alice, seen, "Left").public(at(h.bob) + " to move")

	h.restart(0)
	h.pass(outOfTime)
	h.shows(board, at(h.alice)+" wins", "ran out of time")
}

func TestClocksStopWhileAShardIsDisconnected(t *testing.T) {
	h := start(t)
	board := h.duelUnderWay()
	reconnect := h.disconnect()
	h.pass(20 * time.Second)
	reconnect()
	h.press(h.alice, board, "Left").public(at(h.bob) + " to move")
}

func TestAResultStandsWhereTheBoardCannotBeEdited(t *testing.T) {
	h := start(t)
	for code, wantTries := range map[int]int64{50001: 1, 50013: 1, 50083: 1, 10008: 1, 10003: 1, 30046: 5} {
		board := h.duel(quickDuel)
		tries := h.server.Break("/channels/", 99, Refuse(http.StatusForbidden, code))
		h.pass(outOfTime)
		for range 4 {
			h.pass(time.Minute)
		}
		equal(t, fmt.Sprint("edits tried after ", code), tries.Load(), wantTries)
		h.shows(board, "to move")
		h.press(h.alice, board, "Left").private("is over")
		h.shows(board, "void")
		h.server.Inject(nil)
		h.pass(time.Minute)
	}
}

func TestStop(t *testing.T) {
	h := start(t)
	h.say(moderator(h.carol), "/stop").private("no game")
	board := h.duel(quickDuel)
	h.say(h.alice, "/stop").private("Manage Messages")
	h.say(moderator(h.carol), "/stop").public("no result").pings()
	h.shows(board, "moderator stopped")
	h.say(h.alice, "/stats").says("No finished game")
}

func TestDeletingAChannelEndsItsGame(t *testing.T) {
	h := start(t)
	board := h.duel("ends rated:true")
	Must(0, h.server.Announce(standin.Guild, "THREAD_DELETE", fmt.Sprintf(`{"id":"%d"}`, standin.Channel)))
	Until(t, "the game is stopped", func() bool { return h.match(board).Ending == match.Stopped })
}

func TestALostEditDoesNotHideWhoseClockIsRunning(t *testing.T) {
	h := start(t)
	board := h.duel(quickDuel)
	h.server.Break("/callback", 1, Refuse(http.StatusNotFound, 10062))
	h.press(h.alice, board, "Left")
	h.shows(board, at(h.bob)+" to move")
}
