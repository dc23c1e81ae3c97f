package command

import (
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Each press waits for Discord to redraw, so no person sustains this rate.
const (
	userRate     = 3 // a second
	userBurst    = 60
	usersTracked = 10_000
)

// A Limiter holds each user to a rate that only a script would exceed.
type Limiter struct {
	users *lru.Cache[snowflake.ID, *rate.Limiter]
}

// NewLimiter returns a limiter that remembers the most recent users.
func NewLimiter() *Limiter {
	users, _ := lru.New[snowflake.ID, *rate.Limiter](usersTracked) // fails only for a size below 1
	return &Limiter{users}
}

func (l *Limiter) allow(user snowflake.ID, now time.Time) bool {
	if l == nil {
		return true
	}
	bucket, ok := l.users.Get(user)
	if !ok {
		bucket = rate.NewLimiter(userRate, userBurst)
		l.users.Add(user, bucket)
	}
	return bucket.AllowN(now, 1)
}
