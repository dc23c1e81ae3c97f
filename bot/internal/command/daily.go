package command

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// dailyFeature is /daily.
type dailyFeature struct{ *services }

func (f dailyFeature) commands(p *locale.Printer) []command {
	return []command{slash("daily", p.T("command.daily"), alwaysPrivate(f.beginsGame(f.open)))}
}

func (f dailyFeature) buttons() buttons {
	return buttons{
		button.Daily: f.beginsGame(f.open),
		button.Share: f.share,
	}
}

// A dailyCache keeps the last puzzle that was asked for. Every public answer is checked
// against today's, and to make it takes a search.
type dailyCache struct {
	kinds  kind.Set
	mu     sync.Mutex
	puzzle match.Match
}

// forDay returns what [puzzle.ForDay] does.
func (c *dailyCache) forDay(ctx context.Context, day int) (match.Match, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.puzzle.Day != day {
		made, err := puzzle.ForDay(ctx, c.kinds, day)
		if err != nil {
			return match.Match{}, err
		}
		c.puzzle = made
	}
	return c.puzzle, nil
}

// open ties a new attempt to no server: it can be resumed anywhere, and outlasts
// the server that it was begun in.
func (f dailyFeature) open(ctx context.Context, r request) (discord.Reply, error) {
	if err := f.joinPuzzlers(ctx, r); err != nil {
		return discord.Reply{}, err
	}
	today := puzzle.Day(r.Received)
	reply, err := f.resume(ctx, r, today)
	if !errors.Is(err, store.ErrNotFound) {
		return reply, err
	}

	m, err := f.dailies.forDay(ctx, today)
	if err != nil {
		return discord.Reply{}, err
	}
	m.Locale = r.p.Tag
	reply, err = f.openMatch(ctx, r, m.Seat(m.Host, r.User, match.Bot))
	if errors.Is(err, store.ErrConflict) { // it was asked for twice at once
		return f.resume(ctx, r, today)
	}
	return reply, err
}

// resume shows the user's attempt at a day's puzzle, or fails with [store.ErrNotFound].
func (f dailyFeature) resume(ctx context.Context, r request, day int) (discord.Reply, error) {
	attempts, err := f.Store.Attempts(ctx, r.User)
	if err != nil {
		return discord.Reply{}, err
	}
	i := slices.IndexFunc(attempts, func(a match.Attempt) bool { return a.Day == day })
	if i < 0 {
		return discord.Reply{}, store.ErrNotFound
	}
	m, err := f.Referee.Load(ctx, attempts[i].Match)
	if err != nil {
		return discord.Reply{}, err
	}
	return f.postBoard(ctx, r, m), nil
}

// share spends the button, unless the post is then refused.
func (f dailyFeature) share(ctx context.Context, r request) (discord.Reply, error) {
	m, err := f.finishedGame(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	start := m.StateAt(m.Given)
	plies, err := queue.Solve(ctx, f.Queue.ForQuestion(r.User), start, 0, func(sol games.Solution) ([]games.Ply, error) {
		return games.Review(start, sol, m.Moves[m.Given:])
	})
	if err != nil {
		return discord.Reply{}, err
	}
	day, err := f.dailyStats(ctx, r, m.Day)
	if err != nil {
		return discord.Reply{}, err
	}

	result, err := f.Referee.Apply(ctx, m.ID, r.action(match.Share))
	reply, err := f.updateBoard(ctx, r, result, err)
	if err != nil {
		return reply, err
	}
	k, _ := f.Kinds.Named(m.Kind) // it has been replayed
	post := public(view.Share(r.public, k, m, plies, day))
	post.Sent = func(ctx context.Context, receipt discord.Receipt) {
		if receipt.Unseen() {
			_, _ = f.Referee.Apply(ctx, m.ID, match.Action{Verb: match.Unshare})
		}
	}
	reply.Then = []discord.Reply{post}
	return reply, nil
}
