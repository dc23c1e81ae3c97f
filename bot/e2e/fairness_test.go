package e2e

import (
	"fmt"
	"math"
	"net/http"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

func TestTheMoverAlwaysGetsABoardAndGainsNoTime(t *testing.T) {
	h := start(t)
	board := h.duel("ends rated:true")
	deadline := h.match(board).Deadline
	for board.OnlyFor == 0 {
		h.server.Delete(board.ID)
		h.pass(time.Second)
		board = h.say(h.alice, "/board").says(at(h.alice) + " to move").message()
	}
	equal(t, "the deadline", h.match(board).Deadline, deadline)

	h.pressStale(h.carol, board, "Left").private("lapsed or been deleted")
	h.press(h.alice, board, "Left").private(at(h.bob) + " to move")
	public := h.say(h.bob, "/board").public().message()
	h.press(h.bob, public, "Left")
	h.press(h.alice, board, "Left").says("out of date")
	h.press(h.alice, board, "Left")
	h.shows(public, at(h.bob)+" to move")
}

func TestAMoveOnThePrivateCopyShowsOnThePublicBoard(t *testing.T) {
	h := start(t)
	h.duel(quickDuel)
	h.say(h.alice, "/board").public()
	public := h.say(h.alice, "/board").public().message()
	private := h.say(h.alice, "/board").private("for you alone").message()

	h.press(h.alice, private, "Left").private(at(h.bob) + " to move")
	h.shows(public, at(h.bob)+" to move")
	equal(t, "the match's board", h.match(public).Board, public.ID)
	h.press(h.bob, public, "Left").public(at(h.alice) + " to move")
}

func TestDeletingAThreadsParentLeavesItsMatchUnrated(t *testing.T) {
	h := start(t)
	board := h.duel("ends rated:true clock:15")
	h.press(h.bob, board, "Resign").says("game 2 of 2")

	h.server.Break("/channels/"+standin.Channel.String(), math.MaxInt64, Refuse(http.StatusNotFound, 10003))
	Must(0, h.server.Announce(standin.Guild, "CHANNEL_DELETE", `{"id":"55","guild_id":"`+standin.Guild.String()+`"}`))
	Until(t, "the match is stopped", func() bool { return h.match(h.now(board)).Over() })
	h.pass(outOfTime)
	equal(t, "its ending", h.match(h.now(board)).Ending, match.Stopped)
	equal(t, "ratings", len(h.db().Rows("SELECT 1 FROM ratings")), 0)
}

func TestAScaledOrRaisedExerciseIsRefusedLikeItself(t *testing.T) {
	h := start(t)
	h.press(h.alice, h.assign(h.carol, "/exercise ends numbers:8 15 3 7 9 2").message(), "Try it")
	for _, row := range []string{"80 150 30 70 90 20", "108 115 103 107 109 102", "5,19,15,7,31,17", "30 6 14 18"} {
		h.say(h.alice, "/solve ends numbers:"+row).private("No peeking")
		h.say(h.bob, "/solve ends numbers:"+row).private("wins")
	}
	for _, row := range []string{"80 150 30 70 90 21", "-8 -15 -3 -7 -9 -2", "16 30"} {
		h.say(h.alice, "/solve ends numbers:"+row).public("wins")
	}

	h.press(h.alice, h.assign(h.carol, "/exercise cards ranks:3 limit:13").message(), "Try it")
	h.say(h.alice, "/solve cards deck:2 4 6 limit:27").private("No peeking")
}

func TestAChallengeDuringATournamentIsRefusedBeforeItPings(t *testing.T) {
	e := host(t, 4, "ends")
	e.say(e.alice, "/challenge ends").public()
	e.begin().say(e.carol, "/challenge ends opponent:@bob").private("A tournament has")
}

func TestAnExerciseInAThreadThatLacksTheBotIsRefused(t *testing.T) {
	h := start(t)
	setter := in(h.alice, 7)
	setter.PrivateThread = true
	h.server.SetBarred(7, true)
	h.assign(setter, homeworkRow).private("mention Sente")
	equal(t, "exercises", len(h.db().Rows("SELECT 1 FROM exercises")), 0)

	h.server.SetBarred(7, false)
	h.assign(setter, homeworkRow).public("[Try it]")
}

func TestAPlayerRemovedInTheLastRoundTakesNoPlace(t *testing.T) {
	e := host(t, 4, "ends rounds:1").begin()
	board, winner := e.boardOf(e.players[0], 1)
	e.press(e.players[0], board, "Resign", "Resign")
	e.say(e.alice, "/tournament remove user:@"+e.server.Names()[winner.User]).public()
	e.erase(winner) // which takes them off the list of those removed
	e.wait(ChannelWindow)
	e.playRound(1)
	e.awaitPost("Final standings")

	equal(t, "winners", len(e.stored().Winners()), 1)
	e.posted("Final standings", "` –` ", "· removed")
}

func TestANoShowMayRejoinOnce(t *testing.T) {
	e := host(t, 6, "ends rounds:4").begin()
	absent := e.players[0]
	for round, answer := range []string{"You are in", "cannot rejoin"} {
		board, _ := e.boardOf(absent, round+1)
		e.press(absent, board, "Resign", "Resign")
		e.playRound(round + 1)
		e.press(absent, e.lobby, "Join").says(answer)
		e.pass(tournament.Break)
	}
}

func TestStoppingOnesOwnTournamentGameResignsIt(t *testing.T) {
	e := host(t, 4, "ends").begin()
	player := moderator(e.players[0])
	board, _ := e.boardOf(player, 1)
	e.say(player, "/stop user:@"+player.Username).public()
	e.shows(board, "game 2 of 2", at(player)+" resigned")
}

func TestARatingBelongsToOneServer(t *testing.T) {
	h := start(t)
	h.db().Do(fmt.Sprintf("INSERT INTO ratings VALUES (%d, 77, 'ends', 2222, 50, 0.06, 40, 0)", h.alice.User))
	h.say(h.alice, "/stats").omits("2222")
	board := h.duel("ends rated:true")
	h.press(h.bob, board, "Resign", "Resign").says("1500 → 1662").omits("2222")
}

func TestStatsShowOnlyAMembersGamesInThisServer(t *testing.T) {
	h := start(t)
	elsewhere, inDM := in(h.bob, 8), in(h.bob, 9)
	elsewhere.Guild, inDM.Guild = 77, 0
	h.server.SetMember(77, true)
	for _, bob := range []standin.Actor{h.bob, elsewhere, inDM} {
		h.press(bob, h.say(bob, trap).message(), "Resign")
	}
	h.giveTitle(elsewhere)
	h.finish(h.say(inDM, "/daily").message())

	h.say(h.bob, "/stats").says("0 won, 3 lost", "titles: 1", "streak")
	h.say(h.alice, "/stats user:@bob").says("0 won, 1 lost").omits("titles").omits("streak").omits("Dailies")
	h.say(h.bob, "/daily") // which puts him on this server's lists
	h.say(h.alice, "/stats user:@bob").says("streak").omits("Dailies")

	h.server.With(func(w *standin.World) { w.Outsiders[h.bob.User] = true })
	h.say(h.alice, "/stats user:@bob").private("not a member").omits("lost")
}
