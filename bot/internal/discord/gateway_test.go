package discord

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

const hello = `{"heartbeat_interval":41250}`

func TestAHandshakeThatGoesWrongIsRetried(t *testing.T) {
	for name, script := range map[string]func(*standin.Socket){
		"op 9 before hello": func(s *standin.Socket) { s.Send(standin.OpInvalidSession, "false") },
		"a hang-up":         (*standin.Socket).Drop,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, standin.Config{})
			r.server.Break("/gateway/", 2, Handshake(script)) // the first is /gateway/bot
			r.run().awaitSession(1)
			equal(t, "it failed first", r.logged("is disconnected"), true)
		})
	}
}

func TestTheWatchdogEndsAHandshakeThatHangs(t *testing.T) {
	for name, script := range map[string]func(*standin.Socket){
		"silence":            func(*standin.Socket) {},
		"op 7 before hello":  func(s *standin.Socket) { s.Send(standin.OpReconnect, "null") },
		"op 7 after hello":   func(s *standin.Socket) { s.Send(standin.OpHello, hello); s.Send(standin.OpReconnect, "null") },
		"op 11 before hello": func(s *standin.Socket) { s.Send(standin.OpHeartbeatAck, "null") },
	} {
		t.Run(name, func(t *testing.T) {
			r, sent := newRig(t, standin.Config{}), make(chan struct{})
			r.server.Break("/gateway/", 2, Handshake(func(s *standin.Socket) { script(s); close(sent) }))
			r.run()
			<-sent
			Must(0, r.clock.BlockUntilContext(t.Context(), 1)) // the watchdog
			r.clock.Advance(r.gateway.Timeouts.Handshake)
			r.awaitSession(1)
			equal(t, "the watchdog fired", r.logged(errHandshake.Error()), true)
		})
	}
}

func TestRejectedIdentifiesArePacedAndBackOff(t *testing.T) {
	r := newRig(t, standin.Config{})
	var identifies []time.Time
	r.server.Break("/gateway/", 14, Handshake(func(s *standin.Socket) {
		s.Send(standin.OpHello, hello)
		for op, _, err := s.Receive(); err == nil; op, _, err = s.Receive() {
			if op == 2 {
				r.with(func() { identifies = append(identifies, r.clock.Now()) })
				s.Send(standin.OpInvalidSession, "false")
			}
		}
	}))
	r.run().awaitSession(1)
	r.with(func() {
		for i := 1; i < len(identifies); i++ {
			if gap := identifies[i].Sub(identifies[i-1]); gap < identifyGap {
				t.Errorf("identify %d came after only %v", i, gap)
			}
		}
		if longest := slices.Max(r.pauses); len(identifies) < 8 || longest < time.Minute || longest > 2*time.Minute {
			t.Errorf("%d identifies, with pauses of %v", len(identifies), r.pauses)
		}
	})
}

func TestWhichDisconnectsResume(t *testing.T) {
	for name, tt := range map[string]struct {
		cut        func(*standin.Socket)
		identifies int
	}{
		"a dropped socket": {(*standin.Socket).Drop, 1},
		"op 7":             {func(s *standin.Socket) { s.Send(standin.OpReconnect, "null") }, 1},
		"op 9, resumable":  {func(s *standin.Socket) { s.Send(standin.OpInvalidSession, "true") }, 1},
		"close code 4000":  {func(s *standin.Socket) { s.CloseWith(4000) }, 1},
		"close code 1001":  {func(s *standin.Socket) { s.CloseWith(1001) }, 1},
		"op 9":             {func(s *standin.Socket) { s.Send(standin.OpInvalidSession, "false") }, 2},
		"close code 4007":  {func(s *standin.Socket) { s.CloseWith(4007) }, 2},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, standin.Config{PaceIdentifies: true})
			r.handle = sayHi
			tt.cut(r.run().awaitSession(1).server.Sockets()[0])
			equal(t, "afterwards", r.awaitSession(2).await(r.command()), "posted hi")
			equal(t, "identifies", len(r.status().Identifies), tt.identifies)
		})
	}
}

func TestAFatalCloseCodeEndsTheRun(t *testing.T) {
	for _, code := range []int{4004, 4010, 4011, 4012, 4013, 4014} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			r := newRig(t, standin.Config{})
			r.run().awaitSession(1).server.Sockets()[0].CloseWith(code)
			Until(t, "it has stopped", func() bool { return len(r.stopped) > 0 })
			if err := <-r.stopped; errors.Is(err, ErrBadToken) != (code == 4004) || code != 4004 && !strings.Contains(fmt.Sprint(err), fmt.Sprint(code)) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestShardsIdentifyInOrderWithOnlyTheGuildsIntent(t *testing.T) {
	r := newRig(t, standin.Config{Shards: 4, PaceIdentifies: true})
	for i, identify := range r.run().awaitSession(1).status().Identifies {
		equal(t, "shard", identify.Shard, i)
		equal(t, "intents", identify.Intents, 1)
	}
}

func TestShardsInDifferentBucketsDoNotWait(t *testing.T) {
	r := newRig(t, standin.Config{Shards: 4, MaxConcurrency: 4, PaceIdentifies: true})
	r.run().awaitSession(1).with(func() { equal(t, "pauses", len(r.pauses), 0) })
}

func TestTheLastIdentifiesOfTheDayAreNeverSpent(t *testing.T) {
	r := newRig(t, standin.Config{Identifies: identifyReserve + 1})
	r.run().awaitSession(1).server.Sockets()[0].CloseWith(4009)
	Until(t, "it has waited for a reset", func() (waited bool) {
		r.with(func() { waited = len(r.pauses) > 3 })
		return waited
	})
	equal(t, "identifies", len(r.status().Identifies), 1)
	equal(t, "the log says why", r.logged("nearly used up"), true)
}

func TestStartUpOutlastsAnOutage(t *testing.T) {
	r := newRig(t, standin.Config{})
	r.server.Break("/api/", 9, Refuse(503, 0))
	equal(t, "it failed first", r.run().awaitSession(1).logged("retry_in"), true)
}

func TestAConnectionThatSentNoResumeKeepsTheSession(t *testing.T) {
	for name, fault := range map[string]Fault{
		"the dial is refused":      Refuse(http.StatusServiceUnavailable, 0),
		"it hangs up before Hello": Handshake((*standin.Socket).Drop),
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, standin.Config{}).run().settled()
			r.server.Break("/gateway/", maxResumes+2, fault)
			r.server.Sockets()[0].CloseWith(4000)
			equal(t, "afterwards", r.awaitSession(2).await(r.command()), "posted hi")
			equal(t, "identifies", len(r.status().Identifies), 1)
		})
	}
}

func TestResumesThatWereSentAndFailedEndTheSession(t *testing.T) {
	r := newRig(t, standin.Config{}).run().settled()
	r.server.Break("/gateway/", maxResumes, Handshake(func(s *standin.Socket) {
		s.Send(standin.OpHello, hello)
		for op, _, err := s.Receive(); err == nil && op != 6; {
			op, _, err = s.Receive()
		}
		s.Drop()
	}))
	r.server.Sockets()[0].CloseWith(4000)
	equal(t, "identifies", len(r.awaitSession(2).status().Identifies), 2)
}

func TestAResumeAddressThatIsGoneIsGivenUp(t *testing.T) {
	r := newRig(t, standin.Config{}).run().settled()
	r.server.Break("/gateway/resume", math.MaxInt64, Refuse(http.StatusBadGateway, 0))
	r.server.Sockets()[0].CloseWith(4000)
	equal(t, "afterwards", r.awaitSession(2).await(r.command()), "posted hi")
}

func TestARefusedDialIsLoggedWithItsAddress(t *testing.T) {
	r := newRig(t, standin.Config{})
	address := Must(r.gateway.gatewayInfo(t.Context())).URL
	r.server.Break("/gateway/", 2, func(w http.ResponseWriter, req *http.Request, next http.Handler) {
		if req.Header.Get("Upgrade") == "" {
			next.ServeHTTP(w, req)
			return
		}
		w.WriteHeader(http.StatusForbidden)
	})
	equal(t, "logged", r.run().awaitSession(1).logged(address+": websocket: bad handshake"), true)
}
