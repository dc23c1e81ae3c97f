package discord

import (
	"context"
	"time"
)

// The bot's own allowance of requests stays under Discord's global limit of 50 a second.
const (
	requestsPerSecond = 30
	requestBurst      = 15
)

// Pace waits for a place in the bot's allowance, and takes it.
func (c *Client) Pace(ctx context.Context) error {
	now := c.Clock.Now()
	return c.sleep(ctx, c.allowance.ReserveN(now, 1).DelayFrom(now))
}

// Yield holds back a request that is in no hurry until the bot's allowance is
// nearly full again, so that it takes nothing from a burst of urgent ones. It
// gives in after three seconds, or steady traffic would starve it.
func (c *Client) Yield(ctx context.Context) {
	const (
		pause      = 100 * time.Millisecond
		maxPauses  = 30
		nearlyFull = requestBurst - 2
	)
	for range maxPauses {
		if c.allowance.TokensAt(c.Clock.Now()) >= nearlyFull {
			return
		}
		c.Wait(ctx, pause)
	}
}

// Wait pauses by the client's clock, or until ctx ends.
func (c *Client) Wait(ctx context.Context, d time.Duration) { _ = c.sleep(ctx, d) }
