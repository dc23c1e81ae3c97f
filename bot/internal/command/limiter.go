package command

import (
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// tracked is how many keys a limiter remembers.
const tracked = 10_000

// A limiter holds each key to a rate. A nil one allows everything.
type limiter[K comparable] struct {
	every   time.Duration
	burst   int
	buckets *lru.Cache[K, *rate.Limiter]
}

// A Limiter holds each user to a rate.
type Limiter = limiter[snowflake.ID]

// NewLimiter returns the limiter for users. Each press waits for Discord to
// redraw, so only a script can sustain its rate.
func NewLimiter() *Limiter { return newLimiter[snowflake.ID](time.Second/3, 60) }

func newLimiter[K comparable](every time.Duration, burst int) *limiter[K] {
	buckets, _ := lru.New[K, *rate.Limiter](tracked) // fails only for a size below 1
	return &limiter[K]{every: every, burst: burst, buckets: buckets}
}

func (l *limiter[K]) allow(key K, now time.Time) bool {
	if l == nil {
		return true
	}
	bucket, ok := l.buckets.Get(key)
	if !ok {
		bucket = rate.NewLimiter(rate.Every(l.every), l.burst)
		l.buckets.Add(key, bucket)
	}
	return bucket.AllowN(now, 1)
}
