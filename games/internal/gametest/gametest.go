// Package gametest holds what the tests of every game share.
package gametest

import (
	"errors"
	"flag"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/sente-bot/sente/games"
)

// Main runs a package's tests with a fixed seed for the property tests.
// Pass -rapid.seed to explore others.
func Main(m *testing.M) {
	if err := flag.Set("rapid.seed", "31"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// RandomGame plays random legal moves from s to the end.
func RandomGame(t *rapid.T, s games.State) (moves []games.Move, end games.State) {
	for len(s.Moves()) > 0 {
		m := rapid.SampledFrom(s.Moves()).Draw(t, "move")
		moves, s = append(moves, m), Must(s.Play(m))
	}
	return moves, s
}

// CauseOf returns why an input was refused, or "" for any other error.
func CauseOf(err error) games.Cause {
	if refused, ok := errors.AsType[*games.InputError](err); ok {
		return refused.Cause
	}
	return ""
}

// Must returns v, and panics on an error.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
