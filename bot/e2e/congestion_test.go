package e2e

import (
	"time"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

// busyLatency is how long a congested Discord takes over a request.
const busyLatency = 150 * time.Millisecond

// congested puts the bot on a Discord that limits each channel, and takes its time. The
// harness then moves the clock whenever the bot is waiting for nothing else.
func congested(h *harness) {
	h.latency = busyLatency
	h.server.Congest(busyLatency)
}

// awaitStandstill returns once every piece of the bot's work is waiting for the stand-in's
// latency, with the time at which the first of them will go on, or zero if there is no work.
// Moving the clock only then keeps the machine's speed out of every simulated time.
func (h *harness) awaitStandstill(p *process) (next time.Time) {
	h.Helper()
	Until(h, "the bot is at a standstill", func() bool {
		// Work passes from an interaction to a tournament to a redraw. To count in that
		// order can count a piece twice, which only costs another look, but misses none.
		delayed, first := h.server.Delayed()
		interactions := h.server.Interactions() - int(h.finishedCount.Load())
		passes, passToStart := p.Director.Activity()
		redraws, moreToStart := p.Boards.Activity()
		next = first
		return !passToStart && !moreToStart && interactions+passes+redraws <= delayed
	})
	return next
}

// outwaitLatency moves the clock until the bot has no request on its way.
func (h *harness) outwaitLatency(p *process) {
	for next := h.awaitStandstill(p); !next.IsZero(); next = h.awaitStandstill(p) {
		h.clock.Advance(h.clock.Until(next))
	}
}

// simulate lets time go by in small steps, with the bot's sweep each second and without
// waiting for Discord, until act says to stop.
func (h *harness) simulate(limit time.Duration, act func() (stop bool)) {
	h.Helper()
	const step = 50 * time.Millisecond
	for elapsed := time.Duration(0); ; elapsed += step {
		if elapsed%time.Second == 0 {
			h.startSweep()
		}
		h.awaitStandstill(h.process)
		if act() {
			h.catchUp()
			return
		}
		if elapsed > limit {
			h.Fatalf("it was not over after %v", limit)
		}
		h.awaitStandstill(h.process)
		h.clock.Advance(step)
		h.awaitStandstill(h.process)
	}
}

// wait lets time go by as it does outside tests: with a sweep each second.
func (h *harness) wait(d time.Duration) {
	for end := h.clock.Now().Add(d); h.clock.Now().Before(end); {
		h.pass(min(time.Second, h.clock.Until(end)))
	}
}
