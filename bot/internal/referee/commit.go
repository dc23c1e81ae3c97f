package referee

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// commit stores a change with what follows from it. It solves before the transaction
// opens, so that the player's move and the bot's reply are stored together or not at all.
func (r *Referee) commit(ctx context.Context, change match.Change) (match.Change, error) {
	var err error
	if change.Last().BotToMove() {
		change, err = r.withBotsReply(ctx, change)
	} else if change.Last().Rates() {
		change, err = r.withRatings(ctx, change)
	}
	if err != nil {
		return nil, err
	}

	defer r.Clocks.noteWrite(r.Clock.Now())
	if !change.Last().NeedsTable() {
		return r.Store.Commit(ctx, change)
	}
	return r.Store.Admit(ctx, change.Last(), func(occupancy match.Occupancy) (match.Change, error) {
		for i, other := range occupancy.Live {
			occupancy.Live[i] = r.Replayed(other)
		}
		return change.Admit(occupancy, r.Clock.Now())
	})
}

func (r *Referee) withBotsReply(ctx context.Context, change match.Change) (match.Change, error) {
	m := change.Last()
	requester := r.Queue.ForGame(m.Players[m.Host])
	move, err := jobs.Solve(ctx, requester, m.State(), 0, func(sol games.Solution) (games.Move, error) {
		return r.chooseMove(m, sol)
	})
	if err != nil {
		return nil, err
	}
	reply, err := m.Apply(match.Action{Verb: match.Move, By: match.Bot, Version: m.Version, Move: move}, r.Clock.Now())
	return change.ReplaceLast(reply...), err
}

// chooseMove picks the bot's move. In a lesson it prefers the obvious one among its best,
// so that it takes the bait that the lesson speaks of.
func (r *Referee) chooseMove(m match.Match, sol games.Solution) (games.Move, error) {
	k, _ := r.Kinds.Named(m.Kind) // it has been replayed
	if m.Rules().Coached {
		best, _, err := games.Best(m.State(), sol)
		if err != nil {
			return 0, err
		}
		for _, move := range k.Obvious(m.State()) {
			if slices.Contains(best, move) {
				return move, nil
			}
		}
	}
	return m.Level.Choose(m.State(), sol, match.Dice(m.Seed, len(m.Moves)))
}

// withRatings needs no lock: each player is in one rated match at a time, and a second
// writer of this one will lose the swap.
func (r *Referee) withRatings(ctx context.Context, change match.Change) (match.Change, error) {
	m := change.Last()
	before := [2]match.Rating{match.NewRating(), match.NewRating()}
	for seat, user := range m.Players {
		ratings, err := r.Store.Ratings(ctx, user)
		if err != nil {
			return nil, err
		}
		for _, rating := range ratings {
			if rating.Guild == m.Guild && rating.Kind == m.Kind {
				before[seat] = rating.Rating
			}
		}
	}
	return change.ReplaceLast(m.Rate(before)), nil
}
