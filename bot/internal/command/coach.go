package command

import (
	"context"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// pictureBytes is about what drawing the largest picture takes.
const pictureBytes = 20 << 20

func (r request) hint(ctx context.Context) (discord.Reply, error) {
	var hint discord.Reply
	return r.press(ctx, func(match.Match) discord.Reply { return hint }, func(m match.Match, now time.Time) (match.Change, error) {
		c, err := m.Hint(r.in.User, r.button.Version, now)
		if err != nil {
			return c, err
		}
		k, err := r.Kind(m.Kind)
		if err != nil {
			return c, err
		}
		hint.Message, err = referee.Solve(ctx, r.Queue, m.State(), func(sol games.Solution) (discord.Message, error) {
			return view.Hint(r.p, k, m.State(), sol)
		})
		return c, err
	})
}

// finished returns the game that a button names, if it is over and in sight.
func (r request) finished(ctx context.Context) (match.Match, error) {
	m, err := r.Load(ctx, r.button.Match)
	switch {
	case err != nil:
		return m, err
	case !r.maySee(m):
		return m, errGone
	case !m.Over() || !m.Begun():
		return m, errNoReview
	}
	// The first game of a rated match would give the second away, to a
	// spectator as much as to a player.
	if current, err := r.Current(ctx, m); err != nil || current.Over() {
		return m, err
	}
	return m, errNoReview
}

func (r request) grade(ctx context.Context, m match.Match) ([]games.Ply, error) {
	start := m.StateAt(m.Given)
	return referee.Solve(ctx, r.Queue, start, func(sol games.Solution) ([]games.Ply, error) {
		return games.Review(start, sol, m.Moves[m.Given:])
	})
}

// review answers with a message for the game, or for each game of a rated match.
func (r request) review(ctx context.Context) (discord.Reply, error) {
	m, err := r.finished(ctx)
	if err != nil {
		return discord.Reply{}, err
	}
	played := []match.Match{m}
	if m.Previous != 0 {
		first, err := r.Load(ctx, m.Previous)
		if err != nil {
			return discord.Reply{}, err
		}
		played = []match.Match{first, m}
	}
	var replies []discord.Reply
	for _, game := range played {
		if len(game.Moves) == game.Given {
			continue
		}
		message, err := r.reviewOne(ctx, game)
		if err != nil {
			return discord.Reply{}, err
		}
		replies = append(replies, discord.Reply{Message: message})
	}
	if replies == nil {
		return discord.Reply{}, errNoReview
	}
	replies[0].Then = replies[1:]
	return replies[0], nil
}

func (r request) reviewOne(ctx context.Context, m match.Match) (discord.Message, error) {
	k, err := r.Kind(m.Kind)
	if err != nil {
		return discord.Message{}, err
	}
	plies, err := r.grade(ctx, m)
	if err != nil {
		return discord.Message{}, err
	}
	return queue.Run(ctx, r.Queue, pictureBytes, func() (discord.Message, error) { return view.Review(r.p, k, m, plies, r.in.User) })
}

func (r request) retry(ctx context.Context) (discord.Reply, error) {
	m, err := r.finished(ctx)
	if err != nil {
		return discord.Reply{}, err
	}
	if int(r.button.Arg) >= len(m.Moves) {
		return discord.Reply{}, errUnknown
	}
	return r.practise(ctx, store.Position{Kind: m.Kind, Setup: m.Setup, Moves: m.Moves[:r.button.Arg]})
}
