package command

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/view"
)

// joinPuzzlers counts the user among those who do puzzles in this server.
func (s *services) joinPuzzlers(ctx context.Context, r request) error {
	if r.dataGuild() == 0 {
		return nil
	}
	return s.Store.JoinPuzzlers(ctx, r.dataGuild(), r.User)
}

// dailyStats returns the user's streak, and how many here have solved a day's puzzle.
func (s *services) dailyStats(ctx context.Context, r request, day int) (view.DailyStats, error) {
	stats := view.DailyStats{Number: day, Today: puzzle.Day(r.Received), InServer: r.dataGuild() != 0}
	attempts, err := s.Store.Attempts(ctx, r.User)
	if err != nil {
		return stats, err
	}
	stats.Streak = match.Streak(attempts, stats.Today)
	if stats.InServer {
		stats.Solvers, err = s.Store.Solvers(ctx, r.dataGuild(), day)
	}
	return stats, err
}

// withPuzzleStats adds to a finished puzzle's board what it meant for its player. The
// board is worth showing either way.
func (s *services) withPuzzleStats(ctx context.Context, r request, m match.Match, board discord.Reply) discord.Reply {
	if m.Status != match.Decided {
		return board
	}
	stats, err := s.puzzleStats(ctx, r, m)
	if err != nil {
		s.Log.Warn("a result goes out without its player's progress", "interaction", r.ID, "error", err)
		return board
	}
	board.Text = markup.Join("\n\n", board.Text, stats)
	return board
}

// puzzleStats is empty for a game that is no puzzle.
func (s *services) puzzleStats(ctx context.Context, r request, m match.Match) (string, error) {
	switch {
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

func (s *services) exerciseStats(ctx context.Context, r request, m match.Match) (string, error) {
	own, err := s.Store.ExerciseResult(ctx, m.Exercise, r.User)
	if err != nil {
		return "", err
	}
	standings, err := s.Store.ExerciseStandings(ctx, m.Exercise)
	counted := own.Result == m.PuzzleResult()
	return view.ExerciseResult(r.p, counted, standings.Tally), err
}
