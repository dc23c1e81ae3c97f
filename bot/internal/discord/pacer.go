package discord

import (
	"context"
	"sync"
	"time"
)

const (
	// identifyGap is how often each of Discord's buckets takes an identify.
	identifyGap = 5 * time.Second
	// identifyReserve is never spent: using the last of the day's identifies
	// makes Discord reset the bot's token.
	identifyReserve = 5
)

// A pacer keeps identifies within Discord's concurrency and daily allowance.
type pacer struct {
	*Gateway
	// Each bucket is a lock that holds the time at which it is next free.
	buckets []chan time.Time

	budget    sync.Mutex
	remaining int
	resetAt   time.Time
	checked   time.Time
}

func newPacer(g *Gateway, info gatewayInfo) *pacer {
	p := &pacer{Gateway: g, buckets: make([]chan time.Time, max(1, info.Limit.MaxConcurrency))}
	for i := range p.buckets {
		p.buckets[i] = make(chan time.Time, 1)
		p.buckets[i] <- time.Time{}
	}
	p.noteAllowance(info)
	return p
}

func (p *pacer) noteAllowance(info gatewayInfo) {
	p.checked, p.remaining = p.Clock.Now(), info.Limit.Remaining
	p.resetAt = p.checked.Add(time.Duration(info.Limit.ResetAfterMS) * time.Millisecond)
}

// wait returns when a shard may identify. The bucket is the shard's until it
// calls done, so that a slow handshake cannot narrow the gap.
func (p *pacer) wait(ctx context.Context, shard int) (done func(), err error) {
	index := shard % len(p.buckets)
	var free time.Time
	select {
	case free = <-p.buckets[index]:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err := p.spendIdentify(ctx); err != nil {
		return nil, err
	}
	if p.config.Reserve != nil {
		// Another process cannot see our handshake end, so leave it a second more.
		if booked, err := p.config.Reserve(ctx, index, p.Clock.Now(), identifyGap+time.Second); err != nil {
			p.Log.Warn("identifying without regard to other processes", "error", err)
		} else if booked.After(free) {
			free = booked
		}
	}
	return func() { p.buckets[index] <- p.Clock.Now().Add(identifyGap) }, p.sleep(ctx, p.Clock.Until(free))
}

// spendIdentify takes one identify from the day's allowance. The count is Discord's
// own, since other processes and earlier runs draw on it too.
func (p *pacer) spendIdentify(ctx context.Context) error {
	p.budget.Lock()
	defer p.budget.Unlock()
	for stale := p.Clock.Since(p.checked) > time.Minute; ; stale = true {
		if stale {
			info, err := p.gatewayInfo(ctx)
			if err != nil {
				return err
			}
			p.noteAllowance(info)
		}
		if p.remaining > identifyReserve {
			p.remaining--
			return nil
		}
		p.Log.Error("today's identifies are nearly used up; staying offline so that Discord does not reset the token", "until", p.resetAt)
		if err := p.sleep(ctx, max(time.Minute, p.Clock.Until(p.resetAt))); err != nil {
			return err
		}
	}
}
