package boards

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

const pingBatch = 100

// PingMovers posts the pings of slow games that are due in a shard, and deletes those that they outdate.
func (b *Boards) PingMovers(ctx context.Context, shard store.Shard) error {
	due, failures := b.Store.DueTurnPings(ctx, shard, b.Clock.Now(), pingBatch)
	for _, ping := range due {
		b.Discord.Yield(ctx)
		if ctx.Err() != nil {
			break
		}
		// A try that was cut short would leave its post in doubt.
		if err := b.pingMover(context.WithoutCancel(ctx), ping); !errors.Is(err, store.ErrConflict) {
			failures = errors.Join(failures, err)
		}
	}
	return failures
}

func (b *Boards) pingMover(ctx context.Context, ping match.TurnPing) error {
	m, err := b.Referee.Load(ctx, ping.Match)
	if errors.Is(err, store.ErrNotFound) || err == nil && (m.Over() || m.Damaged()) {
		b.deletePing(ctx, ping.Channel, ping.Message)
		return b.Store.DeleteTurnPing(ctx, ping.Match)
	}
	if err != nil || m.Version != ping.Version {
		return err
	}

	if ping.Stage != match.FirstPing {
		b.Redraw(m) // nobody is to lose on a board that is out of date, or in a place where they cannot play
	}
	next := ping
	next.Due = m.TimeOf(ping.Stage)
	if next.Due.After(b.Clock.Now()) { // the clock was extended
		return b.Store.SwapTurnPing(ctx, ping, next)
	}
	if ping.Stage == match.LastCheck {
		return b.Store.SwapTurnPing(ctx, ping, match.TurnPing{Stage: match.AllSaid, Message: ping.Message})
	}

	preferences, err := b.Store.Preferences(ctx, m.ToMove())
	if err != nil {
		return err
	}
	if !preferences.Pings {
		return b.finishPing(ctx, m, ping, 0)
	}
	return b.postPing(ctx, m, ping)
}

func (b *Boards) postPing(ctx context.Context, m match.Match, ping match.TurnPing) error {
	// During the try the ping is not due, which keeps other processes off it.
	claim := ping
	claim.Due = b.Clock.Now().Add(shortestRetry)
	var posted snowflake.ID
	try, err := b.Discord.TryOnce(discord.Once{
		Claimed: ping.Claimed,
		Claim: func(claimed time.Time) error {
			claim.Claimed = claimed
			return b.Store.SwapTurnPing(ctx, ping, claim)
		},
		Send: func(claimed time.Time) (err error) {
			nonce := strconv.FormatInt(int64(m.ID), 36) + "-" + strconv.FormatInt(claimed.UnixMilli(), 36)
			posted, err = b.Discord.Post(ctx, m.Channel, nonce,
				view.TurnPing(b.Catalogue.For(m.Locale), m, ping.Stage == match.Reminder))
			return err
		},
	})

	switch {
	case errors.Is(err, discord.ErrTooLate):
		return b.finishPing(ctx, m, ping, 0)
	case err != nil:
		return err
	case discord.IsChannelGone(try.Err):
		return b.ChannelGone(ctx, m.Channel)
	case try.Fate == discord.Sent || try.Fate == discord.Refused:
		return b.finishPing(ctx, m, claim, posted)
	default:
		again := claim
		again.Claimed = try.Claimed
		return b.Store.SwapTurnPing(ctx, claim, again)
	}
}

// finishPing goes on to the turn's next stage, and leaves one ping in the channel at most.
func (b *Boards) finishPing(ctx context.Context, m match.Match, ping match.TurnPing, posted snowflake.ID) error {
	next := match.TurnPing{Stage: ping.Stage + 1, Due: m.TimeOf(ping.Stage + 1), Message: posted}
	err := b.Store.SwapTurnPing(ctx, ping, next)
	if err == nil {
		b.deletePing(ctx, ping.Channel, ping.Message)
	} else if now, loadErr := b.Referee.Load(ctx, m.ID); loadErr == nil && now.Version != m.Version { // they have moved already
		b.deletePing(ctx, ping.Channel, posted)
	}
	return err
}

func (b *Boards) deletePing(ctx context.Context, channel, message snowflake.ID) {
	if message != 0 {
		_ = b.Discord.Delete(ctx, channel, message) // one that stays does no harm
	}
}
