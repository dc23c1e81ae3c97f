package command

import (
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// exploring serves the analysis board.
type exploring struct {
	coach     coaching
	positions positions
}

// find returns the game or the answer that a button names, at the position that
// it names.
func (h exploring) find(ctx context.Context, r request) (k kind.Kind, from match.Position, a view.Analysis, err error) {
	a.Source = r.button.Match
	m, err := h.coach.finished(ctx, r)
	if a.Played = err == nil; a.Played {
		from = match.Position{Kind: m.Kind, Setup: m.Setup, Moves: m.Moves[:m.Given], Line: m.Moves[m.Given:]}
	} else if errors.Is(err, store.ErrNotFound) {
		from, err = h.positions.UsePosition(ctx, a.Source, r.Received)
	}
	if err == nil {
		k, err = h.coach.kinds.Named(from.Kind)
	}
	if err == nil {
		a.Start, err = k.Start(from.Setup)
	}
	if err != nil {
		return k, from, a, err
	}
	a.Given, a.Line = len(from.Moves), slices.Concat(from.Moves, from.Line)
	ok := true
	if a.Moves = a.Line[:min(max(int(r.button.Arg), a.Given), len(a.Line))]; r.button.Action != button.Explore {
		a.Moves, ok = r.button.Moves(a.Start)
	}
	if !ok || len(a.Moves) < a.Given || !slices.Equal(a.Moves[:a.Given], from.Moves) {
		err = errUnknown
	}
	return k, from, a, err
}

// show solves from the furthest that Back can go, so that one table serves every step.
func (h exploring) show(ctx context.Context, r request) (reply discord.Reply, err error) {
	k, from, a, err := h.find(ctx, r)
	if err != nil {
		return reply, err
	}
	root, err := games.Replay(a.Start, from.Moves)
	if err != nil {
		return reply, err
	}
	reply.Message, err = queue.Solve(ctx, h.coach.queue.Question(r.User), root, 0, func(sol games.Solution) (discord.Message, error) {
		return view.Explore(r.pen(), k, a, sol)
	})
	if err == nil && r.button.Action == button.Step && r.MessagePrivate {
		reply.Place = discord.InPlace
	}
	return reply, err
}

func (h exploring) playFrom(ctx context.Context, r request) (discord.Reply, error) {
	_, from, a, err := h.find(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	from.Moves = a.Moves
	return h.coach.table.practise(ctx, r, from)
}
