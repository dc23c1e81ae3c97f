package command

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// puzzleFeature is /puzzle. The command and its buttons all lead to whatever the
// player's run needs next, so none of them can be out of date.
type puzzleFeature struct{ *services }

func (f puzzleFeature) commands(p *locale.Printer) []command {
	return []command{slash("puzzle", p.T("command.puzzle"), alwaysPrivate(f.beginsGame(f.open)), gameOption(p, f.Kinds))}
}

func (f puzzleFeature) buttons() buttons {
	return buttons{
		view.ButtonNext:   f.beginsGame(f.goOn),
		view.ButtonNewRun: f.beginsGame(f.goOn),
	}
}

func (f puzzleFeature) open(ctx context.Context, r request) (discord.Reply, error) {
	game, _ := r.Options.Text("game")
	if game != "" && f.kindIndex(game) < 0 {
		return discord.Reply{}, badChoice("game")
	}
	m, err := f.puzzleToPlay(ctx, r, func(match.Match) string { return game })
	if err != nil {
		return discord.Reply{}, err
	}
	resumedOtherRun := game != "" && (m.Mixed || m.Kind != game)
	return withNote(f.postBoard(ctx, r, m), discord.When(resumedOtherRun, r.p.T("run.resumed"))), nil
}

// goOn shows the next puzzle of a run in place of the last, and a new run in a
// new message, which leaves the old one's result and Review.
func (f puzzleFeature) goOn(ctx context.Context, r request) (discord.Reply, error) {
	m, err := f.puzzleToPlay(ctx, r, func(last match.Match) string { return discord.When(!last.Mixed, last.Kind) })
	if err != nil {
		return discord.Reply{}, err
	}
	if r.button.Action == view.ButtonNext && r.MessagePrivate {
		return f.Boards.Update(m, r.Interaction), nil
	}
	return f.postBoard(ctx, r, m), nil
}

// A gamePicker names the game of a new run, given the last puzzle played. An empty name
// is all the games by turns.
type gamePicker func(last match.Match) string

// puzzleToPlay tries again after a conflict: a double click loses a race, and then finds
// the winner's puzzle.
func (f puzzleFeature) puzzleToPlay(ctx context.Context, r request, pick gamePicker) (match.Match, error) {
	const maxTries = 3
	if err := f.joinPuzzlers(ctx, r); err != nil {
		return match.Match{}, err
	}
	for range maxTries {
		m, err := f.advanceRun(ctx, r, pick)
		if !errors.Is(err, store.ErrConflict) && !errors.Is(err, match.ErrStaleBoard) {
			return m, err
		}
	}
	return match.Match{}, store.ErrConflict
}

func (f puzzleFeature) advanceRun(ctx context.Context, r request, pick gamePicker) (match.Match, error) {
	run, last, err := f.lastPuzzle(ctx, r)
	switch {
	case err != nil:
		return last, err
	case !run.Open:
		return f.startRun(ctx, r, pick(last))
	case last.Status != match.Live:
		return f.nextPuzzle(ctx, r, last)
	case last.Damaged(): // any action closes it, and the next try then starts a new run
		_, err := f.applyAndRedraw(ctx, last.ID, match.Action{Verb: match.Look})
		return last, cmp.Or(err, store.ErrConflict)
	default:
		return last, nil
	}
}

// lastPuzzle returns the user's latest run, and its latest puzzle if there is one.
func (f puzzleFeature) lastPuzzle(ctx context.Context, r request) (match.Run, match.Match, error) {
	run, err := f.Store.Run(ctx, r.User)
	if err != nil || run.Match == 0 {
		return run, match.Match{}, err
	}
	last, err := f.Referee.Load(ctx, run.Match)
	if errors.Is(err, store.ErrNotFound) && !run.Open { // it ended so long ago that it was deleted
		return run, match.Match{}, nil
	}
	return run, last, err
}

func (f puzzleFeature) startRun(ctx context.Context, r request, game string) (match.Match, error) {
	from, err := f.makePuzzle(ctx, max(0, f.kindIndex(game)), 1)
	if err != nil {
		return match.Match{}, err
	}
	m := match.Match{Locale: r.p.Tag, Mode: match.Puzzle, Round: 1, Mixed: game == ""}
	result, err := f.Referee.Open(ctx, m.Against(from, r.User))
	return result.Match, err
}

func (f puzzleFeature) nextPuzzle(ctx context.Context, r request, won match.Match) (match.Match, error) {
	turn := max(0, f.kindIndex(won.Kind))
	if won.Mixed {
		turn++
	}
	from, err := f.makePuzzle(ctx, turn, won.Round+1)
	if err != nil {
		return won, err
	}
	return f.applyAndRedraw(ctx, won.ID, match.Action{Verb: match.Next, By: r.User, From: from})
}

// makePuzzle makes a run's puzzle of this number. The games take turns, counting from 0.
func (f puzzleFeature) makePuzzle(ctx context.Context, turn, number int) (match.Position, error) {
	rng := rand.New(rand.NewPCG(uint64(f.Referee.NewID()), 0))
	return puzzle.ForRun(ctx, f.Kinds[turn%len(f.Kinds)], number, rng)
}

// kindIndex returns a game's place in the list of games, or -1.
func (f puzzleFeature) kindIndex(game string) int {
	return slices.IndexFunc(f.Kinds, func(k kind.Kind) bool { return k.Name() == game })
}
