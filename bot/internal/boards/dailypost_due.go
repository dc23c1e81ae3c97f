package boards

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/store"
)

const (
	// DailyPostEvery is how often [Boards.PostInvitations] is to be called.
	DailyPostEvery = 5 * time.Second
	// postGap is between two invitations of all processes together, which leaves
	// most of Discord's 50 requests a second to boards.
	postGap   = 50 * time.Millisecond
	postBatch = 100
	// postsAtOnce is enough that a few servers whose posts hang hold up no others.
	postsAtOnce = 32
)

// PostInvitations posts the daily invitations that are due in these shards.
func (b *Boards) PostInvitations(ctx context.Context, shards []store.Shard) error {
	for {
		more, err := b.postBatches(ctx, shards)
		if err != nil || !more {
			return err
		}
	}
}

// postBatches posts one batch for each shard, and reports whether any may have more.
func (b *Boards) postBatches(ctx context.Context, shards []store.Shard) (more bool, err error) {
	for _, shard := range shards {
		due, err := b.Store.DuePosts(ctx, shard, b.Clock.Now(), postBatch)
		if err != nil {
			return false, err
		}
		// A process with a third of the shards gets a third of the rate.
		gap := postGap * time.Duration(shard.Count) / time.Duration(len(shards))
		if err := b.deliverAll(ctx, due, gap); err != nil {
			return false, err
		}
		more = more || len(due) == postBatch
	}
	return more, nil
}

func (b *Boards) deliverAll(ctx context.Context, due []store.DailyPost, gap time.Duration) error {
	var group errgroup.Group
	group.SetLimit(postsAtOnce)
	for _, order := range due {
		b.Discord.Wait(ctx, gap)
		b.Discord.Yield(ctx)
		if ctx.Err() != nil {
			break
		}
		group.Go(func() error {
			// A try that was cut short would leave its post in doubt.
			err := jobs.Catch(func() error {
				_, _, err := b.deliver(context.WithoutCancel(ctx), order, b.Store.SwapDailyPost)
				return err
			})
			if errors.Is(err, store.ErrConflict) { // another process has it, or the order has changed
				return nil
			}
			return err
		})
	}
	return errors.Join(group.Wait(), ctx.Err())
}
