package command

import (
	"context"
	"log/slog"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
)

// puzzleStats knows how far people have got with puzzles.
type puzzleStats struct {
	store interface {
		Join(ctx context.Context, guild, user snowflake.ID) error
		Solvers(ctx context.Context, guild snowflake.ID, day int) (int, error)
		Attempts(context.Context, snowflake.ID) ([]match.Attempt, error)
		Run(context.Context, snowflake.ID) (match.Run, error)
	}
	log *slog.Logger
}

// join counts the user among those who do puzzles in this server.
func (p puzzleStats) join(ctx context.Context, r request) error {
	if r.home() == 0 {
		return nil
	}
	return p.store.Join(ctx, r.home(), r.User)
}

func (p puzzleStats) daily(ctx context.Context, r request, day int) (view.Day, error) {
	attempts, err := p.store.Attempts(ctx, r.User)
	d := view.Day{Number: day, Today: puzzle.Day(r.Received), InServer: r.home() != 0}
	if d.Streak = match.Streak(attempts, d.Today); err == nil && d.InServer {
		d.Solvers, err = p.store.Solvers(ctx, r.home(), day)
	}
	return d, err
}

// under adds to a finished puzzle's board what it meant for its player. The
// board is worth showing either way.
func (p puzzleStats) under(ctx context.Context, r request, m match.Match, board discord.Reply) discord.Reply {
	var news string
	var err error
	switch {
	case m.Status != match.Decided:
	case m.Counts(match.ForStreak):
		var day view.Day
		day, err = p.daily(ctx, r, m.Day)
		news = view.DailyResult(r.p, day)
	case m.Counts(match.ForRun):
		var run match.Run
		run, err = p.store.Run(ctx, r.User)
		news = view.RunResult(r.p, m, run.Best)
	}
	if err != nil {
		p.log.Warn("a result goes out without its player's progress", "interaction", r.ID, "error", err)
		return board
	}
	board.Text = markup.Join("\n\n", board.Text, news)
	return board
}
