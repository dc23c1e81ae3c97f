// Package command turns each interaction into a call, and its result into a
// reply. Handlers return a reply or an error, and one function turns errors into
// private answers. Each family of handlers is given just what it needs.
package command

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"

	"github.com/sente-bot/sente/bot/internal/boards"
	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/tile"
	"github.com/sente-bot/sente/bot/internal/view"
)

// A Router answers interactions.
type Router struct {
	routes    map[string]handler // by command, or by "button " and action
	catalogue *locale.Catalogue
	tiles     *tile.Set
	clocks    *referee.Clocks
	boards    *boards.Boards
	limiter   *Limiter
	count     func(kind, outcome string)
	log       *slog.Logger
}

// A request is one interaction on its way through a handler.
type request struct {
	*discord.Interaction
	p      *locale.Printer // the user's language
	tiles  *tile.Set
	button button.ID

	// A move does not look these up, and has them as in a server that chose nothing.
	language string          // that the server chose, if any
	public   *locale.Printer // for a public message: that language, or else the user's
}

// home returns the server that a request's data belongs to. There is none without
// a bot member, since nothing would say when to delete that data.
func (r request) home() snowflake.ID {
	if r.Member {
		return r.Guild
	}
	return 0
}

// detached reports whether the bot's token is of no use in the channel.
func (r request) detached() bool { return !r.Member && r.Context != discord.InBotDM }

func (r request) pen() kind.Renderer { return kind.Renderer{Printer: r.p, Tiles: r.tiles} }

type handler func(context.Context, request) (discord.Reply, error)

var (
	errTooFast = locale.Refuse("refuse.too_fast")
	errUnknown = locale.Refuse("refuse.unknown")
)

func refusing(err error) handler {
	return func(context.Context, request) (discord.Reply, error) { return discord.Reply{}, err }
}

// Receive is a [discord.GatewayConfig]'s function of that name.
func (router *Router) Receive(in *discord.Interaction, overloaded bool) func(context.Context) discord.Reply {
	r, name := request{Interaction: in, p: router.catalogue.For(in.Locale), tiles: router.tiles}, in.Command
	r.public = r.p
	if id, ok := button.Parse(in.CustomID); ok {
		r.button, name = id, "button "+string(id.Action)
	}
	handle, known := router.routes[name]
	if !known {
		name, handle = "unknown", refusing(errUnknown)
	}
	switch {
	case overloaded:
		router.clocks.NoteOutage()
		handle = refusing(queue.ErrFull)
	case !router.limiter.allow(in.User, in.Received):
		handle = refusing(errTooFast)
	case r.button.Action == button.Move:
		handle = router.inTime(r, handle)
	}
	return func(ctx context.Context) discord.Reply { return router.answer(ctx, r, name, handle) }
}

// inTime holds a move's timeout back from now until it is handled, and excuses
// the player if that fails.
func (router *Router) inTime(r request, next handler) handler {
	handled := router.clocks.ExpectMove(r.button.Match, r.Received)
	return func(ctx context.Context, r request) (reply discord.Reply, err error) {
		defer handled()
		if reply, err = safely(ctx, r, next); err != nil && !refused(err) {
			router.clocks.Excuse(r.button.Match)
		}
		return reply, err
	}
}

var errPanic = errors.New("panic")

func safely(ctx context.Context, r request, handle handler) (reply discord.Reply, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%w: %v\n%s", errPanic, p, debug.Stack())
		}
	}()
	return handle(ctx, r)
}

func (router *Router) answer(ctx context.Context, r request, name string, handle handler) discord.Reply {
	if r.Options.Bool("private") {
		r.ExpectPrivate()
	}
	reply, err := safely(ctx, r, handle)
	outcome := "ok"
	if err != nil {
		var why discord.Reply
		if why.Message, outcome = router.explain(r, err); reply.Place == discord.InPlace {
			reply.Then = []discord.Reply{why} // a refusal that comes with a redrawn board
		} else {
			reply = why
		}
	}
	router.count(name, outcome)
	router.log.Debug("handled", "interaction", r.ID, "kind", name, "outcome", outcome)
	reply.Apologies = discord.Apologies{NoFile: r.p.T("refuse.no_file"), NoReply: r.p.T("refuse.no_reply")}
	if reply.Place == discord.Public && !r.detached() {
		return router.boards.WithTokenFallback(reply, r.Channel)
	}
	return reply
}

// refusal returns err as the user's own mistake, if it is one.
func refusal(err error) (*locale.Refusal, bool) {
	if errors.Is(err, store.ErrNotFound) {
		err = match.ErrGone
	}
	if id, ok := errors.AsType[match.Refusal](err); ok {
		return &locale.Refusal{ID: string(id)}, true
	}
	return errors.AsType[*locale.Refusal](err)
}

func refused(err error) bool {
	_, ok := refusal(err)
	return ok
}

// explain turns an error into a private answer, and names the outcome for the
// metrics. An error that is not the user's is logged here, and only here.
func (router *Router) explain(r request, err error) (discord.Message, string) {
	if errors.Is(err, errTooFast) {
		return view.Notice(r.p, "refuse.too_fast"), "limited"
	}
	if why, ok := refusal(err); ok {
		return view.Notice(r.p, why.ID, why.Args...), "refused"
	}
	if why := view.InputError(r.p, err); why != "" {
		return discord.Message{Text: why}, "refused"
	}
	outcome := "error"
	switch {
	case errors.Is(err, queue.ErrShare):
		return view.Notice(r.p, "refuse.your_share"), "limited"
	case errors.Is(err, queue.ErrFull), errors.Is(err, context.Canceled):
		return view.Notice(r.p, "refuse.busy"), "busy"
	case errors.Is(err, discord.ErrDownload):
		router.log.Warn("a download failed", "interaction", r.ID, "error", err)
		return view.Notice(r.p, "refuse.download"), outcome
	case errors.Is(err, errPanic):
		outcome = "panic"
	}
	router.log.Error("an interaction failed", "interaction", r.ID, "command", r.Command, "button", r.button.Action, "error", err)
	return view.Notice(r.p, "refuse.failed", locale.Args{"Reference": r.ID.String()}), outcome
}

func public(m discord.Message) discord.Reply { return discord.Reply{Place: discord.Public, Message: m} }

// badChoice refuses a value that Discord's own client would not have sent.
func badChoice(option string) error {
	return locale.Refuse("refuse.bad_choice", locale.Args{"Option": option})
}
