// Package standintest adds to the stand-in what only tests need: faults, and
// validation against Discord's published schema.
package standintest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/standin"
)

// A Server is a stand-in that fails its test when the bot breaks a rule.
type Server struct {
	*standin.Server
	clock        clockwork.Clock
	handler      http.Handler
	fault        atomic.Pointer[Fault]
	congestion   atomic.Pointer[congestion]
	interactions atomic.Int64
}

// A Fault serves a request in place of next, or lets it through.
type Fault func(w http.ResponseWriter, r *http.Request, next http.Handler)

// Start starts a stand-in for the length of a test. If DISCORD_OPENAPI names
// Discord's OpenAPI file, a test's requests are also validated against that; a
// benchmark's are not, since it would cost more than all the rest.
func Start(tb testing.TB, config standin.Config) *Server {
	if config.Clock == nil {
		config.Clock = clockwork.NewRealClock()
	}
	s := &Server{clock: config.Clock}
	config.OnViolation = func(problem string) { tb.Errorf("Discord would refuse this: %s", problem) }
	config.Middleware = func(next http.Handler) http.Handler {
		if t, ok := tb.(*testing.T); ok {
			next = validating(t, next)
		}
		s.handler = s.faulty(s.congested(next))
		return s.handler
	}
	var err error
	if s.Server, err = standin.Start(config); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := s.Close(); err != nil {
			tb.Error(err)
		}
	})
	return s
}

func (s *Server) faulty(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fault := s.fault.Load(); fault != nil && *fault != nil {
			(*fault)(w, r, next)
		} else {
			next.ServeHTTP(w, r)
		}
	})
}

func (s *Server) congested(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if c := s.congestion.Load(); c != nil {
			c.serve(w, r, next)
		} else {
			next.ServeHTTP(w, r)
		}
	})
}

// Press is the stand-in's, but counted for [Server.Interactions].
func (s *Server) Press(a standin.Actor, m standin.Message, customID string) (*standin.Interaction, error) {
	return s.counted(s.Server.Press(a, m, customID))
}

// Slash is the stand-in's, but counted for [Server.Interactions].
func (s *Server) Slash(a standin.Actor, line string) (*standin.Interaction, error) {
	return s.counted(s.Server.Slash(a, line))
}

func (s *Server) counted(in *standin.Interaction, err error) (*standin.Interaction, error) {
	if err == nil {
		s.interactions.Add(1)
	}
	return in, err
}

// Interactions returns how many presses and slash commands have been sent to the bot.
func (s *Server) Interactions() int { return int(s.interactions.Load()) }

// Inject puts a fault in front of every request, until the next call. Nil heals.
func (s *Server) Inject(fault Fault) { s.fault.Store(&fault) }

// Break applies a fault to the next few requests whose path has this part, and
// returns how many such requests arrive from now on.
func (s *Server) Break(part string, times int64, fault Fault) *atomic.Int64 {
	var seen atomic.Int64
	s.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.Contains(r.URL.Path, part) && seen.Add(1) <= times {
			fault(w, r, next)
		} else {
			next.ServeHTTP(w, r)
		}
	})
	return &seen
}

// Refuse answers with an error, and does nothing.
func Refuse(status, code int) Fault {
	return func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		(&standin.APIError{Status: status, Code: code, Message: "injected"}).ServeHTTP(w, r)
	}
}

// RateLimit answers 429.
func RateLimit(seconds float64) Fault {
	return func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		(&standin.APIError{Status: http.StatusTooManyRequests, RetryAfter: seconds}).ServeHTTP(w, r)
	}
}

// LoseAnswer carries the request out, and cuts the connection before answering.
func LoseAnswer(_ http.ResponseWriter, r *http.Request, next http.Handler) {
	next.ServeHTTP(httptest.NewRecorder(), r)
	panic(http.ErrAbortHandler)
}

// AnswerFalsely carries the request out, and then answers with an error, as a proxy may.
func AnswerFalsely(status int) Fault {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		next.ServeHTTP(httptest.NewRecorder(), r)
		Refuse(status, 0)(w, r, next)
	}
}

// Only applies a fault to the requests whose method and path have this part, as in
// "PATCH /api/v10/channels/7/", and counts them.
func Only(part string, count *atomic.Int64, fault Fault) Fault {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.Contains(r.Method+" "+r.URL.Path, part) {
			count.Add(1)
			fault(w, r, next)
		} else {
			next.ServeHTTP(w, r)
		}
	}
}

// LoseRequest cuts the connection, and does nothing.
func LoseRequest(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) }

// Handshake answers the upgrade to a websocket with a script of its own, and then
// listens until the bot hangs up.
func Handshake(script func(*standin.Socket)) Fault {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Header.Get("Upgrade") == "" {
			next.ServeHTTP(w, r)
			return
		}
		socket, err := standin.Upgrade(w, r)
		if err != nil {
			return
		}
		defer socket.Drop()
		for script(socket); err == nil; {
			_, _, err = socket.Receive()
		}
	}
}

// Until polls until a condition holds. The limit only turns a hang into a
// failure; no test passes because time went by.
func Until(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for poll, limit := time.Tick(time.Millisecond), time.After(time.Minute); !holds(); {
		select {
		case <-poll:
		case <-limit:
			tb.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Must returns v, and panics on an error.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// RunWithoutLeaks runs a package's tests, and fails them if any goroutine is left behind.
// discordgo sleeps for a second before it lets go of a closed socket, so it waits
// for that rather than excuse any.
func RunWithoutLeaks(m *testing.M) (exitCode int) {
	code := m.Run()
	deadlocked := goleak.IgnoreAnyFunction("github.com/bwmarrin/discordgo.(*Session).Open") // by op 7 in a handshake
	err := goleak.Find(deadlocked)
	for limit := time.Now().Add(5 * time.Second); err != nil && time.Now().Before(limit); {
		err = goleak.Find(deadlocked)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	return code
}
