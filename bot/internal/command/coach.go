package command

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// chartBytes is about what drawing a review's chart takes.
const chartBytes = 4 << 20

var errNoReview = locale.Refuse("refuse.no_review")

// coaching gives hints and reviews.
type coaching struct {
	table  matchActions
	kinds  kind.Set
	queue  *queue.Queue
	latest func(ctx context.Context, user snowflake.ID, limit int) ([]match.ID, error)
}

// hint solves before it marks the game as assisted, in case it cannot.
func (h coaching) hint(ctx context.Context, r request) (reply discord.Reply, err error) {
	m, err := h.table.referee.Load(ctx, r.button.Match)
	if err != nil {
		return reply, err
	}
	if m.Damaged() {
		return h.table.press(match.Hint)(ctx, r) // which closes it
	}
	if _, err := m.Apply(r.action(match.Hint), r.Received); err != nil {
		return h.table.update(ctx, r, referee.Result{Match: m}, err)
	}
	k, _ := h.kinds.Named(m.Kind) // it has been replayed
	reply.Message, err = queue.Solve(ctx, h.queue.Game(r.User), m.State(), 0, func(sol games.Solution) (discord.Message, error) {
		return view.Hint(r.p, k, m, sol)
	})
	if err == nil {
		_, err = h.table.command(ctx, m.ID, r.action(match.Hint))
	}
	return reply, err
}

// finished returns the game that a button names, if it is over, and in sight or
// the presser's own.
func (h coaching) finished(ctx context.Context, r request) (match.Match, error) {
	m, err := h.table.referee.Load(ctx, r.button.Match)
	current := m
	if err == nil && m.Continued() { // it would give the second game away, even to a spectator
		current, err = h.table.referee.Load(ctx, m.Next)
	}
	switch _, seated := m.SeatOf(r.User); {
	case err != nil:
		return m, err
	case !seated && !m.Visible(r.User, r.Channel) || m.Damaged():
		return m, match.ErrGone
	case !current.Over() || !m.Begun():
		return m, errNoReview
	default:
		return m, nil
	}
}

func (h coaching) grade(ctx context.Context, r request, m match.Match) ([]games.Ply, error) {
	start := m.StateAt(m.Given)
	return queue.Solve(ctx, h.queue.Question(r.User), start, 0, func(sol games.Solution) ([]games.Ply, error) {
		return games.Review(start, sol, m.Moves[m.Given:])
	})
}

// review answers with a message for the game, or for each game of a pair.
func (h coaching) review(ctx context.Context, r request) (discord.Reply, error) {
	m, err := h.finished(ctx, r)
	played := []match.Match{{}, m}
	if err == nil && m.Previous != 0 {
		played[0], err = h.table.referee.Load(ctx, m.Previous)
	}
	if err != nil {
		return discord.Reply{}, err
	}
	played = slices.DeleteFunc(played, func(m match.Match) bool { return len(m.Moves) == m.Given || m.Damaged() })
	if len(played) == 0 {
		return discord.Reply{}, errNoReview
	}
	k, _ := h.kinds.Named(m.Kind) // it has been replayed
	replies := make([]discord.Reply, len(played))
	for i, game := range played {
		replies[i].Message, err = queue.Solve(ctx, h.queue.Question(r.User), game.StateAt(game.Given), chartBytes, func(sol games.Solution) (discord.Message, error) {
			return view.Review(r.pen(), k, game, sol, r.User)
		})
		if err != nil {
			return discord.Reply{}, err
		}
	}
	replies[0].Then = replies[1:]
	return replies[0], nil
}

func (h coaching) retry(ctx context.Context, r request) (discord.Reply, error) {
	m, err := h.finished(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	if int(r.button.Arg) >= len(m.Moves) {
		return discord.Reply{}, errUnknown
	}
	return h.table.practise(ctx, r, match.Position{Kind: m.Kind, Setup: m.Setup, Moves: m.Moves[:r.button.Arg]})
}

func (h coaching) history(ctx context.Context, r request) (discord.Reply, error) {
	const shown = 10
	ids, err := h.latest(ctx, r.User, shown)
	played := make([]match.Match, len(ids))
	for i := 0; i < len(ids) && err == nil; i++ {
		played[i], err = h.table.referee.Load(ctx, ids[i])
	}
	return discord.Reply{Message: view.History(r.p, h.kinds, r.User, played)}, err
}
