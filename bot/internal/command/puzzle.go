package command

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// puzzleFeature is /puzzle, the ladder. The command and its buttons all lead to the player's
// open puzzle or else to a new one, so none of them can be out of date.
type puzzleFeature struct{ *services }

func (f puzzleFeature) commands(p *locale.Printer) []command {
	return []command{slash("puzzle", p.T("command.puzzle"), alwaysPrivate(f.beginsGame(f.open)), gameOption(p, f.Kinds))}
}

func (f puzzleFeature) buttons() buttons {
	return buttons{
		view.ButtonNext:     f.beginsGame(f.goOn),
		view.ButtonNextAnew: f.beginsGame(f.goOn),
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
	return withNote(f.postBoard(ctx, r, m), discord.When(game != "" && m.Kind != game, r.p.T("run.resumed"))), nil
}

// goOn shows the next puzzle in place of one that was solved. After a miss it starts a new
// message, which leaves the reason and the Review.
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

// A gamePicker names the game of a new puzzle, given the last one played. An empty name is all the games by turns.
type gamePicker func(last match.Match) string

// puzzleToPlay tries again after a conflict: a double click loses a race, and then finds
// the winner's puzzle.
func (f puzzleFeature) puzzleToPlay(ctx context.Context, r request, pick gamePicker) (match.Match, error) {
	const maxTries = 3
	if err := f.joinPuzzlers(ctx, r); err != nil {
		return match.Match{}, err
	}
	for range maxTries {
		m, err := f.resumeOrServe(ctx, r, pick)
		if !errors.Is(err, store.ErrConflict) {
			return m, err
		}
	}
	return match.Match{}, store.ErrConflict
}

func (f puzzleFeature) resumeOrServe(ctx context.Context, r request, pick gamePicker) (match.Match, error) {
	run, err := f.Store.Run(ctx, r.User)
	if err != nil {
		return match.Match{}, err
	}
	last, err := f.Referee.Load(ctx, run.Match)
	switch {
	case err != nil && !errors.Is(err, store.ErrNotFound): // there may be none, or it may have been deleted for its age
		return last, err
	case last.Status != match.Live:
		return f.serve(ctx, r, run, last, pick(last))
	case last.Damaged(): // any action closes it, and the next try then serves another
		_, err := f.applyAndRedraw(ctx, last.ID, match.Action{Verb: match.Look})
		return last, cmp.Or(err, store.ErrConflict)
	default:
		return last, nil
	}
}

// serve opens a puzzle that suits the user.
func (f puzzleFeature) serve(ctx context.Context, r request, run match.Run, last match.Match, game string) (match.Match, error) {
	turn := f.kindIndex(game)
	if game == "" {
		turn = (f.kindIndex(last.Kind) + 1) % len(f.Kinds)
	}
	k := f.Kinds[max(turn, 0)]
	ladders, err := f.Store.Ladders(ctx, r.User)
	if err != nil {
		return match.Match{}, err
	}
	ladder := match.Ladder{Rating: match.FirstLadderRating}
	if i := slices.IndexFunc(ladders, func(l match.Ladder) bool { return l.Kind == k.Name() }); i >= 0 {
		ladder = ladders[i]
	}

	p, err := puzzle.ForLadder(ctx, k, ladder.Suits(), int64(f.Referee.NewID()))
	if err != nil {
		return match.Match{}, err
	}
	m := p.Terms(match.Puzzle, r.User).OnLadder(ladder)
	m.Locale = r.p.Tag
	m.Round = run.Length + 1
	m.Mixed = game == ""
	m.Familiar = ladder.Puzzles > 0
	result, err := f.Referee.Open(ctx, m)
	return result.Match, err
}

// kindIndex returns a game's place in the list of games, or -1.
func (f puzzleFeature) kindIndex(game string) int {
	return slices.IndexFunc(f.Kinds, func(k kind.Kind) bool { return k.Name() == game })
}
