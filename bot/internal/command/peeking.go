package command

import (
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/view"
)

// This file keeps the solver from those who are being tested. Whatever shows the value of
// a position, or lets the bot play it, asks refusePeek first.

// refusePeek refuses any of these positions, all of one game, that is from the user's own
// open attempt at a puzzle, or from a competition that is being played in this server.
func (s *services) refusePeek(ctx context.Context, r request, positions ...match.Position) error {
	if len(positions) == 0 {
		return nil
	}
	return s.refusePeekAt(ctx, r, func(start match.Position) bool { return s.givesAway(start, positions) })
}

// refusePeekByPlaying is refusePeek for the positions of the user's own game. The start that
// a game has by default leads to many puzzles, and counts only for one that begins there.
func (s *services) refusePeekByPlaying(ctx context.Context, r request, positions ...match.Position) error {
	first := positions[0]
	if !s.isDefaultStart(r, first) {
		return s.refusePeek(ctx, r, positions...)
	}
	return s.refusePeekAt(ctx, r, func(start match.Position) bool {
		beginsThere := start.Kind == first.Kind && start.Setup == first.Setup && len(start.Moves) == 0
		return beginsThere || s.givesAway(start, positions[1:])
	})
}

func (s *services) isDefaultStart(r request, position match.Position) bool {
	k, err := s.Kinds.Named(position.Kind)
	if err != nil {
		return false
	}
	byDefault, _ := k.Plan(r.p, discord.Options{}) // the defaults are never refused
	return position.Setup == byDefault.Text && len(position.Moves) == 0
}

// refusePeekAt refuses if a guarded game begins at a position that passes the test.
func (s *services) refusePeekAt(ctx context.Context, r request, isGivenAway func(start match.Position) bool) error {
	live, err := s.Store.LiveBetweenPeople(ctx, r.dataGuild(), r.Channel)
	if err != nil {
		return err
	}
	for _, m := range live {
		if m.Rules().Binding && isGivenAway(m.StartingPosition()) {
			return locale.Refuse("peek.competition")
		}
	}

	attempts, err := s.Store.OpenAttempts(ctx, r.User, r.Received)
	if err != nil {
		return err
	}
	for _, m := range attempts {
		if !isGivenAway(m.StartingPosition()) {
			continue
		}
		if err := s.refuseDuringAttempt(ctx, r, m); err != nil {
			return err
		}
	}
	return nil
}

// refuseDuringAttempt says when the user may ask about an open attempt of theirs. An
// earlier day's puzzle may be asked about, but then no longer counts for their streak.
func (s *services) refuseDuringAttempt(ctx context.Context, r request, m match.Match) error {
	switch {
	case m.Counts(match.ForRun):
		return locale.Refuse("peek.run")
	case m.Counts(match.ForExercise):
		e, err := s.Store.Exercise(ctx, m.Exercise)
		if err != nil {
			return err
		}
		return locale.Refuse("peek.exercise", view.Moment(e.Closes))
	case m.Day >= puzzle.Day(r.Received):
		return locale.Refuse("peek.daily", view.Moment(puzzle.Date(m.Day+1)))
	}
	_, err := s.Referee.Apply(ctx, m.ID, match.Action{Verb: match.LookUp, At: r.Received})
	if errors.Is(err, match.ErrOver) {
		return nil
	}
	return err
}

// spoils reports whether any of these positions, all of one game, is from today's puzzle,
// or from an open exercise or a game between people where r was made. An answer about it
// is then for the asker alone. If that cannot be known, it may be.
func (s *services) spoils(ctx context.Context, r request, positions ...match.Position) bool {
	if len(positions) == 0 {
		return false
	}
	starts, err := s.sharedStarts(ctx, r)
	return err != nil || slices.ContainsFunc(starts, func(start match.Position) bool { return s.givesAway(start, positions) })
}

// sharedStarts returns the starting positions of the games that others here may be playing.
func (s *services) sharedStarts(ctx context.Context, r request) ([]match.Position, error) {
	daily, err := s.dailies.forDay(ctx, puzzle.Day(r.Received))
	if err != nil {
		return nil, err
	}
	starts := []match.Position{daily.PositionAt(len(daily.Moves))}

	live, err := s.Store.LiveBetweenPeople(ctx, r.dataGuild(), r.Channel)
	if err != nil {
		return nil, err
	}
	for _, m := range live {
		starts = append(starts, m.StartingPosition())
	}

	exercises, err := s.Store.OpenExercises(ctx, r.dataGuild(), r.Received)
	for _, e := range exercises {
		starts = append(starts, e.Position)
	}
	return starts, err
}

// givesAway reports whether an answer about any of these positions helps in a game from start.
func (s *services) givesAway(start match.Position, positions []match.Position) bool {
	k, err := s.Kinds.Named(start.Kind)
	if err != nil || len(positions) == 0 || positions[0].Kind != start.Kind {
		return false
	}
	return slices.ContainsFunc(positions, kind.GivesAway(k, start))
}
