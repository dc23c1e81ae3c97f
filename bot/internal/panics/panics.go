// Package panics keeps a bug in one piece of work from ending the process.
package panics

import (
	"errors"
	"fmt"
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
