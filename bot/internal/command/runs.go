package command

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/store"
)

// runs serves /puzzle. The command and its buttons all lead to whatever the
// player's run needs next, so none of them can be out of date.
type runs struct {
	table    matchActions
	puzzlers []kind.Puzzler
	progress puzzleStats
}

func (h runs) command(ctx context.Context, r request) (discord.Reply, error) {
	game, _ := r.Options.Text("game")
	if game != "" && h.index(game) < 0 {
		return discord.Reply{}, badChoice("game")
	}
	m, err := h.advance(ctx, r, func(match.Match) string { return game })
	if err != nil {
		return discord.Reply{}, err
	}
	other := game != "" && (m.Mixed || m.Kind != game)
	return withNote(h.table.post(ctx, r, m), markup.When(other, r.p.T("run.resumed"))), nil
}

// press shows the next puzzle of a run in place of the last, and a new run in a
// new message, which leaves the old one's result and Review.
func (h runs) press(ctx context.Context, r request) (discord.Reply, error) {
	m, err := h.advance(ctx, r, func(last match.Match) string { return markup.When(!last.Mixed, last.Kind) })
	if err != nil {
		return discord.Reply{}, err
	}
	if r.button.Action == button.Next && r.MessagePrivate {
		return h.table.boards.Update(m, r.Interaction), nil
	}
	return h.table.post(ctx, r, m), nil
}

// advance returns the puzzle to play now. A new run is of the game that pick names,
// given the last puzzle played, or of all by turns.
func (h runs) advance(ctx context.Context, r request, pick func(last match.Match) string) (m match.Match, err error) {
	if err := h.progress.join(ctx, r); err != nil {
		return m, err
	}
	for range 3 { // a double click loses a race, and then finds the winner's puzzle
		run, err := h.progress.store.Run(ctx, r.User)
		if run.Match != 0 {
			m, err = h.table.referee.Load(ctx, run.Match)
		}
		if errors.Is(err, store.ErrNotFound) && !run.Open { // it ended so long ago that it was deleted
			err = nil
		}
		switch {
		case err != nil:
			return m, err
		case run.Open && m.Damaged() && m.Status == match.Live:
			_, err = h.table.command(ctx, m.ID, match.Action{})
			err = cmp.Or(err, store.ErrConflict)
		case run.Open && m.Status == match.Live:
			return m, nil
		case run.Open:
			m, err = h.next(ctx, r, m)
		default:
			m, err = h.first(ctx, r, pick(m))
		}
		if !errors.Is(err, store.ErrConflict) && !errors.Is(err, match.ErrStaleBoard) {
			return m, err
		}
	}
	return m, store.ErrConflict
}

func (h runs) first(ctx context.Context, r request, game string) (match.Match, error) {
	from, err := h.puzzle(ctx, max(0, h.index(game)), 1)
	if err != nil {
		return match.Match{}, err
	}
	m := match.Match{Locale: r.p.Tag, Mode: match.Puzzle, Round: 1, Mixed: game == ""}
	out, err := h.table.referee.Open(ctx, m.Against(from, r.User))
	return out.Match, err
}

func (h runs) next(ctx context.Context, r request, won match.Match) (match.Match, error) {
	game := max(0, h.index(won.Kind))
	if won.Mixed {
		game = (game + 1) % len(h.puzzlers)
	}
	from, err := h.puzzle(ctx, game, won.Round+1)
	if err != nil {
		return won, err
	}
	return h.table.command(ctx, won.ID, match.Action{Verb: match.Next, By: r.User, From: from})
}

func (h runs) puzzle(ctx context.Context, game, number int) (match.Position, error) {
	return puzzle.ForRun(ctx, h.puzzlers[game], number, rand.New(rand.NewPCG(uint64(h.table.referee.NewID()), 0)))
}

func (h runs) index(game string) int {
	return slices.IndexFunc(h.puzzlers, func(k kind.Puzzler) bool { return k.Name() == game })
}
