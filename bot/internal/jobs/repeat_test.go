package jobs

import (
	"testing"
	"time"
)

func TestBackoff(t *testing.T) {
	tests := []struct {
		name     string
		failures int
		want     time.Duration
	}{
		{"the first failure waits a second", 1, time.Second},
		{"each further one doubles it", 4, 8 * time.Second},
		{"it stops at the longest", 7, time.Minute},
		{"no count overflows it", 1000, time.Minute},
	}
	for _, tt := range tests {
		if got := Backoff(tt.failures, time.Minute); got != tt.want {
			t.Errorf("%s: got %v, want %v", tt.name, got, tt.want)
		}
	}
}
