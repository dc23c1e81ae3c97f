package boards

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

const (
	// solversNamed bounds the names in an invitation.
	solversNamed = 10
	// postTime bounds a post, which a shutdown waits for.
	postTime = 5 * time.Second
)

// A PostError is Discord's failure to take a post.
type PostError struct {
	// State is why it will never work, or [store.PostOn] if it may later.
	State store.PostState
	error
}

// ScheduleDailyPost sets a server's daily post by an order's channel, hour and locale, and returns
// it as stored. Only a post proves that the bot can use a channel, so it makes one:
// today's invitation if that is due, or else a notice, unless the channel is known
// to be open. If that fails with a [*PostError], the old order stands.
func (b *Boards) ScheduleDailyPost(ctx context.Context, order store.DailyPost, knownOpen bool) (store.DailyPost, error) {
	old, err := b.Store.DailyPost(ctx, order.Guild)
	if err != nil {
		return order, err
	}
	order.Delivery, err = b.Store.LastDelivery(ctx, order.Channel)
	if err != nil {
		return order, err
	}
	order.Zone, err = b.Store.Zone(ctx, order.Guild)
	if err != nil {
		return order, err
	}

	now := b.Clock.Now()
	today := order.Zone.Day(now)
	order.State = store.PostOn
	order.Due = hourOn(order, today)
	inDoubt := now.Sub(order.Claimed) < discord.NonceLife
	if order.Day >= today && !inDoubt {
		order = doneWith(order, order.Day)
	}

	if order.Due.After(now) {
		if !knownOpen {
			if err := b.postNotice(ctx, order); err != nil {
				return order, err
			}
		}
		return order, b.Store.SetDailyPost(ctx, order)
	}

	replace := func(ctx context.Context, _, next store.DailyPost) error { return b.Store.SetDailyPost(ctx, next) }
	stored, try, err := b.deliver(ctx, order, replace)
	if err != nil || try.Fate == discord.Sent || try.Fate == discord.Unknown {
		return stored, err
	}
	if err := b.Store.SetDailyPost(ctx, old); err != nil {
		return order, err
	}
	return order, &PostError{State: stateAfter(try.Err), error: try.Err}
}

// SetZone changes a server's zone, and moves its daily post to the same hour there. No day is posted twice.
func (b *Boards) SetZone(ctx context.Context, guild snowflake.ID, zone puzzle.Zone) error {
	if err := b.Store.SetZone(ctx, guild, zone); err != nil {
		return err
	}
	old, err := b.Store.DailyPost(ctx, guild)
	if err != nil || old.State != store.PostOn || !old.Claimed.IsZero() { // a post under way sets the next time itself
		return err
	}
	moved := old
	moved.Zone = zone
	moved.Due = hourOn(moved, max(zone.Day(b.Clock.Now()), old.Day+1))
	return b.Store.SwapDailyPost(ctx, old, moved)
}

func (b *Boards) postNotice(ctx context.Context, order store.DailyPost) error {
	words, err := b.printer(ctx, order)
	if err != nil {
		return err
	}
	notice := view.Notice(words, "invitation.notice", view.Schedule(order.Channel, order.Hour, order.Zone, order.Due))
	if _, err := b.Discord.Post(ctx, order.Channel, "", notice); err != nil {
		return &PostError{State: stateAfter(err), error: err}
	}
	return nil
}

// A saveFunc stores the next state of an order.
type saveFunc func(ctx context.Context, old, next store.DailyPost) error

// deliver makes one try at an order that is due, and returns the order as it is then stored.
func (b *Boards) deliver(ctx context.Context, order store.DailyPost, save saveFunc) (store.DailyPost, discord.Try, error) {
	zone, err := b.Store.Zone(ctx, order.Guild)
	if err != nil {
		return order, discord.Try{}, err
	}
	order.Zone = zone

	// During the try the order is not due, which keeps other processes off it.
	now := b.Clock.Now()
	claim := order
	claim.Due = now.Add(shortestRetry)
	if nextDayIsDue := !now.Before(hourOn(order, order.Day+1)); nextDayIsDue {
		claim.Delivery = store.Delivery{Day: zone.Day(now)}
	}
	invitation, err := b.invitation(ctx, order, claim.Day)
	if err != nil {
		return order, discord.Try{}, err
	}

	try, err := b.Discord.TryOnce(discord.Once{
		Claimed: claim.Claimed,
		Claim: func(claimed time.Time) error {
			claim.Claimed = claimed
			return save(ctx, order, claim)
		},
		Send: func(time.Time) error { return b.postInvitation(ctx, claim, invitation) },
	})
	if errors.Is(err, discord.ErrTooLate) {
		b.Log.Info("a daily post may not have arrived, and is not repeated", "server", order.Guild)
		skipped := doneWith(order, order.Day)
		return skipped, discord.Try{Fate: discord.Unknown}, save(ctx, order, skipped)
	}
	if err != nil {
		return order, try, err
	}

	next := afterTry(order, claim, try, b.Clock.Now())
	return next, try, save(ctx, claim, next)
}

// afterTry returns an order as it is stored once a try under this claim has ended.
func afterTry(before, claim store.DailyPost, try discord.Try, now time.Time) store.DailyPost {
	switch try.Fate {
	case discord.Sent:
		return doneWith(claim, claim.Day)
	case discord.Unknown:
		claim.Due = retryTime(claim.Claimed, now)
		return claim
	default:
		before.Claimed = try.Claimed
		before.State = stateAfter(try.Err)
		before.Due = retryTime(hourOn(before, claim.Day), now)
		return before
	}
}

func (b *Boards) postInvitation(ctx context.Context, claim store.DailyPost, invitation invitation) error {
	ctx, cancel := context.WithTimeout(ctx, postTime)
	defer cancel()
	nonce := "daily" + strconv.FormatInt(int64(claim.Channel), 36) + "-" + strconv.Itoa(claim.Day)
	err := b.Discord.PostWithFallback(ctx, claim.Channel, nonce, invitation.withNames, invitation.withoutNames)
	if err != nil {
		b.Log.Info("a daily post failed", "server", claim.Guild, "error", err)
	}
	return err
}

func (b *Boards) printer(ctx context.Context, order store.DailyPost) (*locale.Printer, error) {
	language, err := b.Store.Language(ctx, order.Guild)
	return b.Catalogue.For(cmp.Or(language, order.Locale)), err
}

// An invitation is a day's post, and what is sent if AutoMod blocks that.
type invitation struct{ withNames, withoutNames discord.Message }

func (b *Boards) invitation(ctx context.Context, order store.DailyPost, day int) (invitation, error) {
	words, err := b.printer(ctx, order)
	if err != nil {
		return invitation{}, err
	}
	named, err := b.Store.YesterdaysSolvers(ctx, order.Guild, day, solversNamed)
	if err != nil {
		return invitation{}, err
	}
	solvers, err := b.Store.Solvers(ctx, order.Guild, day-1)
	if err != nil {
		return invitation{}, err
	}
	k := puzzle.KindOn(b.Kinds, day)
	return invitation{
		withNames:    view.Invitation(words, k, day, named, solvers),
		withoutNames: view.Invitation(words, k, day, nil, solvers),
	}, nil
}

// A post that failed, or whose process died, is taken up again after a wait between these.
const (
	shortestRetry = 20 * time.Second
	longestRetry  = 5 * time.Minute
)

func hourOn(order store.DailyPost, day int) time.Time {
	return order.Zone.At(day, order.Hour)
}

// doneWith returns an order that has nothing more to do on a day.
func doneWith(order store.DailyPost, day int) store.DailyPost {
	order.Delivery = store.Delivery{Day: day}
	order.Due = hourOn(order, day+1)
	return order
}

// retryTime backs off: it waits for as long as the post has been late already.
func retryTime(lateSince, now time.Time) time.Time {
	return now.Add(min(max(now.Sub(lateSince), shortestRetry), longestRetry))
}

// stateAfter returns an order's state after a post that failed. Only a refusal stops it.
func stateAfter(postErr error) store.PostState {
	switch {
	case discord.FateOf(postErr) != discord.Refused:
		return store.PostOn
	case discord.IsChannelGone(postErr):
		return store.PostGone
	case discord.IsForbidden(postErr):
		return store.PostBarred
	default:
		return store.PostRefused
	}
}
