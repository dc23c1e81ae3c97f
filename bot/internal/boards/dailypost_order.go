package boards

import (
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/store"
)

// A post that failed, or whose process died, is taken up again after a wait between these.
const (
	shortestRetry = 20 * time.Second
	longestRetry  = 5 * time.Minute
)

func hourOn(order store.DailyPost, day int) time.Time {
	return puzzle.Date(day).Add(time.Duration(order.Hour) * time.Hour)
}

// doneWith returns an order that has nothing more to do on a day.
func doneWith(order store.DailyPost, day int) store.DailyPost {
	order.Delivery = store.Delivery{Day: day}
	order.Due = hourOn(order, day+1)
	return order
}

// mayRepeat reports whether today's post may have arrived, but can safely be sent again.
func mayRepeat(order store.DailyPost, now time.Time) bool {
	inDoubt := order.Day == puzzle.Day(now) && !order.Claimed.IsZero()
	return inDoubt && now.Sub(order.Claimed) < discord.NonceLife
}

// isTooLateToRepeat reports whether an order is due only for a post that may have
// arrived, and that could now come twice.
func isTooLateToRepeat(order store.DailyPost, now time.Time) bool {
	nextDayIsDue := !now.Before(hourOn(order, order.Day+1))
	return !order.Claimed.IsZero() && !mayRepeat(order, now) && !nextDayIsDue
}

// claimed returns an order as it is stored during a try at today's post. It is not due
// meanwhile, which keeps other processes off it.
func claimed(order store.DailyPost, now time.Time) store.DailyPost {
	if !mayRepeat(order, now) {
		order.Delivery = store.Delivery{Day: puzzle.Day(now), Claimed: now}
	}
	order.Due = now.Add(shortestRetry)
	return order
}

// afterTry returns an order as it is stored once a try under this claim has ended so.
func afterTry(before, claim store.DailyPost, postErr error, now time.Time) store.DailyPost {
	switch discord.FateOf(postErr) {
	case discord.Sent:
		return doneWith(claim, claim.Day)
	case discord.Unknown:
		claim.Due = retryTime(claim.Claimed, now)
		return claim
	default:
		// This try had no effect, so only what was in doubt about today before still is.
		if before.Day != claim.Day {
			before.Claimed = time.Time{}
		}
		before.State = stateAfter(postErr)
		before.Due = retryTime(hourOn(before, claim.Day), now)
		return before
	}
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
