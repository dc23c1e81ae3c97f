package discord

import (
	"context"
	"net/http"
	"sync"
	"time"
)

// recheckEvery is how often a Discord that cannot be reached is tried again.
const recheckEvery = 2 * time.Second

// APIHealth says whether requests are getting through. A 5xx is no answer.
type APIHealth struct {
	// Down is set if a request is overdue, and none has been answered since it was sent.
	Down bool
	// LastDown is the latest time at which Down was set.
	LastDown time.Time
	// Overdue is when the oldest request that still hangs became overdue, if any does.
	Overdue time.Time
}

// A healthLog follows requests from their first try to their answer.
type healthLog struct {
	mu        sync.Mutex
	due       map[*request]time.Time
	firstDue  time.Time // of the tries since the last answer
	recovered time.Time
}

func (l *healthLog) sent(r *request, due time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, again := l.due[r]; !again {
		l.due[r] = due
	}
	if l.firstDue.IsZero() || due.Before(l.firstDue) {
		l.firstDue = due
	}
}

func (l *healthLog) answered(r *request, now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.down(now) {
		l.recovered = now
	}
	l.firstDue = time.Time{}
	delete(l.due, r)
}

func (l *healthLog) forget(r *request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.due, r)
}

func (l *healthLog) down(now time.Time) bool { return !l.firstDue.IsZero() && !now.Before(l.firstDue) }

// APIHealth returns how the client's requests are faring.
func (c *Client) APIHealth() APIHealth {
	l, now := &c.health, c.Clock.Now()
	l.mu.Lock()
	defer l.mu.Unlock()
	reach := APIHealth{Down: l.down(now), LastDown: l.recovered}
	if reach.Down {
		reach.LastDown = now
	}
	for _, due := range l.due {
		if !now.Before(due) && (reach.Overdue.IsZero() || due.Before(reach.Overdue)) {
			reach.Overdue = due
		}
	}
	return reach
}

// recheck runs until ctx ends. Without it, a bot with nothing to say would
// never learn that an outage was over.
func (c *Client) recheck(ctx context.Context) {
	ticker := c.Clock.NewTicker(recheckEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.Chan():
			if c.APIHealth().Down {
				_, _ = c.do(ctx, request{method: http.MethodGet, path: "/gateway", once: true})
			}
		}
	}
}
