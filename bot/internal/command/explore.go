package command

import (
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// exploreFeature is the analysis board, which opens from a review, an answer or a closed exercise.
type exploreFeature struct{ *services }

func (exploreFeature) commands(*locale.Printer) []command { return nil }

func (f exploreFeature) buttons() buttons {
	return buttons{
		view.ButtonExplore:  f.refuseDuringCompetition(f.show),
		view.ButtonStep:     f.refuseDuringCompetition(f.show),
		view.ButtonPlayFrom: f.refuseDuringCompetition(f.playFrom),
	}
}

// An exploration is a game, an answer or an exercise, at the position that a button names.
type exploration struct {
	kind  kind.Kind
	setup string
	view.Analysis
}

func (e exploration) position() match.Position {
	return match.Position{Kind: e.kind.Name(), Setup: e.setup, Moves: e.Moves}
}

// source returns where the game, answer or exercise that a button names began, with its line.
func (f exploreFeature) source(ctx context.Context, r request) (from match.Position, played bool, err error) {
	m, err := f.finishedGame(ctx, r)
	if errors.Is(err, store.ErrNotFound) {
		from, err = f.unplayedSource(ctx, r)
		return from, false, err
	}
	if err != nil {
		return from, false, err
	}
	m = m.WithLastSlipPlayed() // as its review has it
	from = m.StartingPosition()
	from.Line = m.Moves[m.Given:]
	return from, true, nil
}

// unplayedSource returns the position of an answer, or of an exercise that has closed.
func (f exploreFeature) unplayedSource(ctx context.Context, r request) (match.Position, error) {
	from, err := f.Store.UsePosition(ctx, r.button.Match, r.Received)
	if !errors.Is(err, store.ErrNotFound) {
		return from, err
	}
	e, err := f.Store.Exercise(ctx, r.button.Match)
	if err == nil && (!e.Closed(r.Received) || e.Channel != r.Channel) {
		return from, match.ErrGone
	}
	return e.Position, err
}

func (f exploreFeature) find(ctx context.Context, r request) (exploration, error) {
	from, played, err := f.source(ctx, r)
	if err != nil {
		return exploration{}, err
	}
	k, err := f.Kinds.Named(from.Kind)
	if err != nil {
		return exploration{}, err
	}
	start, err := k.Start(from.Setup)
	if err != nil {
		return exploration{}, err
	}

	a := view.Analysis{
		Source: r.button.Match, Played: played, Start: start, Given: len(from.Moves), Line: slices.Concat(from.Moves, from.Line),
	}
	if r.button.Action == view.ButtonExplore {
		movesIn := min(max(int(r.button.Arg), a.Given), len(a.Line))
		a.Moves = a.Line[:movesIn]
	} else {
		moves, legal := r.button.MovesAlong(start, a.Line)
		followsSource := len(moves) >= a.Given && slices.Equal(moves[:a.Given], from.Moves)
		if !legal || !followsSource {
			return exploration{}, errUnknown
		}
		a.Moves = moves
	}
	return exploration{kind: k, setup: from.Setup, Analysis: a}, nil
}

// show solves from the furthest that Back can go, so that one table serves every step.
func (f exploreFeature) show(ctx context.Context, r request) (discord.Reply, error) {
	e, err := f.find(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	if err := f.refusePeekInGame(ctx, r, e.position()); err != nil {
		return discord.Reply{}, err
	}
	root, err := games.Replay(e.Start, e.Line[:e.Given])
	if err != nil {
		return discord.Reply{}, err
	}
	board, err := jobs.Solve(ctx, f.Queue.ForQuestion(r.User), root, 0, func(sol games.Solution) (discord.Message, error) {
		return view.Explore(f.renderer(r.p), e.kind, e.Analysis, sol)
	})
	if err != nil {
		return discord.Reply{}, err
	}
	if r.button.Action == view.ButtonStep && r.MessagePrivate {
		return inPlace(board), nil
	}
	return private(board), nil
}

func (f exploreFeature) playFrom(ctx context.Context, r request) (discord.Reply, error) {
	e, err := f.find(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	return f.openPractice(ctx, r, e.position())
}
