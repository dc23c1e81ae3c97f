package jobs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/jonboulle/clockwork"
)

// Every does work at once, and then once in each interval, until ctx ends. Work that
// overruns its interval is not done twice to catch up.
func Every(ctx context.Context, clock clockwork.Clock, interval time.Duration, work func(context.Context)) {
	ticker := clock.NewTicker(interval)
	defer ticker.Stop()
	for ctx.Err() == nil {
		work(ctx)
		select {
		case <-ctx.Done():
		case <-ticker.Chan():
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

// ErrPanic is wrapped by every error that stands for a panic.
var ErrPanic = errors.New("panic")

// Catch runs work and returns its error. A panic becomes an error with the stack in it.
func Catch(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("%w: %v\n%s", ErrPanic, value, debug.Stack())
		}
	}()
	return work()
}

// LogPanic ends a panic, and logs it with its stack. It must be deferred.
func LogPanic(log *slog.Logger) {
	if value := recover(); value != nil {
		log.Error("panic", "error", value, "stack", string(debug.Stack()))
	}
}
