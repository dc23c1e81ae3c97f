// Package command routes each command and press to its handler. Handlers return
// a reply or an error, and one function turns errors into private answers.
package command

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// A Router is the bot's [discord.Handler].
type Router struct {
	*referee.Referee
	limiter *Limiter // by user
	reposts *Limiter // by channel
	count   func(kind, outcome string)
	routes  map[string]route // by command, or by "button " and action
}

// A route is a handler, and how it is to be called.
type route struct {
	handle func(r request, ctx context.Context) (discord.Reply, error)
	// helps marks games and questions, which a player of a rated match may not use.
	helps bool
	// private marks a command whose reply is always private.
	private bool
}

// A request is one interaction on its way through a handler.
type request struct {
	*Router
	in     *discord.Interaction
	p      *locale.Printer // the user's language
	button button.ID
}

// NewRouter returns a router. A nil limiter lets everyone through. Count is told
// the kind and outcome of each interaction.
func NewRouter(ref *referee.Referee, limiter *Limiter, count func(kind, outcome string)) *Router {
	router := &Router{Referee: ref, limiter: limiter, reposts: newLimiter(30*time.Second, 2), count: count, routes: map[string]route{}}
	for _, c := range commands(ref.Catalogue.English, ref.Kinds) {
		if c.subcommands == nil {
			router.routes[c.Name] = c.route
		}
		for _, sub := range c.subcommands {
			router.routes[c.Name+" "+sub.Name] = sub.route
		}
	}
	for action, route := range buttons() {
		router.routes["button "+string(action)] = route
	}
	return router
}

// Handle answers one interaction.
func (router *Router) Handle(ctx context.Context, in *discord.Interaction) (reply discord.Reply) {
	r := request{Router: router, in: in, p: router.Catalogue.For(in.Locale)}
	name := in.Command
	if id, ok := button.Parse(in.CustomID); ok {
		r.button, name = id, "button "+string(id.Action)
	}
	route, known := router.routes[name]
	if !known {
		name, route.handle = "unknown", func(request, context.Context) (discord.Reply, error) { return discord.Reply{}, errUnknown }
	}
	outcome := "ok"
	defer func() {
		if p := recover(); p != nil {
			reply, _ = r.explain(fmt.Errorf("panic: %v\n%s", p, debug.Stack()))
			outcome = "panic"
		}
		router.count(name, outcome)
		router.Log.Debug("handled", "interaction", in.ID, "kind", name, "outcome", outcome)
	}()

	reply, err := router.call(ctx, r, route)
	if err == nil {
		return reply
	}
	var why discord.Reply
	if why, outcome = r.explain(err); reply.Place != discord.InPlace {
		return why
	}
	reply.Then = []discord.Reply{why} // a refusal that comes with a redrawn board
	return reply
}

func (router *Router) call(ctx context.Context, r request, route route) (discord.Reply, error) {
	if route.private || r.in.Options.Bool("private") {
		r.in.ExpectPrivate()
	}
	if !router.limiter.allow(r.in.User, r.Clock.Now()) {
		return discord.Reply{}, errTooFast
	}
	if route.helps {
		if err := r.declineIfRated(ctx); err != nil {
			return discord.Reply{}, err
		}
	}
	return route.handle(r, ctx)
}

// Overloaded answers an interaction that there is no room for.
func (router *Router) Overloaded(_ context.Context, in *discord.Interaction) discord.Reply {
	router.count("unknown", "busy")
	return discord.Reply{Message: view.Notice(router.Catalogue.For(in.Locale), "refuse.busy")}
}

func (r request) declineIfRated(ctx context.Context) error {
	rated, err := r.Store.InRatedMatch(ctx, r.in.User)
	if rated {
		return errInRated
	}
	return err
}

// explain turns an error into a private answer, and names the outcome for the
// metrics. An error that is not the user's is logged here, and only here.
func (r request) explain(err error) (discord.Reply, string) {
	if errors.Is(err, store.ErrNotFound) {
		err = errGone
	}
	if refusal, ok := errors.AsType[match.Refusal](err); ok {
		facts, _ := errors.AsType[withFacts](err)
		if refusal == errTooFast {
			return r.notice("refuse.too_fast"), "limited"
		}
		return r.notice("refuse."+string(refusal), facts.args), "refused"
	}
	if bad, ok := errors.AsType[*games.InputError](err); ok {
		return discord.Reply{Message: view.InputError(r.p, bad)}, "refused"
	}
	switch {
	case errors.Is(err, queue.ErrFull), errors.Is(err, context.Canceled):
		return r.notice("refuse.busy"), "busy"
	case errors.Is(err, discord.ErrDownload):
		r.Log.Warn("a download failed", "interaction", r.in.ID, "error", err)
		return r.notice("refuse.download"), "error"
	case errors.Is(err, store.ErrUnavailable):
		r.PauseClocks()
	}
	r.Log.Error("an interaction failed", "interaction", r.in.ID, "command", r.in.Command, "button", r.button.Action, "error", err)
	return r.notice("refuse.failed", locale.Args{"Reference": r.in.ID.String()}), "error"
}

// notice is a private reply of plain words.
func (r request) notice(id string, args ...locale.Args) discord.Reply {
	return discord.Reply{Message: view.Notice(r.p, id, args...)}
}
