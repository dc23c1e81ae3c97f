package queue

import (
	"context"
	"errors"
	"testing"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

func TestEachLaneRunsOneJobAndLightWorkNeverWaits(t *testing.T) {
	q := New()
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, bytes := range []int64{Medium + 1, Medium} {
		defer Must(q.Enter(t.Context(), bytes))()
		if _, err := q.Enter(ended, bytes); !errors.Is(err, context.Canceled) {
			t.Errorf("a second job of %d bytes got %v", bytes, err)
		}
	}
	if _, err := q.Enter(ended, Light); err != nil || q.Depth() != 2 {
		t.Errorf("light work got %v, at a depth of %d", err, q.Depth())
	}
}
