package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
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

// IsPassing reports whether a request that failed is worth making again later.
// Missing access and an archived thread are not: they wait for a new press.
func IsPassing(err error) bool {
	e := asAPIError(err)
	return e.uncertain() || e.status == http.StatusTooManyRequests || e.code == codeOldMessageEdits
}

// failureTransport turns failures into errors before discordgo sees them. It
// would misread a 429 that is not JSON, and put the URL in its errors.
type failureTransport struct{ next http.RoundTripper }

func (t failureTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := t.next.RoundTrip(req)
	if err != nil || resp.StatusCode < 300 {
		return resp, err
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(resp.Body, 4096))
	var parsed struct {
		Code       int     `json:"code"`
		RetryAfter float64 `json:"retry_after"`
	}
	if json.Unmarshal(body, &parsed) != nil {
		body = []byte(http.StatusText(resp.StatusCode)) // a proxy's page may quote the URL
	}
	header, _ := strconv.ParseFloat(resp.Header.Get("Retry-After"), 64)
	seconds := min(cmp.Or(parsed.RetryAfter, header, 1), 24*60*60)
	return nil, &apiError{
		status: resp.StatusCode, code: parsed.Code, detail: strings.TrimSpace(string(body)),
		retryAfter: time.Duration(seconds * float64(time.Second)),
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
	// patience is how long its retries may wait in all; 10 seconds if 0.
	patience time.Duration
	// client, if set, makes the request in place of the session's own.
	client *http.Client
}

// do makes a request, and tries it again after a 429 or a passing fault.
func (c *Client) do(ctx context.Context, r request) ([]byte, error) {
	const maxTries = 4
	patience, repeated := cmp.Or(r.patience, 10*time.Second), false
	for try := 1; ; try++ {
		answer, failure := c.try(ctx, r)
		if failure == nil {
			return answer, nil
		}
		failure.repeated = repeated
		wait := 100 * time.Millisecond << try
		switch {
		case failure.status == http.StatusTooManyRequests:
			wait = failure.retryAfter
		case failure.uncertain() && !r.once:
			repeated = true
		default:
			return nil, failure
		}
		if patience -= wait; patience < 0 || try == maxTries || c.sleep(ctx, wait) != nil {
			return nil, failure
		}
	}
}

func (c *Client) try(ctx context.Context, r request) ([]byte, *apiError) {
	session := c.asNobody
	if r.asBot {
		session = c.asBot
		now := c.Clock.Now()
		if err := c.sleep(ctx, c.botRate.ReserveN(now, 1).DelayFrom(now)); err != nil {
			return nil, &apiError{detail: err.Error()}
		}
	}
	// Each request gets a bucket of its own. discordgo's shared ones make all
	// webhook edits take turns, are never evicted, and sleep through a context.
	bucket := discordgo.NewRatelimiter().LockBucket("")
	answer, err := session.RequestWithLockedBucket(r.method, c.APIURL+r.path, r.contentType, r.body, bucket, 0,
		discordgo.WithContext(ctx), discordgo.WithClient(cmp.Or(r.client, session.Client)))
	if err == nil {
		return answer, nil
	}
	if e, ok := errors.AsType[*apiError](err); ok {
		return nil, e
	}
	return nil, &apiError{detail: withoutURL(err).Error()}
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
