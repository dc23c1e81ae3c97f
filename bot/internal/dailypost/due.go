package dailypost

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/store"
)

const (
	roundEvery = 5 * time.Second
	// postGap is between two invitations of all processes together, which leaves
	// most of Discord's 50 requests a second to boards.
	postGap   = 50 * time.Millisecond
	postBatch = 100
	posters   = 4
	// postTime bounds a post, which a shutdown waits for. After retryAfter, one that
	// failed or whose process died is taken up again.
	postTime   = 5 * time.Second
	retryAfter = 20 * time.Second
)

// Run posts invitations as they fall due, until ctx ends.
func (h *Poster) Run(ctx context.Context) {
	ticker := h.Clock.NewTicker(roundEvery)
	defer ticker.Stop()
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.Chan():
		}
		err := h.PostDue(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			h.Log.Warn("daily posts are held up, and will be tried again", "error", err)
		}
		failing = err != nil
	}
}

// PostDue posts the invitations that are due in the connected shards.
func (h *Poster) PostDue(ctx context.Context) error {
	h.round.Lock()
	defer h.round.Unlock()
	for more := true; more; {
		more = false
		shards := h.Shards()
		for _, shard := range shards {
			due, err := h.Store.DuePosts(ctx, shard, h.Clock.Now(), postBatch)
			if err == nil {
				err = h.deliverAll(ctx, due, postGap*time.Duration(shard.Count)/time.Duration(len(shards)))
			}
			if err != nil {
				return err
			}
			more = more || len(due) == postBatch
		}
	}
	return nil
}

func (h *Poster) deliverAll(ctx context.Context, due []store.DailyPost, gap time.Duration) error {
	var running sync.WaitGroup
	places, errs := make(chan struct{}, posters), make([]error, len(due))
	for i, p := range due {
		h.Discord.Wait(ctx, gap)
		if h.Discord.Yield(ctx); ctx.Err() != nil {
			break
		}
		places <- struct{}{}
		running.Go(func() {
			errs[i] = h.deliver(context.WithoutCancel(ctx), p)
			<-places
		})
	}
	running.Wait()
	return cmp.Or(append(errs, ctx.Err())...)
}

// deliver claims today's post, makes it, and records how that went. A claim that
// was never settled is posted again only while the nonce makes that harmless.
func (h *Poster) deliver(ctx context.Context, p store.DailyPost) (err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("panic: %v", failure)
		} else if errors.Is(err, store.ErrConflict) { // another process has it, or the order changed
			err = nil
		}
	}()
	now := h.Clock.Now()
	today, claim := puzzle.Day(now), p
	switch {
	case p.Claimed.IsZero() || p.Day < today && !now.Before(hourOf(p, p.Day+1)):
		claim.Day, claim.Claimed = today, now
	case p.Day < today || now.Sub(p.Claimed) > discord.NonceLife:
		h.Log.Info("a daily post may not have arrived, and is not repeated", "server", p.Guild)
		return h.Store.SwapDailyPost(ctx, p, posted(p, p.Day))
	}
	m, err := h.invitation(ctx, p, today)
	if claim.Due = now.Add(retryAfter); err == nil {
		err = h.Store.SwapDailyPost(ctx, p, claim)
	}
	if err != nil {
		return err
	}
	posting, cancel := context.WithTimeout(ctx, postTime)
	defer cancel()
	settled := posted(p, today)
	if _, err := h.Discord.Post(posting, p.Channel, nonce(p, today), m); discord.IsUnanswered(err) {
		return nil // the claim stands
	} else if err != nil {
		h.Log.Info("a daily post failed", "server", p.Guild, "error", err)
		settled = p
		settled.State, settled.Due = postError(err).State, claim.Due
		if p.Day < today {
			settled.Claimed = time.Time{}
		}
	}
	return h.Store.SwapDailyPost(ctx, claim, settled)
}
