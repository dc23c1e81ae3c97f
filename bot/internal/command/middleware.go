package command

import (
	"context"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/store"
)

// guildPatience keeps a slow database from holding up a request that does not need it.
const guildPatience = 500 * time.Millisecond

// withGuildContext gives a request its server's language, and keeps the user's name for
// that server's lists. A request is worth answering without either.
func (s *services) withGuildContext(next handler) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		if r.dataGuild() == 0 {
			return next(ctx, r)
		}
		r.language = s.guildLanguage(ctx, r)
		if r.language != "" {
			r.public = s.Catalogue.For(r.language)
		}
		briefly, cancel := context.WithTimeout(ctx, guildPatience)
		s.keepName(briefly, r, false)
		cancel()
		return next(ctx, r)
	}
}

func (s *services) guildLanguage(ctx context.Context, r request) string {
	ctx, cancel := context.WithTimeout(ctx, guildPatience)
	defer cancel()
	language, err := s.Store.Language(ctx, r.dataGuild())
	if err != nil {
		s.Log.Warn("a reply goes out without regard to its server's language", "interaction", r.ID, "error", err)
	}
	return language
}

func (s *services) keepName(ctx context.Context, r request, plays bool) {
	seen := store.Sighting{Guild: r.dataGuild(), User: r.User, Name: r.Name, At: r.Received, Plays: plays, Rated: r.Options.Bool("rated")}
	if err := s.Store.KeepName(ctx, seen); err != nil {
		s.Log.Warn("a name was not kept", "interaction", r.ID, "error", err)
	}
}

// relistsPlayer is for a handler by which the user plays here, which undoes /settings unlist.
func (s *services) relistsPlayer(next handler) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		reply, err := next(ctx, r)
		if err == nil && r.dataGuild() != 0 {
			s.keepName(ctx, r, true)
		}
		return reply, err
	}
}

// refuseDuringCompetition is for games and questions, which a player may not use in the
// middle of a rated match or a tournament pairing.
func (s *services) refuseDuringCompetition(next handler) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		if err := s.Referee.CheckFree(ctx, r.User); err != nil {
			return discord.Reply{}, err
		}
		return next(ctx, r)
	}
}

// beginsGame is for a handler that begins a game or a puzzle.
func (s *services) beginsGame(next handler) handler {
	return s.refuseDuringCompetition(s.relistsPlayer(next))
}

// alwaysPrivate is for a command whose reply is, so that its loading state is too.
func alwaysPrivate(next handler) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		r.ExpectPrivate()
		return next(ctx, r)
	}
}
