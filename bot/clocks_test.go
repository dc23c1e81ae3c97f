package bot

import (
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/try/standin"
	. "github.com/sente-bot/sente/bot/internal/try/standin/standintest"
)

// watchful makes a leap of the clock count as the process standing still.
func watchful(h *harness) { h.deps.stallAfter = referee.StallAfter }

// live lets time go by with the process running.
func (h *harness) live(d time.Duration) {
	for ; d > 0; d -= referee.StallAfter {
		h.clock.Advance(min(d, referee.StallAfter))
		h.clocks.Beat()
	}
	h.sweep()
}

// nearlyOut returns a game in which alice has 2.5 seconds left, and would lose.
func (h *harness) nearlyOut() standin.Message {
	board := h.duel(quickDuel)
	h.press(h.alice, board, "Left")
	h.press(h.bob, board, "Left")
	h.live(12500 * time.Millisecond)
	return h.now(board)
}

// stalled presses a button while the database is locked for so long.
func (h *harness) stalled(a standin.Actor, board standin.Message, customID string, d time.Duration) {
	unlock := h.db().Lock()
	in := Must(h.server.Press(a, board, customID))
	Until(h, "the press has arrived", func() bool { return h.gateway.InFlight() > 0 || len(h.signal(in.ID)) > 0 })
	h.clock.Advance(d)
	var sweeping sync.WaitGroup
	sweeping.Go(h.sweep)
	unlock()
	h.await(in)
	sweeping.Wait()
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
	inTime := h.clocks.ExpectMove(id, h.clock.Now())
	h.pass(time.Minute)
	h.shows(board, "to move")
	defer h.clocks.ExpectMove(id, h.clock.Now())() // a late one holds nothing up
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
			h.pass(pause) // in which alice presses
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
	equal(t, "the answer", h.router.Receive(in, true)(t.Context()).Text[:len("ただいま混み")], "ただいま混み")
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
