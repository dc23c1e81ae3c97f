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

// A pacer keeps identifies, which start new sessions, within Discord's limits on how
// close together they come and on how many there are in a day.
type pacer struct {
	*Gateway
	// Each bucket is a lock: a shard takes it by receiving the time at which it is next
	// free, and gives it back by sending the next such time.
	buckets []chan time.Time

	budget    sync.Mutex // guards the fields below
	remaining int        // identifies, until resetAt
	resetAt   time.Time
	checked   time.Time // when Discord last gave those two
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
	p.checked = p.Clock.Now()
	p.remaining = info.Limit.Remaining
	p.resetAt = p.checked.Add(time.Duration(info.Limit.ResetAfterMS) * time.Millisecond)
}

// wait returns when a shard may identify. The bucket is the shard's until it
// calls done, so that a slow handshake cannot narrow the gap.
func (p *pacer) wait(ctx context.Context, shard int) (done func(), err error) {
	bucket := shard % len(p.buckets)
	var freeAt time.Time
	select {
	case freeAt = <-p.buckets[bucket]:
	case <-ctx.Done():
		return nil, ctx.Err()
	}

	if err := p.spendIdentify(ctx); err != nil {
		return nil, err
	}
	booked := p.book(ctx, bucket)
	freeAt = later(freeAt, booked)

	done = func() { p.buckets[bucket] <- p.Clock.Now().Add(identifyGap) }
	err = p.sleep(ctx, p.Clock.Until(freeAt))
	return done, err
}

// book takes a turn in a bucket that other processes share, and returns when that turn
// is. It returns the zero time if there is no way to agree with them.
func (p *pacer) book(ctx context.Context, bucket int) time.Time {
	if p.config.Reserve == nil {
		return time.Time{}
	}
	// Another process cannot see our handshake end, so leave it a second more.
	turn, err := p.config.Reserve(ctx, bucket, p.Clock.Now(), identifyGap+time.Second)
	if err != nil {
		p.Log.Warn("identifying without regard to other processes", "error", err)
		return time.Time{}
	}
	return turn
}

// spendIdentify takes one from the day's allowance, and waits for the next day's if too
// few are left. The count is Discord's own, since other processes and earlier runs draw
// on it too.
func (p *pacer) spendIdentify(ctx context.Context) error {
	p.budget.Lock()
	defer p.budget.Unlock()

	if p.Clock.Since(p.checked) > time.Minute {
		if err := p.refreshAllowance(ctx); err != nil {
			return err
		}
	}
	for p.remaining <= identifyReserve {
		p.Log.Error("today's identifies are nearly used up; staying offline so that Discord does not reset the token",
			"until", p.resetAt)
		if err := p.sleep(ctx, max(time.Minute, p.Clock.Until(p.resetAt))); err != nil {
			return err
		}
		if err := p.refreshAllowance(ctx); err != nil {
			return err
		}
	}

	p.remaining--
	return nil
}

func (p *pacer) refreshAllowance(ctx context.Context) error {
	info, err := p.gatewayInfo(ctx)
	if err != nil {
		return err
	}
	p.noteAllowance(info)
	return nil
}
