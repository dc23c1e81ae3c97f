package standintest

import (
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
)

// A congested channel takes so many posts with the bot's token in each window, and as many edits.
const (
	ChannelAllowance = 5
	ChannelWindow    = 5 * time.Second
)

// A congestion is Discord on a busy evening.
type congestion struct {
	clock        clockwork.Clock
	latency      time.Duration
	posts, edits Fault

	mu       sync.Mutex
	arrivals map[*http.Request]time.Time // of the requests that are on their way
}

// Congest limits each channel's posts and edits from now on, and delays every request
// about a message by the stand-in's clock. An edit with the bot's token takes twice the
// latency, so that the reply to a press can overtake it. Injected faults come first.
func (s *Server) Congest(latency time.Duration) {
	channelOf := func(r *http.Request) string { return strings.Split(r.URL.Path, "/")[4] }
	s.congestion.Store(&congestion{
		clock:    s.clock,
		latency:  latency,
		posts:    namedBucket("posts", s.clock, ChannelAllowance, ChannelWindow, channelOf),
		edits:    namedBucket("edits", s.clock, ChannelAllowance, ChannelWindow, channelOf),
		arrivals: map[*http.Request]time.Time{},
	})
}

// Delayed returns how many requests are waiting for the clock, and until when the first is.
func (s *Server) Delayed() (count int, first time.Time) {
	c := s.congestion.Load()
	if c == nil {
		return 0, time.Time{}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, arrival := range c.arrivals {
		if !arrival.After(c.clock.Now()) {
			continue
		}
		if count == 0 || arrival.Before(first) {
			first = arrival
		}
		count++
	}
	return count, first
}

func (c *congestion) serve(w http.ResponseWriter, r *http.Request, next http.Handler) {
	inChannel := strings.Contains(r.URL.Path, "/channels/")
	isReply := strings.Contains(r.URL.Path, "/interactions/") || strings.Contains(r.URL.Path, "/webhooks/")
	switch {
	case inChannel && r.Method == http.MethodPost:
		c.delay(r, c.latency)
		c.posts(w, r, next)
	case inChannel:
		c.delay(r, 2*c.latency)
		c.edits(w, r, next)
	case isReply:
		c.delay(r, c.latency)
		next.ServeHTTP(w, r)
	default:
		next.ServeHTTP(w, r)
	}
}

func (c *congestion) delay(r *http.Request, d time.Duration) {
	if d == 0 {
		return
	}
	c.mu.Lock()
	timer := c.clock.NewTimer(d)
	c.arrivals[r] = c.clock.Now().Add(d)
	c.mu.Unlock()

	select {
	case <-timer.Chan():
	case <-r.Context().Done():
		timer.Stop()
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.arrivals, r)
}
