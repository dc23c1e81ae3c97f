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
	"net/http"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/jonboulle/clockwork"
	"golang.org/x/time/rate"
)

// Config is what a [Client] needs. Sleep may be left nil.
type Config struct {
	Token  string
	APIURL string // such as https://discord.com/api/v10
	Log    *slog.Logger
	Clock  clockwork.Clock
	// Sleep replaces every pause before a retry, so that tests need not wait.
	Sleep func(ctx context.Context, d time.Duration) error
}

// A Client calls Discord's REST API. Goroutines may share it.
type Client struct {
	Config
	http *http.Client
	// Routes with an interaction's token do not need the bot's, so they never get it.
	asBot, asNobody *discordgo.Session
	// botRate stays under the global limit of 50 requests a second, from which
	// interactions are exempt.
	botRate *rate.Limiter
}

// New returns a client. It does not connect.
func New(config Config) *Client {
	config.APIURL = strings.TrimRight(config.APIURL, "/")
	c := &Client{Config: config, botRate: rate.NewLimiter(30, 15)}
	c.http = &http.Client{
		Transport: &http.Transport{
			Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true,
			MaxConnsPerHost: 256, MaxIdleConnsPerHost: 256, IdleConnTimeout: time.Minute,
		},
		Timeout:       30 * time.Second,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	rest := *c.http
	rest.Transport = failureTransport{c.http.Transport}
	c.asBot, c.asNobody = newSession("Bot "+c.Token, &rest), newSession("", &rest)
	return c
}

// Close drops the client's idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// newSession turns off discordgo's cache, which nothing here reads, and its own
// retries, which are unbounded, ignore the context and resend POSTs.
func newSession(token string, client *http.Client) *discordgo.Session {
	s, _ := discordgo.New(token) // it has no way to fail
	s.Client, s.StateEnabled = client, false
	s.ShouldReconnectOnError, s.ShouldRetryOnRateLimit, s.MaxRestRetries = false, false, 0
	return s
}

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
