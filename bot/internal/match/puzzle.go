package match

import (
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// Against returns m as a game against perfect play, with a player to move from a position.
func (m Match) Against(from Position, player snowflake.ID) Match {
	m.Kind, m.Plan, m.Moves, m.Level = from.Kind, from.Setup, from.Moves, games.Perfect
	return m.Seat(games.Seat(len(from.Moves)%2), player, Bot)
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
	if !m.Counts(ForRun) || m.PuzzleResult() != Solved || m.Next != 0 || !m.seats(a.By) {
		return nil, ErrStaleBoard
	}
	next := m.successor(a.Deal.ID).Against(a.From, a.By)
	next.Seed, next.Round, next.Mixed, m.Next = a.Deal.Seed, m.Round+1, m.Mixed, next.ID
	c, err := next.Begin(a.Deal, now)
	return append(Change{m}, c...), err
}

func (m Match) share(a Action) (Change, error) {
	switch {
	case !m.Counts(ForStreak) || m.Status != Decided:
		return nil, ErrGone
	case m.Shared && a.Verb == Share:
		return nil, ErrShared
	}
	m.Shared = a.Verb == Share
	return Change{m}, nil
}

// Streak returns for how many days in a row attempts were solved, up to the
// given day or, while that one can still be solved, the day before.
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
