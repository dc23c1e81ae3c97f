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

func (m Match) share(a Action) (Change, error) {
	switch {
	case !m.Counts(ForStreak) || m.Status != Decided || m.Late():
		return nil, ErrGone
	case m.Lives == 0: // only slips say which presses were wrong
		return nil, ErrRetired
	case m.Shared && a.Verb == Share:
		return nil, ErrShared
	}
	m.Shared = a.Verb == Share
	return Change{m}, nil
}

// Late reports whether a daily puzzle has been played on past the time until which it counts.
func (m Match) Late() bool { return m.LateAt(m.Updated) }

// LateAt reports whether a move at this time would make m [Match.Late].
func (m Match) LateAt(t time.Time) bool { return !m.CountsUntil.IsZero() && t.After(m.CountsUntil) }

// A Streak is somebody's latest series of solved days. It survives one missed day in any seven.
type Streak struct {
	Length, Best int
	Solved       int // its last day
	AliveUntil   int // the last day on which it is not yet broken
}

// StreakOf returns the streak of some attempts, of which the latest is first.
func StreakOf(attempts []Attempt) (s Streak) {
	const week = 7
	spareFrom := 0 // the first day that may be missed
	for _, a := range slices.Backward(attempts) {
		switch {
		case a.Result == Missed && a.Day == s.AliveUntil:
			s.AliveUntil--
		case a.Result != Solved:
			continue
		case a.Day > s.AliveUntil:
			s.Length, spareFrom = 0, 0
		case a.Day > s.Solved+1:
			spareFrom = s.Solved + 1 + week
		}
		if a.Result == Solved {
			s.Length++
			s.Best = max(s.Best, s.Length)
			s.Solved, s.AliveUntil = a.Day, a.Day+1
			if a.Day+1 >= spareFrom {
				s.AliveUntil++
			}
		}
	}
	return s
}

// On returns the streak's length on a day: 0 once it is broken.
func (s Streak) On(day int) int {
	if day > s.AliveUntil {
		return 0
	}
	return s.Length
}
