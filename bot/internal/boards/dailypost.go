// Package dailypost invites each server that asked for it to the daily puzzle, once a day.
//
// A server's order is a row that falls due. A try claims the row, posts with a nonce, and
// then records what became of the post. One that may have arrived is tried again only
// while Discord remembers the nonce, so no channel gets the same day twice.
package boards

import (
	"cmp"
	"context"
	"log/slog"
	"strconv"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

const (
	// solversNamed bounds the names in an invitation.
	solversNamed = 10
	// postTime bounds a post, which a shutdown waits for.
	postTime = 5 * time.Second
)

// A DailyPoster posts the invitations. Goroutines may share it.
type DailyPoster struct {
	Store     *store.Store
	Shards    func() []store.Shard // that are connected
	Discord   *discord.Client
	Kinds     kind.Set
	Catalogue *locale.Catalogue
	Clock     clockwork.Clock
	Log       *slog.Logger

	postingDue sync.Mutex
}

// A PostError is Discord's failure to take a post.
type PostError struct {
	// State is why it will never work, or [store.PostOn] if it may later.
	State store.PostState
	error
}

// Schedule sets a server's daily post by an order's channel, hour and locale, and returns
// it as stored. Only a post proves that the bot can use a channel, so it makes one:
// today's invitation if that is due, or else a notice, unless the channel is known
// to be open. If that fails with a [*PostError], the old order stands.
func (p *DailyPoster) Schedule(ctx context.Context, order store.DailyPost, knownOpen bool) (store.DailyPost, error) {
	old, err := p.Store.DailyPost(ctx, order.Guild)
	if err != nil {
		return order, err
	}
	order.Delivery, err = p.Store.LastDelivery(ctx, order.Channel)
	if err != nil {
		return order, err
	}
	now := p.Clock.Now()
	today := puzzle.Day(now)
	order.State = store.PostOn
	order.Due = hourOn(order, today)
	if order.Day == today && !mayRepeat(order, now) {
		order = doneWith(order, today)
	}

	if order.Due.After(now) {
		if !knownOpen {
			if err := p.postNotice(ctx, order); err != nil {
				return order, err
			}
		}
		return order, p.Store.SetDailyPost(ctx, order)
	}

	invitation, err := p.invitation(ctx, order, today)
	if err != nil {
		return order, err
	}
	claim := claimed(order, now)
	if err := p.Store.SetDailyPost(ctx, claim); err != nil {
		return order, err
	}
	postErr := p.post(ctx, claim, invitation)
	settled := afterTry(order, claim, postErr, p.Clock.Now())
	if err := p.Store.SetDailyPost(ctx, settled); err != nil {
		return order, err
	}
	if fate := discord.FateOf(postErr); fate == discord.Sent || fate == discord.Unknown {
		return settled, nil
	}
	if err := p.Store.SetDailyPost(ctx, old); err != nil {
		return order, err
	}
	return order, &PostError{State: stateAfter(postErr), error: postErr}
}

func (p *DailyPoster) postNotice(ctx context.Context, order store.DailyPost) error {
	words, err := p.printer(ctx, order)
	if err != nil {
		return err
	}
	notice := view.Notice(words, "invitation.notice", view.Schedule(order.Channel, order.Hour, order.Due))
	if _, err := p.Discord.Post(ctx, order.Channel, "", notice); err != nil {
		return &PostError{State: stateAfter(err), error: err}
	}
	return nil
}

// deliver makes one try at an order that is due.
func (p *DailyPoster) deliver(ctx context.Context, order store.DailyPost) error {
	now := p.Clock.Now()
	if isTooLateToRepeat(order, now) {
		p.Log.Info("a daily post may not have arrived, and is not repeated", "server", order.Guild)
		return p.Store.SwapDailyPost(ctx, order, doneWith(order, order.Day))
	}
	claim := claimed(order, now)
	invitation, err := p.invitation(ctx, order, claim.Day)
	if err != nil {
		return err
	}
	if err := p.Store.SwapDailyPost(ctx, order, claim); err != nil {
		return err
	}
	postErr := p.post(ctx, claim, invitation)
	return p.Store.SwapDailyPost(ctx, claim, afterTry(order, claim, postErr, p.Clock.Now()))
}

func (p *DailyPoster) post(ctx context.Context, claim store.DailyPost, invitation invitation) error {
	ctx, cancel := context.WithTimeout(ctx, postTime)
	defer cancel()
	nonce := "daily" + strconv.FormatInt(int64(claim.Channel), 36) + "-" + strconv.Itoa(claim.Day)
	err := p.Discord.PostWithFallback(ctx, claim.Channel, nonce, invitation.withNames, invitation.withoutNames)
	if err != nil {
		p.Log.Info("a daily post failed", "server", claim.Guild, "error", err)
	}
	return err
}

func (p *DailyPoster) printer(ctx context.Context, order store.DailyPost) (*locale.Printer, error) {
	language, err := p.Store.Language(ctx, order.Guild)
	return p.Catalogue.For(cmp.Or(language, order.Locale)), err
}

// An invitation is a day's post, and what is sent if AutoMod blocks that.
type invitation struct{ withNames, withoutNames discord.Message }

func (p *DailyPoster) invitation(ctx context.Context, order store.DailyPost, day int) (invitation, error) {
	words, err := p.printer(ctx, order)
	if err != nil {
		return invitation{}, err
	}
	named, err := p.Store.YesterdaysSolvers(ctx, order.Guild, day, solversNamed)
	if err != nil {
		return invitation{}, err
	}
	solvers, err := p.Store.Solvers(ctx, order.Guild, day-1)
	if err != nil {
		return invitation{}, err
	}
	k := puzzle.KindOn(p.Kinds, day)
	return invitation{
		withNames:    view.Invitation(words, k, day, named, solvers),
		withoutNames: view.Invitation(words, k, day, nil, solvers),
	}, nil
}
