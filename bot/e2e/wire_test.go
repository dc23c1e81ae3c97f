package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

// mindsHanging makes a request that spans a leap of the clock count as hanging.
func mindsHanging(h *harness) { h.deps.Timeouts.Hang = time.Second / 2 }

// duelUnderWay returns a game in which alice has all her clock, and would lose.
func (h *harness) duelUnderWay() standin.Message {
	board := h.duel(quickDuel)
	h.press(h.alice, board, "Left")
	h.press(h.bob, board, "Left")
	return board
}

func TestAnAPIThatIsDownShowsInTheHealthCheck(t *testing.T) {
	for name, fault := range map[string]Fault{"no answer": LoseRequest, "503": Refuse(http.StatusServiceUnavailable, 0)} {
		t.Run(name, func(t *testing.T) {
			h := start(t, monitored, mindsHanging)
			h.server.Inject(fault)
			h.say(h.carol, "/help")
			h.pass(time.Second)
			equal(t, "health", h.get("/healthz"), "503 discord: requests are not being answered\n")

			h.server.Inject(nil)
			Until(t, "it has tried again", func() bool {
				h.clock.Advance(time.Second)
				return !h.Client.APIDown()
			})
			equal(t, "health, with nothing to send", h.get("/healthz"), "200 ok\n")
		})
	}
}

func TestASilentGatewayCostsNobodyAGame(t *testing.T) {
	h := start(t, func(h *harness) { h.deps.Timeouts.Confirm = time.Millisecond })
	board := h.duelUnderWay()
	h.server.Sockets()[0].Mute()
	h.pass(outOfTime)
	equal(t, "the shard seems up", h.up(), true)
	h.shows(board, at(h.alice)+" to move")
}
