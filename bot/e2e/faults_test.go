package e2e

import (
	"math/rand/v2"
	"net/http"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

func TestTwoHundredGamesSurviveAFaultyDiscord(t *testing.T) {
	h := start(t)
	var mu sync.Mutex
	rng, faults := rand.New(rand.NewPCG(6, 6)), 0
	h.server.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		mu.Lock()
		faulty := rng.IntN(4) == 0 && r.Method != http.MethodGet
		fault := pick(rng, RateLimit(0.05), Refuse(500, 0), Refuse(502, 0), Refuse(404, 10062), LoseAnswer, LoseRequest)
		if faulty {
			faults++
		}
		mu.Unlock()
		if faulty {
			fault(w, r, next)
		} else {
			next.ServeHTTP(w, r)
		}
	})
	cuts := []func(*standin.Socket){
		(*standin.Socket).Drop,
		func(s *standin.Socket) { s.Send(standin.OpInvalidSession, "false") },
		func(s *standin.Socket) { s.Send(standin.OpReconnect, "null") },
		func(s *standin.Socket) { s.CloseWith(4009) },
		func(s *standin.Socket) { s.CloseWith(4000) },
		func(s *standin.Socket) { s.Send(standin.OpInvalidSession, "true") },
	}

	players, rounds := newCrowd(200), 0
	for ; players.audit(t, h.server, h.Store) > 0; rounds++ {
		if rounds == 40 {
			t.Fatal("some games cannot be finished")
		}
		session := h.Gateway.Shards()[0].Session
		for i, r := range players {
			if i == len(players)/2 && rounds < len(cuts) {
				for _, socket := range h.server.Sockets() {
					cuts[rounds](socket)
				}
			}
			r.act(h.server, "/play ends length:10")
		}
		Until(t, "the bot is back", func() bool { return h.up() && (rounds >= len(cuts) || h.Gateway.Shards()[0].Session > session) })
		h.say(h.alice, "/help") // events arrive in order, so all the rest have begun
		Until(t, "the bot is idle", func() bool { return h.Responder.InFlight() == 0 })
		h.pass(10 * time.Second)
	}
	equal(t, "results counted", h.db().Rows("SELECT sum(wins + losses) FROM records")[0], strconv.Itoa(len(players)))
	mu.Lock()
	defer mu.Unlock()
	t.Logf("%d rounds, %d faulty requests, %d cuts of the gateway", rounds, faults, len(cuts))
}
