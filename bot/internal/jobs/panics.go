package jobs

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
)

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
