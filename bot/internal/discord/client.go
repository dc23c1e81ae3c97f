// Package discord is the wire: it keeps the gateway connected, turns events
// into interactions, and delivers replies within Discord's deadlines.
//
// It is the only part of the bot that imports discordgo, and holds every
// workaround for v0.28.1 of it. Each has a test that fails without it, so an
// upgrade shows which can go.
package discord

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"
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
	http, uploads *http.Client
	dialer        *websocket.Dialer
	limits        *limits
	health        healthLog
	allowance     *rate.Limiter // of requests with the bot's token; interactions are exempt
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

	noRedirects := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{
		Config:    config,
		http:      &http.Client{Transport: quick, CheckRedirect: noRedirects},
		uploads:   &http.Client{Transport: bulk, CheckRedirect: noRedirects},
		dialer:    newDialer(),
		limits:    newLimits(),
		allowance: rate.NewLimiter(requestsPerSecond, requestBurst),
	}
}

func newTransport() *http.Transport {
	const connectLimit = 10 * time.Second
	return &http.Transport{
		Proxy: http.ProxyFromEnvironment, DialContext: (&net.Dialer{Timeout: connectLimit}).DialContext, TLSHandshakeTimeout: connectLimit,
		MaxConnsPerHost: 256, MaxIdleConnsPerHost: 256, IdleConnTimeout: time.Minute,
	}
}

// Close drops the client's idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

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
