// Package discord keeps discordgo's sessions open, reads interactions from their events, and
// delivers replies through discordgo's requests within Discord's deadlines.
//
// It holds every guard against a fault of discordgo v0.28.1. Each has a test that fails
// without it, so an upgrade shows which can go.
package discord

import (
	"cmp"
	"context"
	"crypto/x509"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/time/rate"
)

// Config is what a [Client] needs. Timeouts and Sleep may be left out.
type Config struct {
	Token    string
	APIURL   string // such as https://discord.com/api/v10
	Log      *slog.Logger
	Clock    clockwork.Clock
	Timeouts Timeouts
	// Sleep replaces every pause before a retry, so that tests need not wait.
	Sleep func(ctx context.Context, d time.Duration) error
}

// A Client calls Discord's REST API. Goroutines may share it.
type Client struct {
	Config
	// Uploads have connections of their own, so that neither a reply nor a ping
	// waits behind one.
	quick, uploads *http.Transport
	proxy          func(*http.Request) (*url.URL, error) // of the gateway
	roots          *x509.CertPool                        // that the gateway is trusted by; nil for the system's
	limits         *limits
	allowance      *rate.Limiter // of requests with the bot's token; interactions are exempt
}

// New returns a client. It does not connect.
func New(config Config) *Client {
	config.APIURL = strings.TrimRight(config.APIURL, "/")
	config.Timeouts = config.Timeouts.withDefaults()

	quick := newTransport()
	quick.ForceAttemptHTTP2 = true
	quick.HTTP2 = &http.HTTP2Config{SendPingTimeout: config.Timeouts.Ping, PingTimeout: config.Timeouts.Ping}
	bulk := newTransport()
	bulk.DisableKeepAlives = true

	return &Client{
		Config:    config,
		quick:     quick,
		uploads:   bulk,
		proxy:     http.ProxyFromEnvironment,
		limits:    newLimits(),
		allowance: rate.NewLimiter(requestsPerSecond, requestBurst),
	}
}

func newTransport() *http.Transport {
	const connectLimit = 10 * time.Second
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: connectLimit}).DialContext,
		TLSHandshakeTimeout: connectLimit,
		MaxConnsPerHost:     256,
		MaxIdleConnsPerHost: 256,
		IdleConnTimeout:     time.Minute,
	}
}

// Close drops the client's idle connections.
func (c *Client) Close() { c.quick.CloseIdleConnections() }

func (c *Client) sleep(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return ctx.Err()
	}
	if c.Sleep != nil {
		return c.Sleep(ctx, d)
	}
	timer := c.Clock.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.Chan():
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

const (
	// slowLink is the speed, in bytes a second, that a transfer is allowed for.
	slowLink = 50_000
	// maxTransfer fits Discord's largest request, and leaves a token time to
	// say that it failed. With [Timeouts.Request], no try takes over 9½ minutes.
	maxTransfer = 9 * time.Minute
)

// Timeouts say how long Discord may take. A field that is 0 gets its default.
// All but Handshake go by real time, as the network does.
type Timeouts struct {
	// Request bounds one try at a request, beside the time that its size needs.
	Request time.Duration
	// Ping is how long an HTTP/2 connection may be quiet before it is pinged,
	// and then before it is dropped.
	Ping time.Duration
	// Handshake is how long the gateway may take from the dial to READY.
	Handshake time.Duration
	// Heartbeat is how long the gateway may leave one unanswered.
	Heartbeat time.Duration
	// Confirm is how long [Gateway.Confirm] waits.
	Confirm time.Duration
}

func (t Timeouts) withDefaults() Timeouts {
	return Timeouts{
		Request:   cmp.Or(t.Request, 30*time.Second),
		Ping:      cmp.Or(t.Ping, 5*time.Second),
		Handshake: cmp.Or(t.Handshake, 30*time.Second),
		Heartbeat: cmp.Or(t.Heartbeat, 10*time.Second),
		Confirm:   cmp.Or(t.Confirm, time.Second),
	}
}

// transferTime is how long so many bytes may take.
func transferTime(size int64) time.Duration {
	const perByte = time.Second / slowLink
	return time.Duration(min(size, int64(maxTransfer/perByte))) * perByte
}
