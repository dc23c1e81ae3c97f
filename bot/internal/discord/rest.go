package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	userAgent = "DiscordBot (https://github.com/sente-bot/sente, 1)"
	// largeBody is the size past which a request counts as an upload.
	largeBody = 256 << 10
	maxAnswer = 32 << 20
)

// Discord's error codes that have a reaction of their own.
const (
	codeUnknownChannel     = 10003
	codeUnknownMessage     = 10008
	codeUnknownWebhook     = 10015
	codeUnknownInteraction = 10062
	codeOldMessageEdits    = 30046
	codeAcknowledged       = 40060
	codeInvalidToken       = 50027
	codeInvalidBody        = 50035
)

// An apiError is a failed request. It never holds the URL, which may have a
// token in it.
type apiError struct {
	status     int // 0 if there was no answer
	code       int
	retryAfter time.Duration
	global     bool // it is a 429 for all of the bot's routes
	detail     string
	// repeated is set if an earlier try may have taken effect.
	repeated bool
}

func (e *apiError) Error() string {
	if e.status == 0 {
		return "no answer from Discord: " + e.detail
	}
	return fmt.Sprintf("Discord answered %d: %s", e.status, e.detail)
}

func (e *apiError) uncertain() bool { return e.status == 0 || e.status >= 500 }

func (e *apiError) mayHaveArrived() bool { return e.uncertain() || e.repeated }

func asAPIError(err error) *apiError {
	if e, ok := errors.AsType[*apiError](err); ok {
		return e
	}
	return &apiError{status: -1}
}

func hasCode(err error, codes ...int) bool { return slices.Contains(codes, asAPIError(err).code) }

// IsGone reports whether a request failed because its message or channel was deleted.
func IsGone(err error) bool { return hasCode(err, codeUnknownChannel, codeUnknownMessage) }

// IsRateLimit reports whether a request was turned away only for coming too soon.
func IsRateLimit(err error) bool { return asAPIError(err).status == http.StatusTooManyRequests }

// IsTemporary reports whether a request that failed is worth making again later.
// Missing access and an archived thread are not: they wait for a new press.
func IsTemporary(err error) bool {
	e := asAPIError(err)
	return e.uncertain() || e.status == http.StatusTooManyRequests || e.code == codeOldMessageEdits
}

// readFailure allows for an answer that is not JSON.
func readFailure(resp *http.Response) *apiError {
	body, _ := io.ReadAll(io.LimitReader(resp.Body, 4096))
	var parsed struct {
		Code       int     `json:"code"`
		RetryAfter float64 `json:"retry_after"`
		Global     bool    `json:"global"`
	}
	if json.Unmarshal(body, &parsed) != nil {
		body = []byte(http.StatusText(resp.StatusCode)) // a proxy's page may quote the URL
	}
	return &apiError{
		status: resp.StatusCode, code: parsed.Code, global: parsed.Global, detail: strings.TrimSpace(string(body)),
		retryAfter: duration(cmp.Or(parsed.RetryAfter, headerSeconds(resp.Header, "Retry-After"), 1)),
	}
}

// A request is one call to the REST API.
type request struct {
	method, path string
	asBot        bool
	contentType  string
	body         []byte
	// once is set if repeating the request could post a second message.
	once bool
	// patience is how long it may wait in all, for rate limits and retries; 10 seconds if 0.
	patience time.Duration
}

// do makes a request, and tries it again after a 429 or a passing fault. One that
// has no patience for a limit that is used up fails as a 429, without being sent.
func (c *Client) do(ctx context.Context, r request) ([]byte, error) {
	const maxTries = 4
	defer c.health.forget(&r)
	r.patience = cmp.Or(r.patience, 10*time.Second)
	for try, repeated := 1, false; ; try++ {
		if failure := c.awaitLimits(ctx, &r); failure != nil {
			failure.repeated = repeated
			return nil, failure
		}
		answer, failure := c.try(ctx, &r)
		if failure == nil {
			return answer, nil
		}
		failure.repeated = repeated
		wait := 100 * time.Millisecond << try
		switch limited := failure.status == http.StatusTooManyRequests; {
		case try == maxTries:
			return nil, failure
		case limited && failure.retryAfter <= r.patience: // awaitLimits knows of it
		case failure.uncertain() && !r.once && c.pause(ctx, &r, wait):
			repeated = true
		default:
			return nil, failure
		}
	}
}

// pause spends some of a request's patience, and reports whether it could.
func (c *Client) pause(ctx context.Context, r *request, d time.Duration) bool {
	r.patience -= d
	return r.patience >= 0 && c.sleep(ctx, d) == nil
}

// awaitLimits looks again after each wait, since a limit may have closed meanwhile.
func (c *Client) awaitLimits(ctx context.Context, r *request) *apiError {
	var waitedFor time.Time
	for paced := !r.asBot; ; {
		now := c.Clock.Now()
		switch opens := c.limits.opens(r, now); {
		case opens.After(later(now, waitedFor)):
			if waitedFor = opens; !c.pause(ctx, r, opens.Sub(now)) {
				return &apiError{status: http.StatusTooManyRequests, retryAfter: opens.Sub(now), detail: "the rate limit is still used up"}
			}
		case paced:
			return nil
		default:
			paced = true
			if err := c.sleep(ctx, c.botRate.ReserveN(now, 1).DelayFrom(now)); err != nil {
				return &apiError{detail: err.Error()}
			}
		}
	}
}

// try goes round discordgo, whose buckets make all webhook edits take turns, are
// never evicted and sleep through a context, and whose errors hold the URL.
func (c *Client) try(ctx context.Context, r *request) (answer []byte, failure *apiError) {
	transfer := transferTime(int64(len(r.body)))
	ctx, cancel := context.WithTimeout(ctx, c.Timeouts.Request+transfer)
	defer cancel()
	c.health.sent(r, c.Clock.Now().Add(c.Timeouts.Hang+transfer))
	resp, err := c.roundTrip(ctx, r)
	if err != nil {
		return nil, &apiError{detail: withoutURL(err).Error()}
	}
	defer resp.Body.Close()
	if resp.StatusCode >= http.StatusMultipleChoices {
		failure = readFailure(resp)
	} else if answer, err = io.ReadAll(io.LimitReader(resp.Body, maxAnswer)); err != nil {
		failure = &apiError{detail: err.Error()}
	}
	now := c.Clock.Now()
	c.limits.note(r, resp.Header, failure, now)
	if failure == nil || !failure.uncertain() {
		c.health.answered(r, now)
	}
	return answer, failure
}

func (c *Client) roundTrip(ctx context.Context, r *request) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, r.method, c.APIURL+r.path, bytes.NewReader(r.body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", userAgent)
	if r.asBot { // routes with an interaction's token do not need the bot's, so they never get it
		req.Header.Set("Authorization", "Bot "+c.Token)
	}
	if r.body != nil {
		req.Header.Set("Content-Type", r.contentType)
	}
	if len(r.body) > largeBody {
		return c.uploads.Do(req)
	}
	return c.http.Do(req)
}

func withoutURL(err error) error {
	if e, ok := errors.AsType[*url.Error](err); ok {
		return e.Err
	}
	return err
}

// get fetches a route with the bot's token.
func get[T any](ctx context.Context, c *Client, path string) (answer T, err error) {
	body, err := c.do(ctx, request{method: http.MethodGet, path: path, asBot: true})
	if err != nil {
		return answer, err
	}
	err = json.Unmarshal(body, &answer)
	return answer, err
}
