package command

import (
	"context"
	"log/slog"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
)

// venuePatience keeps a slow database from holding up what does not need it.
const venuePatience = 500 * time.Millisecond

// guildContext is what a server adds to a request: its language, and its lists' need of
// the user's name. A request is worth answering without either.
type guildContext struct {
	catalogue *locale.Catalogue
	store     interface {
		Language(context.Context, snowflake.ID) (string, error)
		See(context.Context, store.Sighting) error
	}
	log *slog.Logger
}

// enter goes round every handler but that of a move, which has to be quick.
func (v guildContext) enter(next handler) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		if r.home() != 0 {
			if r.language = v.language(ctx, r); r.language != "" {
				r.public = v.catalogue.For(r.language)
			}
			v.see(ctx, r, false)
		}
		return next(ctx, r)
	}
}

// plays is for a handler that begins a game or a puzzle, which undoes /settings unlist.
func (v guildContext) plays(next handler) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		reply, err := next(ctx, r)
		if err == nil && r.home() != 0 {
			v.see(ctx, r, true)
		}
		return reply, err
	}
}

func (v guildContext) language(ctx context.Context, r request) string {
	ctx, cancel := context.WithTimeout(ctx, venuePatience)
	defer cancel()
	language, err := v.store.Language(ctx, r.home())
	if err != nil {
		v.log.Warn("a reply goes out without regard to its server's language", "interaction", r.ID, "error", err)
	}
	return language
}

func (v guildContext) see(ctx context.Context, r request, plays bool) {
	if !plays { // it will be seen again
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, venuePatience)
		defer cancel()
	}
	seen := store.Sighting{Guild: r.home(), User: r.User, Name: r.Name, At: r.Received, Plays: plays, Rated: r.Options.Bool("rated")}
	if err := v.store.See(ctx, seen); err != nil {
		v.log.Warn("a name was not kept", "interaction", r.ID, "error", err)
	}
}

// aloud is for a handler whose reply is always public. Its errors still follow the user.
func aloud(next handler) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		r.p = r.public
		return next(ctx, r)
	}
}

// mostlyAloud is for a question, which is harmless to ask twice: an answer that
// turns out to be private is worded again for its reader.
func mostlyAloud(next handler) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		if r.public != r.p && !r.Options.Bool("private") {
			reply, err := aloud(next)(ctx, r)
			if err != nil || reply.Place == discord.Public {
				return reply, err
			}
			if reply.Sent != nil {
				reply.Sent(ctx, discord.Receipt{}) // frees its files
			}
		}
		return next(ctx, r)
	}
}
