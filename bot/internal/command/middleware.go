package command

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/snowflake"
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
	seen := store.Sighting{
		Guild: r.dataGuild(), User: r.User, Name: r.Name, At: r.Received, Plays: plays, Rated: r.Options.Bool("rated"),
	}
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

// tracked is how many keys a limiter remembers.
const tracked = 10_000

// A limiter holds each key to a rate. A nil one allows everything.
type limiter[K comparable] struct {
	every   time.Duration
	burst   int
	buckets *lru.Cache[K, *rate.Limiter]
}

// A Limiter holds each user to a rate.
type Limiter = limiter[snowflake.ID]

// NewLimiter returns the limiter for users. Each press waits for Discord to
// redraw, so only a script can sustain its rate.
func NewLimiter() *Limiter { return newLimiter[snowflake.ID](time.Second/3, 60) }

func newLimiter[K comparable](every time.Duration, burst int) *limiter[K] {
	buckets, _ := lru.New[K, *rate.Limiter](tracked) // fails only for a size below 1
	return &limiter[K]{every: every, burst: burst, buckets: buckets}
}

func (l *limiter[K]) allow(key K, now time.Time) bool {
	if l == nil {
		return true
	}
	bucket, ok := l.buckets.Get(key)
	if !ok {
		bucket = rate.NewLimiter(rate.Every(l.every), l.burst)
		l.buckets.Add(key, bucket)
	}
	return bucket.AllowN(now, 1)
}
