package discord

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

func patient(c *Config) { c.Timeouts = Timeouts{Heartbeat: time.Hour, Confirm: time.Hour} }

func sayHi(*Interaction) Reply { return text(Public, "hi") }

// awaitHeartbeats returns once the stand-in has answered so many.
func (r *rig) awaitHeartbeats(n int) *rig {
	r.Helper()
	Until(r, "the heartbeats have come", func() bool { return r.status().Heartbeats >= n })
	return r
}

// settled returns once the bot has read all that the stand-in has sent.
func (r *rig) settled() *rig {
	r.with(func() { r.handle = sayHi })
	r.await(r.awaitSession(1).awaitHeartbeats(1).command())
	return r
}

func TestAMissedHeartbeatResumesAndLosesNothing(t *testing.T) {
	r := newRig(t, standin.Config{}, patient).run().settled()
	r.server.Sockets()[0].Mute()
	missed := r.command()
	r.gateway.Timeouts.Heartbeat = 100 * time.Millisecond
	equal(t, "confirmed", r.gateway.Confirm(t.Context(), 0, r.clock.Now().Add(time.Hour)), false)
	equal(t, "what it missed", r.awaitSession(2).await(missed), "posted hi")
	equal(t, "identifies", len(r.status().Identifies), 1)
}

func TestStoppingEndsTheSession(t *testing.T) {
	r := newRig(t, standin.Config{})
	ctx, cancel := context.WithCancel(t.Context())
	go func() { r.stopped <- r.gateway.Run(ctx) }()
	r.settled()
	cancel()
	equal(t, "error", <-r.stopped, context.Canceled)
	r.server.Await(nil, func(s standin.Status) bool { return s.Connected == 0 })
	_, err := r.server.Slash(r.server.Actor("ann"), "/go")
	equal(t, "a session is left to take a command", err == nil, false)
}

func TestStoppingInterruptsADial(t *testing.T) {
	r := newRig(t, standin.Config{})
	ctx, cancel := context.WithCancel(t.Context())
	r.server.Break("/gateway/", 2, func(w http.ResponseWriter, req *http.Request, next http.Handler) {
		if req.Header.Get("Upgrade") == "" {
			next.ServeHTTP(w, req)
			return
		}
		cancel()
		Hang(w, req, next)
	})
	equal(t, "error", r.gateway.Run(ctx), context.Canceled)
}

// secure moves the rig's client to TLS.
func (r *rig) secure() *Front {
	front := r.server.Secure(r)
	r.gateway.APIURL, r.gateway.roots = front.URL, front.Trust.RootCAs
	r.gateway.quick.TLSClientConfig = front.Trust.Clone()
	r.gateway.uploads.TLSClientConfig = front.Trust.Clone()
	return front
}

func TestTheGatewayResumesOverTLSThroughAProxy(t *testing.T) {
	r := newRig(t, standin.Config{})
	front := r.secure()
	var tunnels atomic.Int64
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		equal(t, "the proxy's request", req.Method+" "+req.Host, "CONNECT "+front.Addr().String())
		tunnels.Add(1)
		far := Must(new(net.Dialer).DialContext(req.Context(), "tcp", front.Addr().String()))
		near, _, _ := http.NewResponseController(w).Hijack()
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(far, near); _ = far.Close() }()
		_, _ = io.Copy(near, far)
		_ = near.Close()
	}))
	t.Cleanup(proxy.Close)
	r.gateway.proxy = http.ProxyURL(Must(url.Parse(proxy.URL)))

	r.run().settled().server.Sockets()[0].CloseWith(4000)
	equal(t, "afterwards", r.awaitSession(2).await(r.command()), "posted hi")
	equal(t, "identifies", len(r.status().Identifies), 1)
	equal(t, "tunnels", tunnels.Load(), 2)
}

func TestAResumeNeverLeavesTLS(t *testing.T) {
	var s session
	s.resumeURL.Store("ws://second.invalid")
	first := Must(url.Parse("wss://first.invalid"))
	equal(t, "the address", s.resumeAddress(first), first)
}

// A dropped socket cannot carry discordgo's close with 1000, but one that Discord has
// closed with a frame, or that has gone silent, still can.
func TestAPressMadeDuringAReconnectIsNotLost(t *testing.T) {
	for name, cut := range map[string]func(*standin.Socket){
		"op 7":            func(s *standin.Socket) { s.Send(standin.OpReconnect, "null") },
		"close code 4000": func(s *standin.Socket) { s.CloseWith(4000) },
		"a hang-up":       (*standin.Socket).Drop,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, standin.Config{}).run().settled()
			allowed := make(chan struct{})
			r.server.Break("/gateway/", 1, func(w http.ResponseWriter, req *http.Request, next http.Handler) {
				<-allowed
				next.ServeHTTP(w, req)
			})
			cut(r.server.Sockets()[0])
			r.server.Await(nil, func(s standin.Status) bool { return s.Connected == 0 })

			missed := r.command()
			close(allowed)
			equal(t, "what it missed", r.awaitSession(2).await(missed), "posted hi")
			equal(t, "identifies", len(r.status().Identifies), 1)
		})
	}
}

func TestAnUnansweredHeartbeatOfDiscordgosOwnEndsTheSocket(t *testing.T) {
	r := newRig(t, standin.Config{}, func(c *Config) { c.Timeouts.Heartbeat = 100 * time.Millisecond })
	r.server.Break("/gateway/", 2, Handshake(func(s *standin.Socket) { // the first is /gateway/bot
		s.Send(standin.OpHello, `{"heartbeat_interval":3600000}`)
		s.Send(1, "null") // asks for a heartbeat, and ends discordgo's handshake
	}))
	r.run().awaitSession(1)
	equal(t, "the deadline passed", r.logged("i/o timeout"), true)
}

func TestConfirmAsksOnlyWhenItMustAndAboutOnceASecond(t *testing.T) {
	r := newRig(t, standin.Config{}, patient).run().settled()
	equal(t, "from what it has heard", r.gateway.Confirm(t.Context(), 0, r.clock.Now()), true)
	equal(t, "a shard of another process", r.gateway.Confirm(t.Context(), 1, r.clock.Now()), false)
	confirmed := 0
	for range 600 {
		if r.clock.Advance(100 * time.Millisecond); r.gateway.Confirm(t.Context(), 0, r.clock.Now()) {
			confirmed++
		}
	}
	if sent := r.awaitHeartbeats(confirmed + 1).status().Heartbeats; confirmed < 60 || sent > 70 {
		t.Errorf("in a minute, %d heartbeats confirmed it %d times", sent, confirmed)
	}
}

func TestOp7ResumesWithNoBackoffUnlessItKeepsComing(t *testing.T) {
	r := newRig(t, standin.Config{}).run().settled()
	for session, wantPauses := range []int{0, 0, 0, 1} {
		Until(t, "the old socket is gone", func() bool { return len(r.server.Sockets()) == 1 })
		r.server.Sockets()[0].Send(standin.OpReconnect, "null")
		r.awaitSession(session + 2).awaitHeartbeats(session + 2)
		r.with(func() { equal(t, "pauses", len(r.pauses), wantPauses) })
	}
}

func TestADialThatHangsKeepsTheSession(t *testing.T) {
	r := newRig(t, standin.Config{}).run().settled()
	dials := r.server.Break("/gateway/", 1, Hang)
	r.server.Sockets()[0].CloseWith(4000)
	Until(t, "it dials", func() bool { return dials.Load() > 0 })
	r.clock.Advance(r.gateway.Timeouts.Handshake)
	equal(t, "identifies", len(r.awaitSession(2).status().Identifies), 1)
}
