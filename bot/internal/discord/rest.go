package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/jobs"
)

const (
	userAgent = "DiscordBot (https://github.com/sente-bot/sente, 1)"
	// largeBody is the size past which a request counts as an upload.
	largeBody = 256 << 10
	maxAnswer = 32 << 20
	maxTries  = 4

	defaultMaxWait = 10 * time.Second
)

// A request is one call to the REST API.
type request struct {
	method, path string
	asBot        bool
	contentType  string
	body         []byte
	// once is set if the request is not to be repeated after a try that may have arrived.
	once bool
	// immediate is set if the body would go out of date in any wait. The request is
	// then sent at once and only once, and its caller sees to the rate limits.
	immediate bool
	// maxWait is how long it may wait in all, for rate limits and retries. 0 is the default.
	maxWait time.Duration
}

// interactionToken returns the token that is in the request's path, if there is one.
func (r *request) interactionToken() string {
	if r.asBot {
		return ""
	}
	_, owner := r.route()
	return owner
}

// do makes a request, and tries it again after a 429 or a passing fault. One that
// cannot wait for a limit that is used up fails as a 429, without being sent.
func (c *Client) do(ctx context.Context, r request) ([]byte, error) {
	r.maxWait = cmp.Or(r.maxWait, defaultMaxWait)
	repeated := false
	for try := 1; ; try++ {
		if failure := c.awaitLimits(ctx, &r); failure != nil {
			failure.repeated = repeated
			return nil, failure
		}
		answer, failure := c.try(ctx, &r)
		if failure == nil {
			return answer, nil
		}
		failure.repeated = repeated
		if r.immediate || try == maxTries || !c.awaitRetry(ctx, &r, failure, try) {
			return nil, failure
		}
		repeated = failure.mayHaveArrived()
	}
}

// awaitRetry reports whether a request that failed is to be tried again, and waits
// until it may be.
func (c *Client) awaitRetry(ctx context.Context, r *request, failure *apiError, try int) bool {
	if failure.status == http.StatusTooManyRequests {
		return failure.retryAfter <= r.maxWait // awaitLimits does the waiting
	}
	if !failure.unanswered() || r.once {
		return false
	}
	return c.waitWithinLimit(ctx, r, 100*time.Millisecond<<try)
}

// waitWithinLimit waits for so long, and reports whether the request could afford to.
func (c *Client) waitWithinLimit(ctx context.Context, r *request, d time.Duration) bool {
	r.maxWait -= d
	return r.maxWait >= 0 && c.sleep(ctx, d) == nil
}

// awaitLimits waits until the rate limits allow a request. It looks again after each
// wait, since a limit may have closed meanwhile.
func (c *Client) awaitLimits(ctx context.Context, r *request) *apiError {
	if r.immediate {
		return nil
	}
	var waitedUntil time.Time
	paced := !r.asBot // interactions are exempt from the global limit
	for {
		now := c.Clock.Now()
		opens := c.limits.opens(r, now)
		if opens.After(later(now, waitedUntil)) {
			wait := opens.Sub(now)
			if !c.waitWithinLimit(ctx, r, wait) {
				return &apiError{status: http.StatusTooManyRequests, retryAfter: wait, detail: "the rate limit is still used up"}
			}
			waitedUntil = opens
			continue
		}
		if paced {
			return nil
		}
		if err := c.Pace(ctx); err != nil {
			return &apiError{detail: err.Error(), neverLeft: true}
		}
		paced = true
	}
}

// try sends a request through discordgo, once. Each has a session of its own, because a
// session's buckets make all webhook edits take turns, are never freed, and sleep through
// a context. A session that is left at its zero values retries nothing.
func (c *Client) try(ctx context.Context, r *request) ([]byte, *apiError) {
	transfer := transferTime(int64(len(r.body)))
	ctx, cancel := context.WithTimeout(ctx, c.Timeouts.Request+transfer)
	defer cancel()

	session := discordgo.Session{UserAgent: userAgent, Client: &http.Client{Transport: transport{c, r}}}
	if r.asBot { // routes with an interaction's token do not need the bot's, so they never get it
		session.Token = "Bot " + c.Token
	}
	bucket := discordgo.NewRatelimiter().LockBucket("")

	address := c.APIURL + r.path
	answer, err := session.RequestWithLockedBucket(r.method, address, r.contentType,
		r.body, bucket, 0, discordgo.WithContext(ctx))
	if err == nil {
		return answer, nil
	}

	failure, refused := errors.AsType[*apiError](err)
	if !refused {
		return nil, networkFailure(err, c.Token, r.interactionToken())
	}
	return nil, failure
}

// A transport carries one request over the client's shared connections, and sees its answer
// before discordgo does. It notes the rate limits, and makes an [apiError] of any refusal:
// discordgo's own errors lose the status of a 502 or of a ban's 429, and hold the URL.
type transport struct {
	*Client
	request *request
}

func (t transport) RoundTrip(req *http.Request) (*http.Response, error) {
	connections := t.quick
	if req.ContentLength > largeBody {
		connections = t.uploads
	}
	resp, err := connections.RoundTrip(req)
	if err != nil {
		return nil, err
	}

	if resp.StatusCode >= http.StatusMultipleChoices {
		defer resp.Body.Close()
		failure := readFailure(resp, t.Token, t.request.interactionToken())
		t.limits.note(t.request, resp.Header, failure, t.Clock.Now())
		return nil, failure
	}

	// discordgo gets no headers, since it would fail a request over one that it cannot parse.
	t.limits.note(t.request, resp.Header, nil, t.Clock.Now())
	return &http.Response{StatusCode: http.StatusOK, Body: http.MaxBytesReader(nil, resp.Body, maxAnswer)}, nil
}

// get fetches a route with the bot's token.
func get[T any](ctx context.Context, c *Client, path string) (answer T, err error) {
	body, err := c.do(ctx, request{method: http.MethodGet, path: path, asBot: true})
	if err != nil {
		return answer, err
	}
	err = json.Unmarshal(body, &answer)
	return answer, c.redactError(err) // it may quote a value
}

// retryUntilAnswered repeats a step that the bot cannot run without, until it succeeds
// or fails for good. The text in doing names the step in errors and in the log.
func (c *Client) retryUntilAnswered(ctx context.Context, doing string, step func() error) error {
	for failures := 0; ; failures++ {
		err := step()
		switch {
		case err == nil:
			return nil
		case IsUnauthorized(err):
			return ErrBadToken
		case !IsTemporary(err):
			return fmt.Errorf("%s: %w", doing, err)
		}
		if err := c.backOff(ctx, doing+" failed", err, failures); err != nil {
			return err
		}
	}
}

// backOff logs a failure and waits: up to a second at first, doubling to two
// minutes. The jitter keeps shards that fell together from returning together.
func (c *Client) backOff(ctx context.Context, what string, failure error, earlierFailures int) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}

	longest := jobs.Backoff(earlierFailures+1, 2*time.Minute)
	wait := longest/2 + rand.N(longest/2)
	if IsRateLimit(failure) {
		wait = max(wait, asAPIError(failure).retryAfter)
	}

	c.Log.Warn(what, "error", failure, "retry_in", wait.Round(time.Millisecond))
	return c.sleep(ctx, wait)
}

// Probe reports whether Discord is taking requests. It asks twice, since one lost request is no outage.
func (c *Client) Probe(ctx context.Context) bool {
	for range 2 {
		_, err := c.do(ctx, request{method: http.MethodGet, path: "/gateway", immediate: true})
		if err == nil || asAPIError(err).status == http.StatusNotFound { // a proxy may not know the route
			return true
		}
	}
	return false
}
