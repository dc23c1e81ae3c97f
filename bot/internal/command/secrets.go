package command

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// spoilerGuard knows which answers would spoil somebody's game.
type spoilerGuard struct {
	kinds     kind.Set
	contested func(ctx context.Context, guild, channel snowflake.ID) ([]match.Match, error)
}

// spoils reports whether an answer is about today's puzzle, or a game that people
// are playing where it was asked. If that cannot be known, it may be.
func (s spoilerGuard) spoils(ctx context.Context, r request, about []match.Position) bool {
	k, err := s.kinds.Named(about[0].Kind)
	if err != nil {
		return true
	}
	live, err := s.contested(ctx, r.home(), r.Channel)
	daily, unknown := puzzle.ForDay(ctx, s.kinds, puzzle.Day(r.Received))
	daily.Given = len(daily.Moves)
	return err != nil || unknown != nil || slices.ContainsFunc(append(live, daily), func(m match.Match) bool {
		game := match.Position{Setup: m.Setup, Moves: m.Moves[:min(m.Given, len(m.Moves))]}
		return m.Kind == k.Name() && slices.ContainsFunc(about, func(asked match.Position) bool { return kind.Within(k, asked, game) })
	})
}
