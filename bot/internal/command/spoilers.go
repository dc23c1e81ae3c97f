package command

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
)

// spoils reports whether any of these positions, all of one game, is from today's puzzle
// or from a game that people are playing where r was made. If that cannot be known, it may be.
func (s *services) spoils(ctx context.Context, r request, positions ...match.Position) bool {
	if len(positions) == 0 {
		return false
	}
	k, err := s.Kinds.Named(positions[0].Kind)
	if err != nil {
		return true
	}
	guarded, err := s.guardedStarts(ctx, r)
	if err != nil {
		return true
	}
	for _, start := range guarded {
		within := func(asked match.Position) bool { return kind.Within(k, asked, start) }
		if start.Kind == k.Name() && slices.ContainsFunc(positions, within) {
			return true
		}
	}
	return false
}

// guardedStarts returns the starting positions of the games that an answer must not give away.
func (s *services) guardedStarts(ctx context.Context, r request) ([]match.Position, error) {
	daily, err := s.dailies.forDay(ctx, puzzle.Day(r.Received))
	if err != nil {
		return nil, err
	}
	live, err := s.Store.LiveBetweenPeople(ctx, r.dataGuild(), r.Channel)
	if err != nil {
		return nil, err
	}
	starts := []match.Position{{Kind: daily.Kind, Setup: daily.Setup, Moves: daily.Moves}}
	for _, m := range live {
		given := m.Moves[:min(m.Given, len(m.Moves))] // a damaged match may have fewer
		starts = append(starts, match.Position{Kind: m.Kind, Setup: m.Setup, Moves: given})
	}
	return starts, nil
}
