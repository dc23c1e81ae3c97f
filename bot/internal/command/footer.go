package command

import (
	"cmp"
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
	case m.Late():
		return r.p.T("daily.late"), nil
	case m.Counts(match.ForStreak):
		day, err := s.dailyStats(ctx, r, m.Day)
		return view.DailyResult(r.p, day), err
	case m.Counts(match.ForRun):
		run, runErr := s.Store.Run(ctx, r.User)
		why, err := s.whyRefused(ctx, r, m)
		return discord.Join("\n\n", why, view.LadderResult(r.p, m, run.Best)), cmp.Or(runErr, err)
	case m.Counts(match.ForExercise):
		return s.exerciseStats(ctx, r, m)
	default:
		return "", nil
	}
}

// joinPuzzlers counts the user among those who do puzzles in this server.
func (s *services) joinPuzzlers(ctx context.Context, r request) error {
	if r.dataGuild() == 0 {
		return nil
	}
	return s.Store.JoinPuzzlers(ctx, r.dataGuild(), r.User)
}

// dailyStats returns the user's streak, and how many here have solved a day's puzzle.
func (s *services) dailyStats(ctx context.Context, r request, day int) (view.DailyStats, error) {
	zone, zoneErr := s.zoneOf(ctx, r)
	attempts, err := s.Store.Attempts(ctx, r.User)
	if err := cmp.Or(zoneErr, err); err != nil {
		return view.DailyStats{}, err
	}
	stats := view.DailyStats{Number: day, Today: zone.Day(r.Received), InServer: r.dataGuild() != 0}
	stats.Next = zone.At(stats.Today+1, 0)
	stats.Streak = match.StreakOf(attempts).On(stats.Today)
	if stats.InServer {
		stats.Solvers, err = s.Store.Solvers(ctx, r.dataGuild(), day)
	}
	return stats, err
}

func (s *services) exerciseStats(ctx context.Context, r request, m match.Match) (string, error) {
	own, err := s.Store.ExerciseResult(ctx, m.Exercise, r.User)
	if err != nil {
		return "", err
	}
	tally, err := s.Store.ExerciseTally(ctx, m.Exercise)
	counted := own.Result == m.PuzzleResult()
	return view.ExerciseResult(r.p, counted, tally), err
}
