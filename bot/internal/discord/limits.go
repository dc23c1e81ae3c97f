package discord

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// maxLimits bounds what is remembered. To forget a limit costs only a 429.
const maxLimits = 4096

// A bucket is what Discord limits: some routes, for one channel, server or token.
type bucket struct{ name, owner string }

// limits remembers which of Discord's rate limits are used up, and until when.
type limits struct {
	mu     sync.Mutex
	global time.Time
	last   time.Time                      // when the last of the buckets opens
	names  *simplelru.LRU[string, string] // by route: Discord's name for its bucket
	closed *simplelru.LRU[bucket, time.Time]
}

func newLimits() *limits {
	// These fail only for a size below 1.
	names, _ := simplelru.NewLRU[string, string](maxLimits, nil)
	closed, _ := simplelru.NewLRU[bucket, time.Time](maxLimits, nil)
	return &limits{names: names, closed: closed}
}

// route splits PATCH /channels/1/messages/2 into "PATCH /channels/*/messages/*" and "1".
func (r *request) route() (route, owner string) {
	path, _, _ := strings.Cut(r.path, "?")
	parts := strings.Split(strings.TrimPrefix(path, "/"), "/")
	for i := 1; i < len(parts); i++ {
		isChannel := i == 1 && parts[0] == "channels"
		isServer := parts[i-1] == "guilds"
		// These routes have an ID and then a token, which replaces it as the owner.
		isTokenOrItsID := i <= 2 && (parts[0] == "webhooks" || parts[0] == "interactions")
		isNumber := strings.Trim(parts[i], "0123456789") == ""
		if isChannel || isServer || isTokenOrItsID {
			owner = parts[i]
			parts[i] = "*"
		} else if isNumber {
			parts[i] = "*"
		}
	}
	return r.method + " /" + strings.Join(parts, "/"), owner
}

// resource is a bucket for the one thing that a request names.
func (r *request) resource() bucket { return bucket{r.method, r.path} }

// opens returns when a request may be sent.
func (l *limits) opens(r *request, now time.Time) (at time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if r.asBot { // interactions are exempt
		at = l.global
	}
	if !l.last.After(now) {
		return at
	}
	route, owner := r.route()
	name, _ := l.names.Get(route)
	for _, b := range []bucket{{name, owner}, {route, owner}, r.resource()} {
		until, _ := l.closed.Get(b)
		at = later(at, until)
	}
	return at
}

// note learns from an answer, which is a success if failure is nil.
func (l *limits) note(r *request, header http.Header, failure *apiError, now time.Time) {
	name := header.Get("X-Ratelimit-Bucket")
	exhausted := header.Get("X-Ratelimit-Remaining") == "0"
	refused := failure != nil && failure.status == http.StatusTooManyRequests
	if name == "" && !exhausted && !refused {
		return
	}
	route, owner := r.route()
	shared := bucket{cmp.Or(name, route), owner}
	l.mu.Lock()
	defer l.mu.Unlock()
	if name != "" {
		l.names.Add(route, name)
	}
	if exhausted {
		l.close(shared, now.Add(duration(headerSeconds(header, "X-Ratelimit-Reset-After"))))
	}
	if !refused {
		return
	}
	until := now.Add(failure.retryAfter)
	scope := header.Get("X-Ratelimit-Scope")
	global := failure.global || scope == "global" || header.Get("X-Ratelimit-Global") == "true"
	switch {
	case r.asBot && global:
		l.global = later(l.global, until)
	case scope == "shared" || failure.code == codeOldMessageEdits:
		l.close(r.resource(), until)
	default:
		l.close(shared, until)
	}
}

func (l *limits) close(b bucket, until time.Time) {
	known, _ := l.closed.Peek(b)
	l.closed.Add(b, later(known, until))
	l.last = later(l.last, until)
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func headerSeconds(header http.Header, name string) float64 {
	seconds, _ := strconv.ParseFloat(header.Get(name), 64)
	return seconds
}

// duration believes no wait of more than a day.
func duration(seconds float64) time.Duration {
	if seconds > 0 { // and so not NaN
		return time.Duration(min(seconds, 24*60*60) * float64(time.Second))
	}
	return 0
}

// The bot's own allowance of requests stays under Discord's global limit of 50 a second.
const (
	requestsPerSecond = 30
	requestBurst      = 15
)

// Pace waits for a place in the bot's allowance, and takes it.
func (c *Client) Pace(ctx context.Context) error {
	now := c.Clock.Now()
	return c.sleep(ctx, c.allowance.ReserveN(now, 1).DelayFrom(now))
}

// Yield holds back a request that is in no hurry until the bot's allowance is
// nearly full again, so that it takes nothing from a burst of urgent ones. It
// gives in after three seconds, or steady traffic would starve it.
func (c *Client) Yield(ctx context.Context) {
	const (
		pause      = 100 * time.Millisecond
		maxPauses  = 30
		nearlyFull = requestBurst - 2
	)
	for range maxPauses {
		if c.allowance.TokensAt(c.Clock.Now()) >= nearlyFull {
			return
		}
		c.Wait(ctx, pause)
	}
}

// Wait pauses by the client's clock, or until ctx ends.
func (c *Client) Wait(ctx context.Context, d time.Duration) { _ = c.sleep(ctx, d) }
