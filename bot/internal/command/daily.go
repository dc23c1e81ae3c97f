package command

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// dailyFeature is /daily.
type dailyFeature struct{ *services }

func (f dailyFeature) commands(p *locale.Printer) []command {
	date := discord.Option{Name: "date", Description: p.T("option.date"), Type: discord.TextOption}
	return []command{slash("daily", p.T("command.daily"), alwaysPrivate(f.beginsGame(f.open)), date)}
}

func (f dailyFeature) buttons() buttons {
	return buttons{
		view.ButtonDaily: f.beginsGame(f.open),
		view.ButtonShare: f.share,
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

func (f dailyFeature) open(ctx context.Context, r request) (discord.Reply, error) {
	today := puzzle.Day(r.Received)
	typed, given := r.Options.Text("date")
	if !given {
		return f.openToday(ctx, r, today)
	}
	day, err := puzzle.ReadDay(typed, today)
	switch {
	case err != nil:
		return discord.Reply{}, err
	case day == today:
		return f.openToday(ctx, r, today)
	default:
		return f.openEarlier(ctx, r, day)
	}
}

// openToday begins or resumes the user's first attempt. A new one is given no server and
// no channel, so that it can be resumed anywhere.
func (f dailyFeature) openToday(ctx context.Context, r request, today int) (discord.Reply, error) {
	if err := f.joinPuzzlers(ctx, r); err != nil {
		return discord.Reply{}, err
	}
	reply, err := f.resume(ctx, r, today)
	if !errors.Is(err, store.ErrNotFound) {
		return reply, err
	}

	terms, err := f.dailies.forDay(ctx, today)
	if err != nil {
		return discord.Reply{}, err
	}
	erased, err := f.Store.ErasedSince(ctx, r.User, puzzle.Date(today))
	if err != nil {
		return discord.Reply{}, err
	}
	if erased {
		reply, err = f.openPuzzlePractice(ctx, r, terms)
		return withNote(reply, r.p.T("privacy.practice")), err
	}

	reply, err = f.openMatch(ctx, r, forPlayer(terms, r))
	if errors.Is(err, store.ErrConflict) { // it was asked for twice at once
		return f.resume(ctx, r, today)
	}
	return reply, err
}

// openEarlier begins practice at an earlier day's puzzle, unless the user's first attempt
// at it is still open.
func (f dailyFeature) openEarlier(ctx context.Context, r request, day int) (discord.Reply, error) {
	first, err := f.firstAttempt(ctx, r, day)
	if err == nil && !first.Over() {
		return f.postBoard(ctx, r, first), nil
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return discord.Reply{}, err
	}

	terms, err := puzzle.ForDay(ctx, f.Kinds, day)
	if err != nil {
		return discord.Reply{}, err
	}
	return f.openPuzzlePractice(ctx, r, terms)
}

func (f dailyFeature) openPuzzlePractice(ctx context.Context, r request, terms match.Match) (discord.Reply, error) {
	// Somebody may have set the same position as an exercise.
	if err := f.refusePeek(ctx, r, terms.CurrentPosition()); err != nil {
		return discord.Reply{}, err
	}
	return f.openMatch(ctx, r, forPlayer(terms.AsPractice(), r))
}

// forPlayer gives a day's puzzle the user as its player.
func forPlayer(terms match.Match, r request) match.Match {
	terms.Locale = r.p.Tag
	return terms.Seat(terms.Host, r.User, match.Bot)
}

// resume shows the user's first attempt at a day's puzzle, or fails with [store.ErrNotFound].
func (f dailyFeature) resume(ctx context.Context, r request, day int) (discord.Reply, error) {
	m, err := f.firstAttempt(ctx, r, day)
	if err != nil {
		return discord.Reply{}, err
	}
	return f.postBoard(ctx, r, m), nil
}

func (f dailyFeature) firstAttempt(ctx context.Context, r request, day int) (match.Match, error) {
	attempts, err := f.Store.Attempts(ctx, r.User)
	if err != nil {
		return match.Match{}, err
	}
	i := slices.IndexFunc(attempts, func(a match.Attempt) bool { return a.Day == day })
	if i < 0 {
		return match.Match{}, store.ErrNotFound
	}
	return f.Referee.Load(ctx, attempts[i].Match)
}

// share posts a result once. If Discord refuses the post, the button works again.
func (f dailyFeature) share(ctx context.Context, r request) (discord.Reply, error) {
	m, err := f.finishedGame(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	stats, err := f.dailyStats(ctx, r, m.Day)
	if err != nil {
		return discord.Reply{}, err
	}

	reply, err := f.boardButton(match.Share)(ctx, r)
	if err != nil {
		return reply, err
	}
	k, _ := f.Kinds.Named(m.Kind) // finishedGame has refused a game that is unknown
	post := public(view.Share(r.public, k, m, stats))
	post.Sent = func(ctx context.Context, receipt discord.Receipt) {
		if receipt.Unseen() {
			_, _ = f.Referee.Apply(ctx, m.ID, match.Action{Verb: match.Unshare})
		}
	}
	reply.Then = []discord.Reply{post}
	return reply, nil
}
