package discord

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

func noContent(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }

// accepting lets a fault stand in front of a Discord that accepts anything.
func accepting(fault Fault) Fault {
	return func(w http.ResponseWriter, r *http.Request, _ http.Handler) { fault(w, r, http.HandlerFunc(noContent)) }
}

// call makes a request such as "GET /gateway", and returns how long it waited.
func (r *rig) call(line string, maxWait time.Duration) (time.Duration, error) {
	method, path, _ := strings.Cut(line, " ")
	start := r.clock.Now()
	_, err := r.gateway.do(r.Context(), request{method: method, path: path, asBot: strings.HasPrefix(path, "/channels"), maxWait: maxWait})
	return r.clock.Since(start), err
}

func TestWhoWaitsForA429(t *testing.T) {
	const edit, sibling, far = "PATCH /channels/1/messages/2", "PATCH /channels/1/messages/3", "PATCH /channels/9/messages/8"
	const hook, otherHook = "POST /webhooks/5/aaa", "POST /webhooks/5/bbb"
	for name, tt := range map[string]struct {
		global               bool
		scope, refused, next string
		waits                bool
	}{
		"a global limit holds every route of the bot": {true, "", edit, far, true},
		"even if only a header says so":               {false, "global", edit, far, true},
		"but no interaction":                          {true, "", edit, hook, false},
		"a route's holds its channel":                 {false, "user", edit, sibling, true},
		"but no other channel":                        {false, "user", edit, far, false},
		"nor another route":                           {false, "user", edit, "POST /channels/1/messages", false},
		"a token's holds that token":                  {false, "user", hook, hook, true},
		"but no other token":                          {false, "user", hook, otherHook, false},
		"a resource's holds that resource":            {false, "shared", edit, edit, true},
		"but no other resource":                       {false, "shared", edit, sibling, false},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, standin.Config{})
			r.server.Inject(func(w http.ResponseWriter, req *http.Request, _ http.Handler) {
				w.Header().Set("X-Ratelimit-Scope", tt.scope)
				(&standin.APIError{Status: http.StatusTooManyRequests, RetryAfter: 30, Global: tt.global}).ServeHTTP(w, req)
			})
			_, err := r.call(tt.refused, 0)
			equal(t, "the first is told to wait", asAPIError(err).retryAfter, 30*time.Second)
			r.server.Inject(func(w http.ResponseWriter, req *http.Request, _ http.Handler) { noContent(w, req) })
			waited, err := r.call(tt.next, time.Minute)
			equal(t, "error", err, nil)
			equal(t, "it waited", waited == 30*time.Second, tt.waits)
		})
	}
}

func TestAnExhaustedBucketIsWaitedOutWithoutA429(t *testing.T) {
	r := newRig(t, standin.Config{})
	channel := func(req *http.Request) string { return strings.Split(req.URL.Path, "/")[4] }
	sent := r.server.Break("/channels/", 99, accepting(Bucket(r.clock, 2, 5*time.Second, channel)))
	for _, step := range []struct {
		line  string
		waits time.Duration
	}{
		{"DELETE /channels/1/messages/2", 0},
		{"PATCH /channels/1/messages/3", 0},
		{"PATCH /channels/9/messages/4", 0},
		{"DELETE /channels/1/messages/5", 5 * time.Second}, // another route of the same bucket
	} {
		equal(t, step.line, Must(r.call(step.line, 0)), step.waits)
	}
	Must(r.call("PATCH /channels/1/messages/6", 0))
	_, err := r.call("PATCH /channels/1/messages/7", time.Second)
	equal(t, "one that cannot wait is told for how long", asAPIError(err).retryAfter, 5*time.Second)
	equal(t, "requests", sent.Load(), 5)

	r.gateway.Sleep = nil // so only its context can end a wait
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		_ = r.clock.BlockUntilContext(ctx, 1)
	}()
	err = r.gateway.Edit(ctx, 1, 2, Message{Text: "x"})
	equal(t, "a wait that was cut short sent nothing", IsTemporary(err) && !asAPIError(err).mayHaveArrived(), true)
}

func TestWhatIsKnownOfLimitsIsBounded(t *testing.T) {
	l, header := newLimits(), http.Header{"X-Ratelimit-Bucket": {"b"}, "X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset-After": {"1e99"}}
	for i := range 2 * maxLimits {
		l.note(&request{method: http.MethodPost, path: fmt.Sprintf("/interactions/%d/token%[1]d/callback", i)}, header, nil, time.Time{})
	}
	equal(t, "routes, buckets and the longest wait", fmt.Sprint(l.names.Len(), l.closed.Len(), l.last.Sub(time.Time{})), fmt.Sprint(1, maxLimits, 24*time.Hour))
}

func TestASilentHTTP2ConnectionIsRedialled(t *testing.T) {
	r := newRig(t, standin.Config{}, func(c *Config) { c.Timeouts = Timeouts{Ping: 200 * time.Millisecond, Request: 5 * time.Second} })
	front := r.secure()
	r.server.Inject(func(w http.ResponseWriter, req *http.Request, _ http.Handler) { fmt.Fprint(w, req.Proto) })
	ask := func(body []byte) (string, error) {
		answer, err := r.gateway.do(t.Context(), request{method: http.MethodPut, path: "/any", body: body})
		return string(answer), err
	}
	equal(t, "before", Must(ask(nil)), "HTTP/2.0")
	front.Silence()
	equal(t, "after", Must(ask(nil)), "HTTP/2.0")
	r.server.Inject(func(w http.ResponseWriter, req *http.Request, _ http.Handler) {
		_, _ = io.Copy(io.Discard, req.Body)
		fmt.Fprint(w, req.Proto)
	})
	equal(t, "an upload keeps off it", Must(ask(make([]byte, largeBody+1))), "HTTP/1.1")
}

func TestTheTimeoutGrowsWithTheSize(t *testing.T) {
	r := newRig(t, standin.Config{})
	var left time.Duration
	noteDeadline := func(req *http.Request) (*url.URL, error) {
		deadline, _ := req.Context().Deadline()
		left = time.Until(deadline)
		return nil, errors.ErrUnsupported
	}
	r.gateway.quick.Proxy, r.gateway.uploads.Proxy = noteDeadline, noteDeadline
	for size, want := range map[int]time.Duration{0: 30 * time.Second, 10_000_000: 230 * time.Second, 40_000_000: 570 * time.Second} {
		left = 0
		_, _ = r.gateway.do(t.Context(), request{method: http.MethodPost, path: "/any", body: make([]byte, size), once: true})
		equal(t, "an upload's", (left - want).Round(time.Minute-time.Second), 0)
		left = 0
		_, _ = r.gateway.Download(t.Context(), Attachment{URL: r.server.URL(), Size: int64(size)})
		equal(t, "a download's", (left - want).Round(time.Minute-time.Second), 0)
	}
}

func TestOneLostRequestIsNoOutage(t *testing.T) {
	r := newRig(t, standin.Config{})
	r.server.Break("/gateway", 1, LoseRequest)
	equal(t, "the API is up", r.gateway.Probe(t.Context()), true)
}
