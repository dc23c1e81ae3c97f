package e2e

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/command"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games/cards"
	"github.com/sente-bot/sente/games/ends"
)

// BenchmarkDeal prices a default row and a fresh deck in presses, and fails above two.
// Presses run in parallel and deals do not, so the ratio errs against the deal.
func BenchmarkDeal(b *testing.B) {
	const count = 2000
	h := startSerial(b, func(h *harness) { h.config.Log, h.deps.Limiter = nil, command.NewLimiter() })
	l, rng := newLoad(h.server, 200, h.settle), rand.New(rand.NewPCG(1, 2))
	deals := []struct {
		name string
		deal func()
	}{
		{"row", func() { Must(ends.Deal(9, rng)) }},
		{"deck", func() { Must(cards.DealFresh(rng)) }},
	}
	for b.Loop() {
		_, pressesPerSecond := l.press(count)
		for _, d := range deals {
			start := time.Now()
			for range count {
				d.deal()
			}
			presses := time.Since(start).Seconds() / count * pressesPerSecond
			b.ReportMetric(presses, "presses/"+d.name)
			if presses > 2 {
				b.Errorf("a %s costs %.1f presses", d.name, presses)
			}
		}
	}
}
