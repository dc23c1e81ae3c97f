package discord

import (
	"context"
	"net/http"
	"time"
)

// Yield holds back a request that is in no hurry until the bot's allowance is
// nearly full again, so that it takes nothing from a burst of urgent ones. It
// gives in after some seconds, or steady traffic would starve it.
func (c *Client) Yield(ctx context.Context) {
	const pause, pauses, slack = 100 * time.Millisecond, 30, 2
	for i := 0; i < pauses && c.botRate.TokensAt(c.Clock.Now()) < float64(c.botRate.Burst()-slack); i++ {
		c.Wait(ctx, pause)
	}
}

// IsForbidden reports whether a request failed for want of access or permission.
func IsForbidden(err error) bool { return asAPIError(err).status == http.StatusForbidden }

// IsUnanswered reports whether Discord never said what became of a request.
func IsUnanswered(err error) bool { return asAPIError(err).status == 0 }
