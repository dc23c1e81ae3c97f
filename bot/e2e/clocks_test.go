package e2e

import (
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/view"
)

// watchful makes a leap of the clock count as the process standing still.
func watchful(h *harness) { h.deps.StallAfter = referee.StallAfter }

// live lets time go by with the process running.
func (h *harness) live(d time.Duration) {
	for ; d > 0; d -= referee.StallAfter {
		h.clock.Advance(min(d, referee.StallAfter))
		h.Clocks.Beat()
	}
	h.sweep()
}

// nearlyOut returns a game in which alice has 2.5 seconds left, and would lose.
func (h *harness) nearlyOut() standin.Message {
	board := h.duelUnderWay()
	h.live(12500 * time.Millisecond)
	return h.now(board)
}

// stalled presses a button while the database is locked for so long.
func (h *harness) stalled(a standin.Actor, board standin.Message, customID string, d time.Duration) {
	unlock := h.db().Lock()
	in := Must(h.server.Press(a, board, customID))
	Until(h, "the press has arrived", func() bool { return h.Responder.InFlight() > 0 || len(h.signal(in.ID)) > 0 })
	h.clock.Advance(d)
	var sweeping sync.WaitGroup
	sweeping.Go(h.startSweep)
	unlock()
	sweeping.Wait()
	h.await(in)
}

func TestAPressThatWasInTimeOutlastsALockedDatabase(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		board := h.nearlyOut()
		h.stalled(h.alice, board, board.Buttons()[0].CustomID, 9*time.Second)
		h.shows(board, at(h.bob)+" to move")
	})
}

func TestNoTimeoutIsCalledWhileAMoveIsOnItsWay(t *testing.T) {
	h := start(t)
	board := h.nearlyOut()
	id := buttonID(board).Match
	inTime := h.Clocks.ExpectMove(id, h.clock.Now())
	h.pass(time.Minute)
	h.shows(board, "to move")
	defer h.Clocks.ExpectMove(id, h.clock.Now())() // a late one holds nothing up
	inTime()
	h.pass(0)
	h.shows(board, "ran out of time")
}

func TestAProcessThatStoodStillCostsNobodyAGame(t *testing.T) {
	for _, pause := range []time.Duration{referee.StallAfter, 450 * time.Millisecond, 3500 * time.Millisecond, time.Hour} {
		t.Run(pause.String(), func(t *testing.T) {
			h := start(t, watchful)
			board := h.nearlyOut()
			h.live(2499 * time.Millisecond)
			h.clock.Advance(pause) // in which alice presses
			h.Clocks.Beat()        // as the process does on waking, or the next stretch would seem longer
			h.sweep()
			h.press(h.alice, board, "Left").public(at(h.bob) + " to move")
			h.live(outOfTime)
			h.shows(board, at(h.bob)+" ran out of time")
		})
	}
}

func TestAMoveThatTheBotFailedIsExcusedOnce(t *testing.T) {
	h := start(t)
	h.expectErrors = true
	board := h.nearlyOut()
	h.db().Do("ALTER TABLE rated_players RENAME TO hidden")
	h.press(h.alice, board, "Left").private("Sorry")
	h.db().Do("ALTER TABLE hidden RENAME TO rated_players")
	h.pass(outOfTime)
	h.shows(board, at(h.alice)+" to move", strconv.FormatInt(h.clock.Now().Unix()+15, 10))
	h.pass(outOfTime)
	h.shows(board, "ran out of time")
}

func TestAnOverloadedBotSaysSoAndStopsTheClocks(t *testing.T) {
	h := start(t, monitored)
	board := h.nearlyOut()
	in := &discord.Interaction{User: h.alice.User, Locale: "ja", CustomID: board.Buttons()[0].CustomID}
	equal(t, "the answer", h.Router.Receive(in, true)(t.Context()).Text[:len("ただいま混み")], "ただいま混み")
	equal(t, "it is counted", strings.Contains(h.get("/metrics"), `kind="button move",outcome="busy"} 1`), true)
	h.pass(outOfTime)
	h.shows(board, at(h.alice)+" to move")
}

func TestNoClockRunsOnABoardThatCannotBeDrawn(t *testing.T) {
	h := start(t)
	board := h.nearlyOut()
	h.server.Break("/api/", 999, Refuse(http.StatusServiceUnavailable, 0))
	h.press(h.alice, board, "Left")
	for step := range 36 { // the pauses between redraws outgrow the clock
		if h.pass(5 * time.Second); step == 20 {
			h.server.Inject(nil)
		}
		if strings.Contains(h.now(board).Content, at(h.bob)+" to move") {
			break
		}
	}
	h.shows(board, at(h.bob)+" to move")
}

func TestOneCorruptTableIsNoOutage(t *testing.T) {
	h := start(t, monitored)
	h.expectErrors = true
	h.say(h.carol, "/daily")
	h.stop()
	file := Must(os.ReadFile(h.config.DatabaseURL))
	for _, row := range h.db().Rows("SELECT rootpage FROM sqlite_master WHERE tbl_name = 'dailies'") {
		clear(file[(Must(strconv.Atoi(row))-1)*4096:][:4096])
	}
	Must(0, os.WriteFile(h.config.DatabaseURL, file, 0o600))
	h.boot()

	board := h.nearlyOut()
	h.say(h.carol, "/daily").private("Sorry")
	h.pass(3 * time.Second)
	h.shows(board, "ran out of time")
	equal(t, "health", h.get("/healthz"), "503 database: the table dailies is damaged\n")
}

func TestTheBotKeepsTheClocksAndThePostsOnItsOwnTimers(t *testing.T) {
	h := watchDailyPosts(t, onTimers)
	h.set("daily channel:#general hour:13")
	board := h.duelUnderWay()
	Until(t, "a player has lost on time, and the daily post has come", func() bool {
		h.clock.Advance(time.Minute)
		return len(h.invitations()) > 0 && strings.Contains(h.now(board).Content, "ran out of time")
	})
}

func TestRepostingDoesNotStopOnesOwnClock(t *testing.T) {
	var posts channelLog
	h := start(t, congested, posts.attach)
	game := h.match(h.now(h.duelUnderWay()))
	var typed time.Time
	h.simulate(time.Minute, func() bool {
		if h.clock.Since(typed) >= 400*time.Millisecond {
			typed = h.clock.Now()
			Must(h.server.Slash(h.alice, "/board"))
		}
		return Must(h.Referee.Load(t.Context(), game.ID)).Over()
	})

	ended := Must(h.Referee.Load(t.Context(), game.ID))
	equal(t, "the ending", ended.Ending, match.TimedOut)
	equal(t, "it came by the next sweep", ended.Updated.Sub(game.Deadline) <= match.Grace+bot.SweepEvery, true)
	reposts := posts.with("to move")
	equal(t, "reposts", len(reposts), 2)
	h.shows(standin.Message{ID: game.Board}, "has moved")
	h.shows(reposts[0].Message, "has moved")
	h.shows(standin.Message{ID: ended.Board}, "ran out of time")
}

func TestAFaultElsewhereExcusesNobody(t *testing.T) {
	const farChannel = 7
	far := func(a standin.Actor) standin.Actor { return in(a, farChannel) }
	tests := map[string]struct {
		route   string
		provoke func(h *harness, breakRoute func())
	}{
		"uploads of tiles": {"/emojis", func(h *harness, breakRoute func()) {
			breakRoute()
			_, _, _ = h.Client.Emojis(h.Context(), standin.App)
		}},
		"another channel's posts": {"POST /api/v10/channels/7/", func(h *harness, breakRoute func()) {
			lobby := h.say(far(h.carol), "/tournament ends").message()
			for _, player := range h.people(3) {
				h.press(far(player), lobby, "Join")
			}
			breakRoute()
			h.press(far(h.carol), lobby, "Start")
		}},
		"another channel's edits": {"PATCH /api/v10/channels/7/", func(h *harness, breakRoute func()) {
			h.say(far(h.carol), trap)
			breakRoute()
			h.say(far(h.carol), trap)
		}},
		"the edit of its own retired board": {"PATCH /api/v10/channels/", func(h *harness, breakRoute func()) {
			breakRoute()
			h.say(h.alice, "/board")
		}},
		"the reply to a refused press": {"/callback", func(h *harness, breakRoute func()) {
			game := Must(h.Store.LiveIn(h.Context(), standin.Channel))[0]
			breakRoute()
			stale := view.ButtonID{Action: view.ButtonMove, Match: game.ID}
			h.await(Must(h.server.Press(h.alice, h.now(standin.Message{ID: game.Board}), stale.String())))
		}},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			h := start(t)
			game := h.match(h.now(h.duelUnderWay()))
			h.pass(time.Second)
			var failed atomic.Int64
			tt.provoke(h, func() { h.server.Inject(Only(tt.route, &failed, Refuse(http.StatusInternalServerError, 0))) })
			h.wait(13 * time.Second)
			if tries := failed.Load(); tries == 0 || tries > 4 {
				t.Errorf("%d requests failed in 13 seconds; one that backs off is tried at 0, 1, 3 and 7", tries)
			}
			h.wait(2 * time.Second)
			equal(t, "the ending", Must(h.Referee.Load(t.Context(), game.ID)).Ending, match.TimedOut)
		})
	}
}

func TestAClockWaitsForItsOwnBoardAndNoOther(t *testing.T) {
	h := start(t)
	board := h.duelUnderWay()
	people := h.people(2)
	neighbour := h.say(people[0], "/challenge ends clock:15").message()
	h.press(people[1], neighbour, "Accept")

	arrived, release := h.hold("/callback")
	slow := h.click(h.alice, h.now(board), "Left")
	<-arrived
	h.pass(outOfTime)
	h.shows(neighbour, "void")
	equal(t, "the game whose board hangs goes on", h.match(board).Status, match.Live)

	release(nil)
	h.await(slow)
	h.pass(0)
	h.shows(board, at(h.bob)+" to move", strconv.FormatInt(h.clock.Now().Unix()+15, 10))
	h.pass(outOfTime)
	h.shows(board, at(h.bob)+" ran out of time")
}

func TestASecondGameThatCannotBeShownBeatsNobody(t *testing.T) {
	for _, pressed := range []bool{true, false} {
		t.Run(fmt.Sprint("somebody presses: ", pressed), func(t *testing.T) {
			h := start(t)
			board := h.duel("ends rated:true clock:15")
			h.server.Break("/channels/", 999, Refuse(http.StatusForbidden, 50001))
			h.pass(outOfTime)
			h.pass(time.Minute)
			second := func() match.Match { return Must(h.Referee.Current(t.Context(), buttonID(board).Match)) }
			equal(t, "the second game", second().Status, match.Live)
			if !pressed {
				h.pass(referee.BoardLostAfter)
				equal(t, "its ending", second().Ending, match.Unseen)
				return
			}
			h.pressStale(h.bob, board, "Left").says("game 2 of 2")
			h.pass(0)
			h.press(h.bob, board, "Left").public(at(h.alice) + " to move")
			h.pass(outOfTime)
			equal(t, "its ending", second().Ending, match.TimedOut)
		})
	}
}

func TestAReconnectHoldsNoClockWhereEditsAreRefused(t *testing.T) {
	h := start(t)
	board := h.duelUnderWay()
	h.stop()
	h.server.Break("/channels/", 999, Refuse(http.StatusForbidden, 50001))
	h.boot()
	h.pass(outOfTime)
	equal(t, "the ending", h.match(board).Ending, match.TimedOut)
}

func TestNobodyElseCanTakeTheButtonsAwayAtTheLastMoment(t *testing.T) {
	h := start(t)
	board := h.nearlyOut()
	h.say(h.bob, "/board").private("Time is nearly up")
	h.say(h.carol, "/board").private("Time is nearly up")
	h.pressStale(h.alice, board, "Left").public(at(h.bob) + " to move")
	h.say(h.carol, "/board").public(at(h.bob) + " to move")
}

func TestARestartStillWaitsForASecondGameToBeShown(t *testing.T) {
	h := start(t)
	board := h.duel("ends rated:true clock:15")
	h.server.Break("/channels/", 999, Refuse(http.StatusForbidden, 50001))
	h.pass(outOfTime)
	h.restart(time.Second)
	h.pass(outOfTime)
	h.pass(referee.BoardLostAfter)
	equal(t, "the second game's ending", Must(h.Referee.Current(t.Context(), buttonID(board).Match)).Ending, match.Unseen)
}
