package check

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// sampleClass is more pupils than a message has room for, so that their results are a file.
const sampleClass = 100

// exerciseSamples returns an exercise's post, open and closed, an attempt at it and its results.
func (s sampler) exerciseSamples(ctx context.Context, k kind.Kind) ([]sample, error) {
	e := puzzle.Exercise{Setter: s.user, SetterName: "Sente", Title: "A sample", Seed: 1, Closes: s.now.Add(puzzle.ExerciseOpenFor)}
	var err error
	e.Position, err = puzzle.Deal(ctx, k, puzzle.Medium, e.Seed)
	if err != nil {
		return nil, err
	}
	attempt, err := s.attemptWithSlip(ctx, k, &e)
	if err != nil {
		return nil, err
	}

	solved := puzzle.Result{Name: "Sente", ExerciseAttempt: match.ExerciseAttempt{User: s.user, Result: match.Solved, Lives: 2}}
	results := slices.Repeat([]puzzle.Result{solved}, sampleClass)
	standings := puzzle.Standings{Tally: puzzle.Tally{Tried: sampleClass, Solved: sampleClass}, Solvers: results[:puzzle.SolversShown]}
	open, err := view.Exercise(s.renderer, k, e, puzzle.Standings{}, s.now)
	if err != nil {
		return nil, err
	}
	closed, err := view.Exercise(s.renderer, k, e, standings, e.Closes)
	if err != nil {
		return nil, err
	}
	return []sample{
		{name: "an exercise in " + k.Name(), posted: open, edited: closed},
		{
			name:   "an exercise's results and a board with lives in " + k.Name(),
			posted: view.ExerciseResults(s.renderer.Printer, k, e, results),
			edited: view.Board(s.renderer, k, attempt),
		},
	}, nil
}

// attemptWithSlip solves an exercise, and returns an attempt at it that has just lost a life.
func (s sampler) attemptWithSlip(ctx context.Context, k kind.Kind, e *puzzle.Exercise) (match.Match, error) {
	start, err := k.Start(e.Setup)
	if err != nil {
		return match.Match{}, err
	}
	state, err := games.Replay(start, e.Moves)
	if err != nil {
		return match.Match{}, err
	}
	solution, err := state.Solve(ctx)
	if err != nil {
		return match.Match{}, err
	}
	if err := e.SetSolution(state, solution); err != nil {
		return match.Match{}, err
	}

	begun, err := e.Attempt(match.Match{Mode: match.Exercise}, s.user).Begin(match.Deal{Setup: e.Setup, Start: start}, s.now)
	if err != nil {
		return match.Match{}, err
	}
	attempt := begun.Last()
	others := slices.DeleteFunc(state.Moves(), func(move games.Move) bool { return move == e.Line[0] })
	attempt.Slips = []match.Slip{{Ply: len(e.Moves), Move: others[0]}}
	return attempt, nil
}
