package command

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/sente-bot/sente/bot/internal/discord"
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

// A dailyCache keeps the puzzles of the last few days that were asked for. Every public answer is checked against today's.
type dailyCache struct {
	making sync.Mutex // so that a crowd at midnight waits for one search
	days   *lru.Cache[int, puzzle.Puzzle]
}

func newDailyCache() *dailyCache {
	days, _ := lru.New[int, puzzle.Puzzle](8) // fails only for a size below 1
	return &dailyCache{days: days}
}

// dailyPuzzle returns a day's puzzle as it is stored, and makes it if it is not.
func (s *services) dailyPuzzle(ctx context.Context, day int) (puzzle.Puzzle, error) {
	if p, ok := s.dailies.days.Get(day); ok {
		return p, nil
	}
	s.dailies.making.Lock()
	defer s.dailies.making.Unlock()
	p, err := s.Store.DailyPuzzle(ctx, day)
	if errors.Is(err, store.ErrNotFound) {
		if p, err = puzzle.ForDay(ctx, s.Kinds, day); err == nil {
			p, err = s.Store.KeepDailyPuzzle(ctx, day, p, s.Clock.Now())
		}
	}
	if err == nil {
		s.dailies.days.Add(day, p)
	}
	return p, err
}

// zoneOf returns the server's zone or, where there is none, the one in which the user last played.
func (s *services) zoneOf(ctx context.Context, r request) (puzzle.Zone, error) {
	if r.dataGuild() != 0 {
		return s.Store.Zone(ctx, r.dataGuild())
	}
	preferences, err := s.Store.Preferences(ctx, r.User)
	return preferences.Zone, err
}

func (s *services) today(ctx context.Context, r request) (int, error) {
	zone, err := s.zoneOf(ctx, r)
	return zone.Day(r.Received), err
}

func (f dailyFeature) open(ctx context.Context, r request) (discord.Reply, error) {
	zone, err := f.zoneOf(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	today := zone.Day(r.Received)
	day := min(cmp.Or(r.button.Version, today), today) // a post's button names its day, unless it is from an older Sente
	if typed, given := r.Options.Text("date"); given {
		day, err = puzzle.ReadDay(typed, today)
		if err != nil {
			return discord.Reply{}, err
		}
	}
	if r.Received.After(zone.CountsUntil(day)) {
		return f.openEarlier(ctx, r, day)
	}
	return f.openCounted(ctx, r, zone, day)
}

// openCounted begins or resumes the user's first attempt at a day that still counts. A new
// one is given no server and no channel, so that it can be resumed anywhere.
func (f dailyFeature) openCounted(ctx context.Context, r request, zone puzzle.Zone, day int) (discord.Reply, error) {
	if err := cmp.Or(f.joinPuzzlers(ctx, r), f.Store.KeepZone(ctx, r.User, zone)); err != nil {
		return discord.Reply{}, err
	}
	reply, err := f.resume(ctx, r, day)
	if !errors.Is(err, store.ErrNotFound) {
		return reply, err
	}

	terms, termsErr := f.terms(ctx, r, day)
	erased, erasedErr := f.erasedWhileOpen(ctx, r, zone, day)
	practised, practisedErr := f.Store.HasOpened(ctx, r.User, day) // where that day was over already
	switch err := cmp.Or(termsErr, erasedErr, practisedErr); {
	case err != nil:
		return discord.Reply{}, err
	case erased:
		reply, err = f.openPuzzlePractice(ctx, r, terms)
		return withNote(reply, r.p.T("privacy.practice")), err
	case practised:
		if reply, err := f.resume(ctx, r, day); err == nil { // or it was asked for twice at once
			return reply, nil
		}
		return f.openPuzzlePractice(ctx, r, terms)
	}

	terms.CountsUntil = zone.CountsUntil(day)
	reply, err = f.openMatch(ctx, r, terms)
	if errors.Is(err, store.ErrConflict) { // it was asked for twice at once
		return f.resume(ctx, r, day)
	}
	return reply, err
}

// erasedWhileOpen reports whether the user has erased their data since a day began here, or since
// its stored puzzle was opened in an earlier zone. They may have had their try at it there.
func (f dailyFeature) erasedWhileOpen(ctx context.Context, r request, here puzzle.Zone, day int) (bool, error) {
	since, err := f.Store.DailyOpened(ctx, day)
	if err != nil {
		return false, err
	}
	if began := here.At(day, 0); began.Before(since) {
		since = began
	}
	return f.Store.ErasedSince(ctx, r.User, since)
}

// openEarlier begins practice at a day that is over, unless the user's first attempt at it still counts, in another zone.
func (f dailyFeature) openEarlier(ctx context.Context, r request, day int) (discord.Reply, error) {
	first, err := f.firstAttempt(ctx, r, day)
	if err == nil && !first.Over() && r.Received.Before(first.CountsUntil) {
		return f.postBoard(ctx, r, first), nil
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return discord.Reply{}, err
	}

	terms, err := f.terms(ctx, r, day)
	if err != nil {
		return discord.Reply{}, err
	}
	return f.openPuzzlePractice(ctx, r, terms)
}

func (f dailyFeature) openPuzzlePractice(ctx context.Context, r request, terms match.Match) (discord.Reply, error) {
	// Somebody may have set the same position as an exercise.
	if err := f.refusePeek(ctx, r, match.Position{Kind: terms.Kind, Setup: terms.Plan, Moves: terms.Moves}); err != nil {
		return discord.Reply{}, err
	}
	return f.openMatch(ctx, r, terms.AsPractice())
}

// terms returns a day's puzzle as a match for the user.
func (f dailyFeature) terms(ctx context.Context, r request, day int) (match.Match, error) {
	p, err := f.dailyPuzzle(ctx, day)
	terms := p.Terms(match.Daily, r.User)
	terms.Day = day
	terms.Locale = r.p.Tag
	return terms, err
}

// resume shows the user's first attempt at a day's puzzle, or fails with [store.ErrNotFound].
func (f dailyFeature) resume(ctx context.Context, r request, day int) (discord.Reply, error) {
	m, err := f.firstAttempt(ctx, r, day)
	if err != nil {
		return discord.Reply{}, err
	}
	isLate := !m.Over() && m.LateAt(r.Received) // it was begun in an earlier zone
	return withNote(f.postBoard(ctx, r, m), discord.When(isLate, r.p.T("daily.now_practice"))), nil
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
