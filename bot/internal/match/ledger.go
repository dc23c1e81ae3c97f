package match

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// A Ledger is what a change to a match means for its players.
type Ledger struct {
	Records   []Record // to add to theirs
	Standings []Standing
	Attempts  []Attempt
	// Binds and Frees say that a binding game begins or ends.
	Binds, Frees bool
	// Welcome says that the guest agreed to play, and so did not mind being pinged.
	Welcome bool
}

// A Record counts one player's results at one game against one kind of opponent.
type Record struct {
	User, Guild  snowflake.ID
	Kind         string
	Level        games.Level // empty against people
	Assisted     bool
	Wins, Losses int
}

// A Standing is a rating, and whose it is.
type Standing struct {
	User, Guild snowflake.ID
	Kind        string
	Rating
}

// An Attempt is somebody's first try at a daily puzzle.
type Attempt struct {
	User    snowflake.ID
	Day     int
	Match   ID
	Outcome Outcome
}

// An Outcome is how an attempt went.
type Outcome string

// The outcomes.
const (
	Unfinished Outcome = "open"
	Solved     Outcome = "solved"
	Missed     Outcome = "missed"
)

// Ledger returns what follows from m's change.
func (m Match) Ledger() Ledger {
	was := m.Was()
	if was.Status == m.Status {
		return Ledger{}
	}
	l := Ledger{
		Standings: m.standings, Welcome: m.Status == Live && !m.AgainstBot(),
		Binds: m.Rules().Binding && m.Status == Live, Frees: m.Rules().Binding && was.Status == Live,
	}
	if m.Counts(ForStreak) && m.Status != Closed {
		l.Attempts = []Attempt{{m.Players[m.Host], m.Day, m.ID, m.Outcome()}}
	}
	for seat, user := range m.Players {
		if m.Counts(ForRecord) && m.Status == Decided && user != Bot {
			lost := seat ^ int(m.Winner)
			l.Records = append(l.Records, Record{user, m.Guild, m.Kind, m.Level, m.Assisted, 1 - lost, lost})
		}
	}
	return l
}

// Outcome returns how a puzzle has gone for its host.
func (m Match) Outcome() Outcome {
	switch {
	case m.Status != Decided:
		return Unfinished
	case m.Winner == m.Host:
		return Solved
	default:
		return Missed
	}
}

// Streak returns for how many days in a row attempts were solved, up to the
// given day or, while that one can still be solved, the day before.
func Streak(attempts []Attempt, day int) int {
	attempts = slices.DeleteFunc(slices.Clone(attempts), func(a Attempt) bool {
		return a.Day > day || a.Day == day && a.Outcome == Unfinished
	})
	if len(attempts) > 0 && attempts[0].Day < day {
		day--
	}
	for streak, a := range attempts {
		if a.Day != day-streak || a.Outcome != Solved {
			return streak
		}
	}
	return len(attempts)
}
