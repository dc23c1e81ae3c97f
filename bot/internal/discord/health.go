package discord

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/sente-bot/sente/bot/internal/jobs"
)

// recheckEvery is how often a Discord that cannot be reached is tried again.
const recheckEvery = 2 * time.Second

// A healthLog follows the requests that have been sent since the last answer.
type healthLog struct {
	mu       sync.Mutex
	firstDue time.Time // when the first of them becomes overdue; zero if there are none
}

func (l *healthLog) sent(due time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.firstDue.IsZero() || due.Before(l.firstDue) {
		l.firstDue = due
	}
}

func (l *healthLog) answered() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.firstDue = time.Time{}
}

func (l *healthLog) down(now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return !l.firstDue.IsZero() && !now.Before(l.firstDue)
}

// APIDown reports whether a request is overdue, and none has been answered since it was
// sent. A 5xx is no answer.
func (c *Client) APIDown() bool { return c.health.down(c.Clock.Now()) }

// recheck runs until ctx ends. Without it, a bot with nothing to say would
// never learn that an outage was over.
func (c *Client) recheck(ctx context.Context) {
	jobs.Every(ctx, c.Clock, recheckEvery, func(ctx context.Context) {
		if c.APIDown() {
			_, _ = c.do(ctx, request{method: http.MethodGet, path: "/gateway", once: true})
		}
	})
}
