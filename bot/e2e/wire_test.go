package e2e

import (
	"net/http"
	"testing"
	"time"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

func TestAnAPIThatIsDownShowsInTheHealthCheck(t *testing.T) {
	ban := func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Retry-After", "3600")
		http.Error(w, "error code: 1015", http.StatusTooManyRequests)
	}
	for name, fault := range map[string]Fault{
		"no answer":     LoseRequest,
		"503":           Refuse(http.StatusServiceUnavailable, 0),
		"an IP ban":     ban,
		"a proxy's 403": Refuse(http.StatusForbidden, 40333),
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t, monitored)
			h.server.Inject(fault)
			equal(t, "health, with nobody playing", h.get("/healthz"), "503 discord: requests are failing or being turned away\n")
			h.server.Inject(nil)
			h.pass(time.Second)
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
