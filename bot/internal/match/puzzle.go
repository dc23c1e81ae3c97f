package match

import (
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// Against returns m as a game against perfect play, with a player to move from a position.
func (m Match) Against(from Position, player snowflake.ID) Match {
	m.Kind = from.Kind
	m.Plan = from.Setup
	m.Moves = from.Moves
	m.Level = games.Perfect
	return m.Seat(from.ToMove(), player, Bot)
}

// PuzzleResult returns how a puzzle has gone for its host.
func (m Match) PuzzleResult() PuzzleResult {
	switch {
	case m.Status != Decided:
		return Unfinished
	case m.Winner == m.Host:
		return Solved
	default:
		return Missed
	}
}

func (m Match) next(a Action, now time.Time) (Change, error) {
	awaitsNext := m.Counts(ForRun) && m.PuzzleResult() == Solved && m.Next == 0
	if !awaitsNext || !m.Has(a.By) {
		return nil, ErrStaleBoard
	}
	next := m.withSameSettings(a.Deal.ID).Against(a.From, a.By)
	next.Seed = a.Deal.Seed
	next.Round = m.Round + 1
	next.Mixed = m.Mixed
	m.Next = next.ID
	c, err := next.Begin(a.Deal, now)
	return append(Change{m}, c...), err
}

func (m Match) share(a Action) (Change, error) {
	switch {
	case !m.Counts(ForStreak) || m.Status != Decided:
		return nil, ErrGone
	case m.Lives == 0: // only slips say which presses were wrong
		return nil, ErrRetired
	case m.Shared && a.Verb == Share:
		return nil, ErrShared
	}
	m.Shared = a.Verb == Share
	return Change{m}, nil
}

// Streak returns for how many days in a row attempts were solved, up to the given day
// or, while that one can still be solved, the day before. The latest attempt is first.
func Streak(attempts []Attempt, day int) int {
	attempts = slices.DeleteFunc(slices.Clone(attempts), func(a Attempt) bool {
		return a.Day > day || a.Day == day && a.Result == Unfinished
	})
	if len(attempts) > 0 && attempts[0].Day < day {
		day--
	}
	for streak, a := range attempts {
		if a.Day != day-streak || a.Result != Solved {
			return streak
		}
	}
	return len(attempts)
}
