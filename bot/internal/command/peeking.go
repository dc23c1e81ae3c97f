package command

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
)

// This file keeps the solver from those who are being tested. Whatever shows the value of
// a position, or lets the bot play it, asks refusePeek first.

// refusePeek refuses any of these positions, all of one game, that gives away the user's own
// open attempt at a puzzle, or a competition that is being played in this server. An attempt
// from an earlier day is no reason to refuse, but is ended: see [services.endLookedUp].
func (s *services) refusePeek(ctx context.Context, r request, positions ...match.Position) error {
	if len(positions) == 0 {
		return nil
	}
	return s.guard(ctx, r, func(start match.Position) bool { return s.givesAway(start, positions) })
}

// refusePeekInGame is refusePeek for positions that the user plays or reviews, all on one set-up.
func (s *services) refusePeekInGame(ctx context.Context, r request, positions ...match.Position) error {
	if len(positions) > 0 && s.hasDefaultSetup(r, positions[0]) {
		return s.refusePeekInDefaultGame(ctx, r, positions...)
	}
	return s.refusePeek(ctx, r, positions...)
}

// refusePeekInDefaultGame allows more. The default game leads to many puzzles and resembles
// more, so it counts only once it has come as far as one on its own set-up.
func (s *services) refusePeekInDefaultGame(ctx context.Context, r request, positions ...match.Position) error {
	return s.guard(ctx, r, func(start match.Position) bool {
		isInnocent := func(p match.Position) bool { return p.Setup != start.Setup || len(p.Moves) < len(start.Moves) }
		return s.givesAway(start, slices.DeleteFunc(slices.Clone(positions), isInnocent))
	})
}

func (s *services) hasDefaultSetup(r request, position match.Position) bool {
	k, err := s.Kinds.Named(position.Kind)
	if err != nil {
		return false
	}
	byDefault, _ := k.Plan(r.p, discord.Options{}) // the defaults are never refused
	return position.Setup == byDefault.Text
}

// guard refuses if the start of a competition here, or of an open attempt, passes a test.
func (s *services) guard(ctx context.Context, r request, isGivenAway func(start match.Position) bool) error {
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
	attempts = slices.DeleteFunc(attempts, func(m match.Match) bool { return !isGivenAway(m.StartingPosition()) })
	for _, m := range attempts {
		if err := s.refuseDuringAttempt(ctx, r, m); err != nil {
			return err
		}
	}
	return s.endLookedUp(ctx, r, attempts)
}

// refuseDuringAttempt says when the user may ask about an open attempt, unless they may now.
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
	case r.Received.Before(m.CountsUntil.Add(-match.DailyGrace)):
		return locale.Refuse("peek.daily", view.Moment(m.CountsUntil.Add(-match.DailyGrace)))
	default:
		return nil
	}
}

// endLookedUp ends the open attempts at earlier days' puzzles that the user is about to see
// answered. They could otherwise be finished for a streak.
func (s *services) endLookedUp(ctx context.Context, r request, attempts []match.Match) error {
	for _, m := range attempts {
		_, err := s.Referee.Apply(ctx, m.ID, match.Action{Verb: match.LookUp, At: r.Received})
		if err != nil && !errors.Is(err, match.ErrOver) {
			return err
		}
	}
	return nil
}

// spoils reports whether any of these positions, all of one game, is from today's puzzle,
// or from an open exercise or a game between people where r was made. An answer about it
// is then for the asker alone.
func (s *services) spoils(ctx context.Context, r request, positions ...match.Position) bool {
	return s.spoilsOthers(ctx, r, onlookers{guild: r.dataGuild(), channel: r.Channel}, positions)
}

// solutionSpoils is spoils for an exercise's solution, which shows where the exercise was
// set, wherever it is closed from. Its setter's other exercises do not count, since a
// teacher may set two classes the same homework.
func (s *services) solutionSpoils(ctx context.Context, r request, e puzzle.Exercise) bool {
	who := onlookers{guild: e.Guild, channel: e.Channel, exceptSetter: e.Setter}
	return s.spoilsOthers(ctx, r, who, []match.Position{e.Position})
}

// Onlookers are those who would see a public answer.
type onlookers struct {
	guild, channel snowflake.ID
	exceptSetter   snowflake.ID // whose exercises do not count, if anybody's
}

// spoilsOthers says yes if it cannot tell.
func (s *services) spoilsOthers(ctx context.Context, r request, who onlookers, positions []match.Position) bool {
	if len(positions) == 0 {
		return false
	}
	starts, err := s.sharedStarts(ctx, r, who)
	return err != nil || slices.ContainsFunc(starts, func(start match.Position) bool { return s.givesAway(start, positions) })
}

// sharedStarts returns the starting positions of the games that onlookers may be playing.
func (s *services) sharedStarts(ctx context.Context, r request, who onlookers) ([]match.Position, error) {
	zone, err := s.zoneOf(ctx, r)
	if err != nil {
		return nil, err
	}
	var starts []match.Position
	for day := zone.Day(r.Received); r.Received.Before(zone.CountsUntil(day)); day-- {
		daily, err := s.dailyPuzzle(ctx, day)
		if err != nil {
			return nil, err
		}
		starts = append(starts, daily.Position)
	}

	live, liveErr := s.Store.LiveBetweenPeople(ctx, who.guild, who.channel)
	slow, slowErr := s.Store.SlowIn(ctx, who.channel) // a whole server may have thousands
	if err := cmp.Or(liveErr, slowErr); err != nil {
		return nil, err
	}
	for _, m := range append(live, slow...) {
		starts = append(starts, m.StartingPosition())
	}

	exercises, err := s.Store.OpenExercises(ctx, who.guild, r.Received)
	for _, e := range exercises {
		if e.Setter != who.exceptSetter {
			starts = append(starts, e.Position)
		}
	}
	return starts, err
}

// givesAway reports whether an answer about any of these positions helps in a game from start.
func (s *services) givesAway(start match.Position, positions []match.Position) bool {
	k, err := s.Kinds.Named(start.Kind)
	if err != nil || len(positions) == 0 || positions[0].Kind != start.Kind {
		return false
	}
	return slices.ContainsFunc(positions, k.GivesAway(start))
}
