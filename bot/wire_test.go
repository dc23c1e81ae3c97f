package bot

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/try/standin"
	. "github.com/sente-bot/sente/bot/internal/try/standin/standintest"
)

// mindsHanging makes a request that spans a leap of the clock count as hanging.
func mindsHanging(h *harness) { h.deps.timeouts.Hang = time.Second / 2 }

// hangingReply returns once the reply to a command is held up on its way.
func (h *harness) hangingReply() (release func()) {
	held, released := make(chan struct{}), make(chan struct{})
	h.server.Break("/callback", 1, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		close(held)
		<-released
		next.ServeHTTP(w, r)
	})
	in := Must(h.server.Slash(h.carol, "/help"))
	<-held
	release = sync.OnceFunc(func() {
		close(released)
		h.await(in)
	})
	h.Cleanup(release)
	return release
}

// duelUnderWay returns a game in which alice has all her clock, and would lose.
func (h *harness) duelUnderWay() standin.Message {
	board := h.duel(quickDuel)
	h.press(h.alice, board, "Left")
	h.press(h.bob, board, "Left")
	return board
}

func TestClocksStopWhileDiscordCannotBeReached(t *testing.T) {
	for name, fault := range map[string]Fault{"no answer": LoseRequest, "503": Refuse(http.StatusServiceUnavailable, 0)} {
		t.Run(name, func(t *testing.T) {
			h := start(t, monitored, mindsHanging)
			board := h.duelUnderWay()
			h.server.Inject(fault)
			h.say(h.carol, "/help")
			h.pass(time.Second) // short of the first recheck
			equal(t, "health", h.get("/healthz"), "503 discord: requests are not being answered\n")

			h.server.Inject(nil)
			h.pass(time.Second)
			Until(t, "it has tried again", func() bool { return !h.client.APIHealth().Down })
			equal(t, "health, with nothing to send", h.get("/healthz"), "200 ok\n")
			h.pass(h.match(board).Deadline.Sub(h.clock.Now()) + time.Second)
			h.shows(board, at(h.alice)+" to move")
			h.pass(outOfTime)
			h.shows(board, "ran out of time")
		})
	}
}

func TestNoTimeoutIsCalledWhileAReplyHangs(t *testing.T) {
	h := start(t, mindsHanging)
	board := h.duelUnderWay()
	release := h.hangingReply()
	h.say(h.bob, "/help") // so Discord is not down
	h.pass(outOfTime)
	h.shows(board, "to move")
	release()
	h.pass(0)
	h.shows(board, "ran out of time")
}

func TestASilentGatewayCostsNobodyAGame(t *testing.T) {
	h := start(t, func(h *harness) { h.deps.timeouts.Confirm = time.Millisecond })
	board := h.duelUnderWay()
	h.server.Sockets()[0].Mute()
	h.pass(outOfTime)
	equal(t, "the shard seems up", h.up(), true)
	h.shows(board, at(h.alice)+" to move")
}
