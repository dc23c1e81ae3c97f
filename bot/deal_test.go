package bot

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/command"
	. "github.com/sente-bot/sente/bot/internal/try/standin/standintest"
	"github.com/sente-bot/sente/games/ends"
)

// BenchmarkDeal prices a default deal in presses, and fails above two. Presses
// run in parallel and deals do not, so the ratio errs against the deal.
func BenchmarkDeal(b *testing.B) {
	const count = 2000
	h := startSerial(b, func(h *harness) { h.config.Log, h.deps.limiter = nil, command.NewLimiter() })
	l, rng := newLoad(h.server, 200, h.settle), rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		_, pressesPerSecond := l.press(count)
		start := time.Now()
		for range count {
			Must(ends.Deal(9, rng))
		}
		presses := time.Since(start).Seconds() / count * pressesPerSecond
		b.ReportMetric(presses, "presses/deal")
		if presses > 2 {
			b.Errorf("a deal costs %.1f presses", presses)
		}
	}
}
