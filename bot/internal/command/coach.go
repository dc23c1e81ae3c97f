package command

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

const (
	// chartBytes is about what drawing a review's chart takes.
	chartBytes = 4 << 20
	// historyShown is how many games /history lists.
	historyShown = 10
)

// coachFeature is hints, reviews and /history.
type coachFeature struct{ *services }

func (f coachFeature) commands(p *locale.Printer) []command {
	return []command{slash("history", p.T("command.history"), alwaysPrivate(f.history))}
}

func (f coachFeature) buttons() buttons {
	return buttons{
		view.ButtonHint:     f.refuseDuringCompetition(f.hint),
		view.ButtonReview:   f.refuseDuringCompetition(f.review),
		view.ButtonAllMoves: f.refuseDuringCompetition(f.allMoves),
		view.ButtonRetry:    f.refuseDuringCompetition(f.retry),
	}
}

// hint solves before it marks the game as assisted, in case it cannot.
func (f coachFeature) hint(ctx context.Context, r request) (discord.Reply, error) {
	m, err := f.Referee.Load(ctx, r.button.Match)
	if err != nil {
		return discord.Reply{}, err
	}
	if m.Damaged() {
		return f.boardButton(match.Hint)(ctx, r) // which closes it
	}
	if _, err := m.Apply(r.action(match.Hint), r.Received); err != nil {
		return f.updateBoard(ctx, r, referee.Result{Match: m}, err)
	}

	if err := f.refusePeekInGame(ctx, r, m.CurrentPosition()); err != nil {
		return discord.Reply{}, err
	}

	k, _ := f.Kinds.Named(m.Kind) // it has been replayed
	hint, err := jobs.Solve(ctx, f.Queue.ForGame(r.User), m.State(), 0, func(sol games.Solution) (discord.Message, error) {
		return view.Hint(r.p, k, m, sol)
	})
	if err != nil {
		return discord.Reply{}, err
	}
	_, err = f.applyAndRedraw(ctx, m.ID, r.action(match.Hint))
	return private(hint), err
}

// review answers with a message for the game, or for each game of a pair.
func (f coachFeature) review(ctx context.Context, r request) (discord.Reply, error) {
	played, err := f.gamesToReview(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	var replies []discord.Reply
	for _, m := range played {
		if err := f.refusePeekInGame(ctx, r, positionsOf(m)...); err != nil {
			return discord.Reply{}, err
		}
		k, _ := f.Kinds.Named(m.Kind) // it has been replayed
		review, err := jobs.Solve(ctx, f.Queue.ForQuestion(r.User), m.StateAt(m.Given),
			chartBytes, func(sol games.Solution) (discord.Message, error) {
				return view.Review(f.renderer(r.p), k, m, sol, r.User)
			})
		if err != nil {
			return discord.Reply{}, err
		}
		replies = append(replies, private(review))
	}
	replies[0].Then = replies[1:]
	return replies[0], nil
}

func (f coachFeature) allMoves(ctx context.Context, r request) (discord.Reply, error) {
	m, err := f.finishedGame(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	if !m.HasPlay() {
		return discord.Reply{}, errNoReview
	}
	if err := f.refusePeekInGame(ctx, r, positionsOf(m)...); err != nil {
		return discord.Reply{}, err
	}

	k, _ := f.Kinds.Named(m.Kind) // it has been replayed
	list, err := jobs.Solve(ctx, f.Queue.ForQuestion(r.User), m.StateAt(m.Given),
		0, func(sol games.Solution) (discord.Message, error) {
			return view.AllMoves(r.p, k, m, sol)
		})
	if err != nil {
		return discord.Reply{}, err
	}
	return private(list), nil
}

// positionsOf returns each position that a game's players met.
func positionsOf(m match.Match) (positions []match.Position) {
	for ply := m.Given; ply <= len(m.Moves); ply++ {
		positions = append(positions, m.PositionAt(ply))
	}
	return positions
}

// gamesToReview returns at least one game in which a move was made, or refuses.
func (f coachFeature) gamesToReview(ctx context.Context, r request) ([]match.Match, error) {
	m, err := f.finishedGame(ctx, r)
	if err != nil {
		return nil, err
	}
	played := []match.Match{m}
	if m.Previous != 0 {
		first, err := f.Referee.Load(ctx, m.Previous)
		if err != nil {
			return nil, err
		}
		played = []match.Match{first, m}
	}
	played = slices.DeleteFunc(played, func(m match.Match) bool { return !m.HasPlay() || m.Damaged() })
	if len(played) == 0 {
		return nil, errNoReview
	}
	return played, nil
}

func (f coachFeature) retry(ctx context.Context, r request) (discord.Reply, error) {
	m, err := f.finishedGame(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	m = m.WithLastSlipPlayed()
	kept := int(r.button.Arg)
	if kept >= len(m.Moves) {
		return discord.Reply{}, errUnknown
	}
	return f.openPractice(ctx, r, m.PositionAt(kept))
}

func (f coachFeature) history(ctx context.Context, r request) (discord.Reply, error) {
	ids, err := f.Store.History(ctx, r.User, historyShown)
	if err != nil {
		return discord.Reply{}, err
	}
	var played []match.Match
	for _, id := range ids {
		m, err := f.Referee.Load(ctx, id)
		if err != nil {
			return discord.Reply{}, err
		}
		played = append(played, m)
	}
	return private(view.History(r.p, f.Kinds, r.User, played)), nil
}
