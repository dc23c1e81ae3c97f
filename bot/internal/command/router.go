// Package command turns each interaction into a call, and its result into a reply.
//
// Each feature is one file, which declares its commands and buttons beside their handlers;
// features.go lists them. Handlers return a reply or an error, and errors.go turns errors
// into private answers.
package command

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/view"
)

// A Router answers interactions.
type Router struct {
	*services
	routes map[string]handler // by a command's full name, or by buttonRoute
}

func buttonRoute(action view.Action) string { return "button " + string(action) }

func typingRoute(command string) string { return "typing " + command }

func suggesting(suggest func(typed string) []string) handler {
	return func(_ context.Context, r request) (discord.Reply, error) {
		typed, _ := r.Options.Text("value")
		return discord.Reply{Suggestions: suggest(typed)}, nil
	}
}

// NewRouter returns a router for every command and button.
func NewRouter(parts Parts) *Router {
	s := &services{
		Parts: parts, dailies: newDailyCache(), reposts: newRepostLimiter(), questions: newOpenQuestions(),
	}
	routes := map[string]handler{}
	for _, f := range features(s) {
		for _, c := range f.commands(parts.Catalogue.English) {
			if c.handle != nil {
				routes[c.Name] = s.withGuildContext(c.handle)
			}
			for _, sub := range c.subcommands {
				routes[c.Name+" "+sub.Name] = s.withGuildContext(sub.handle)
				if sub.suggest != nil {
					routes[typingRoute(c.Name+" "+sub.Name)] = suggesting(sub.suggest)
				}
			}
		}
		for action, handle := range f.buttons() {
			if action != view.ButtonMove { // a move has to be quick, and needs nothing of its server
				handle = s.withGuildContext(handle)
			}
			routes[buttonRoute(action)] = handle
		}
	}
	return &Router{services: s, routes: routes}
}

// Receive is a [discord.Receiver]. It finds the handler of a command or a button.
func (router *Router) Receive(in *discord.Interaction, overloaded bool) func(context.Context) discord.Reply {
	p := router.Catalogue.For(in.Locale)
	r := request{Interaction: in, p: p, public: p}
	route := in.Command
	if in.Typing {
		route = typingRoute(route)
	}
	if id, ok := view.ParseButton(in.CustomID); ok {
		r.button = id
		route = buttonRoute(id.Action)
	}

	handle, known := router.routes[route]
	if !known {
		route = "unknown" // so that made-up names do not become labels in the metrics
		handle = refusing(errUnknown)
	}
	switch {
	case overloaded:
		router.Clocks.NoteOutage()
		handle = refusing(jobs.ErrFull)
	case !router.Limiter.allow(in.User, in.Received):
		handle = refusing(errTooFast)
	case r.button.Action == view.ButtonMove:
		handle = router.holdingClock(r, handle)
	}
	return func(ctx context.Context) discord.Reply { return router.answer(ctx, r, route, handle) }
}

func refusing(err error) handler {
	return func(context.Context, request) (discord.Reply, error) { return discord.Reply{}, err }
}

// holdingClock holds a move's timeout back from now until it is handled, and excuses
// the player if that fails.
func (router *Router) holdingClock(r request, next handler) handler {
	handled := router.Clocks.ExpectMove(r.button.Match, r.Received)
	return func(ctx context.Context, r request) (discord.Reply, error) {
		defer handled()
		reply, err := callSafely(ctx, r, next)
		if err != nil && !isRefusal(err) {
			router.Clocks.Excuse(r.button.Match)
		}
		return reply, err
	}
}

func callSafely(ctx context.Context, r request, handle handler) (reply discord.Reply, err error) {
	err = jobs.Catch(func() (err error) {
		reply, err = handle(ctx, r)
		return err
	})
	return reply, err
}

func (router *Router) answer(ctx context.Context, r request, route string, handle handler) discord.Reply {
	if r.Options.Bool("private") {
		r.ExpectPrivate()
	}
	reply, err := callSafely(ctx, r, handle)
	outcome := "ok"
	if err != nil {
		var why discord.Message
		why, outcome = router.explain(r, err)
		if reply.Place == discord.InPlace { // a refusal that comes with a redrawn board
			reply.Then = []discord.Reply{private(why)}
		} else {
			reply = private(why)
		}
	}
	router.Count(route, outcome)
	router.Log.Debug("handled", "interaction", r.ID, "kind", route, "outcome", outcome)

	reply.Apologies = discord.Apologies{NoFile: r.p.T("refuse.no_file"), NoReply: r.p.T("refuse.no_reply")}
	if reply.Place == discord.Public && !r.detached() {
		return router.Boards.WithTokenFallback(reply, r.Channel)
	}
	return reply
}
