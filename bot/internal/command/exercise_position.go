package command

import (
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/games"
)

// This file turns the options of /exercise into a position and its solution.

// position returns what the options set up, and any note on how they were read. With no
// options it is a puzzle, made for the replies of this seed.
func (f exerciseFeature) position(ctx context.Context, r request, k kind.Kind, seed int64) (match.Position, string, error) {
	about := k.About(r.p)
	hasSetup := slices.ContainsFunc(slices.Concat(about.Options, about.OpeningOptions, about.DealOptions), r.asksFor)
	if !hasSetup {
		position, err := puzzle.Deal(ctx, k, puzzle.Medium, seed)
		return position, "", err
	}

	plan, err := k.Plan(r.p, r.Options)
	if err != nil {
		return match.Position{}, "", err
	}
	setup, err := k.Deal(plan.Text, match.Dice(seed, -1))
	if err != nil {
		return match.Position{}, "", err
	}
	start, err := k.Start(setup)
	if err != nil {
		return match.Position{}, "", err
	}
	opening, err := k.Opening(start, r.Options)
	return match.Position{Kind: k.Name(), Setup: setup, Moves: opening}, plan.Note, err
}

func (f exerciseFeature) setSolution(ctx context.Context, r request, k kind.Kind, e *puzzle.Exercise) error {
	start, err := k.Start(e.Setup)
	if err != nil {
		return err
	}
	s, err := games.Replay(start, e.Moves)
	if errors.Is(err, games.ErrIllegalMove) { // the last card that was played is past the limit
		return puzzle.ErrNothingToWin
	}
	if err != nil {
		return err
	}
	_, err = jobs.Solve(ctx, f.Queue.ForQuestion(r.User), s, 0, func(sol games.Solution) (struct{}, error) {
		return struct{}{}, e.SetSolution(s, sol)
	})
	return err
}
