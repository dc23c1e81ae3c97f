package command

import (
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// tracked is how many IDs a limiter remembers.
const tracked = 10_000

// A Limiter holds each ID to a rate.
type Limiter struct {
	every   time.Duration
	burst   int
	buckets *lru.Cache[snowflake.ID, *rate.Limiter]
}

// NewLimiter returns the limiter for users. Each press waits for Discord to
// redraw, so only a script can sustain its rate.
func NewLimiter() *Limiter { return newLimiter(time.Second/3, 60) }

func newLimiter(every time.Duration, burst int) *Limiter {
	buckets, _ := lru.New[snowflake.ID, *rate.Limiter](tracked) // fails only for a size below 1
	return &Limiter{every, burst, buckets}
}

func (l *Limiter) allow(id snowflake.ID, now time.Time) bool {
	if l == nil {
		return true
	}
	bucket, ok := l.buckets.Get(id)
	if !ok {
		bucket = rate.NewLimiter(rate.Every(l.every), l.burst)
		l.buckets.Add(id, bucket)
	}
	return bucket.AllowN(now, 1)
}
