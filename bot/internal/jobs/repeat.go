package jobs

import (
	"context"
	"time"

	"github.com/jonboulle/clockwork"
)

// Every does work once in each interval, until ctx ends. Work that overruns its
// interval is not done twice to catch up.
func Every(ctx context.Context, clock clockwork.Clock, interval time.Duration, work func(context.Context)) {
	ticker := clock.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.Chan():
			work(ctx)
		}
	}
}

// Backoff returns how long to wait after so many failures in a row: a second after
// the first, and twice as long after each further one, up to the longest.
func Backoff(failures int, longest time.Duration) time.Duration {
	wait := time.Second
	for i := 1; i < failures && wait < longest; i++ {
		wait *= 2
	}
	return min(wait, longest)
}
