package command

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/view"
)

// withFooter adds to a board what its match alone does not tell: why a lesson refused a
// move, or what a result meant for its player. The board is worth showing either way.
func (s *services) withFooter(ctx context.Context, r request, m match.Match, board discord.Reply) discord.Reply {
	footer, err := s.footer(ctx, r, m)
	if err != nil {
		s.Log.Warn("a board goes out without its footer", "interaction", r.ID, "error", err)
		return board
	}
	board.Text = discord.FirstThatFits(discord.Join("\n\n", board.Text, footer), board.Text)
	return board
}

func (s *services) footer(ctx context.Context, r request, m match.Match) (string, error) {
	switch {
	case m.Rules().Coached:
		return s.whyRefused(ctx, r, m)
	case m.Status != match.Decided:
		return "", nil
	case m.Counts(match.ForStreak):
		day, err := s.dailyStats(ctx, r, m.Day)
		return view.DailyResult(r.p, day), err
	case m.Counts(match.ForRun):
		run, err := s.Store.Run(ctx, r.User)
		return view.RunResult(r.p, m, run.Best), err
	case m.Counts(match.ForExercise):
		return s.exerciseStats(ctx, r, m)
	default:
		return "", nil
	}
}
