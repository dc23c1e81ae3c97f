package match

import (
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Occupancy is what a new game has to fit in with.
type Occupancy struct {
	// Live holds the games of its channel and, between people, of its players.
	Live []Match
	// Met is how many rated matches its players have begun with each other today.
	Met int
	// Entered is nil unless a tournament is running in the channel, and is then its players.
	Entered []snowflake.ID
}

// NeedsTable reports whether m is a public contest that its change begins.
func (m Match) NeedsTable() bool {
	return m.Begun() && !m.Was().Begun() && m.Previous == 0 && !m.Private
}

// Admit finds a table for the game that c begins. It adds the closing of whatever
// gives way, and makes a game against the bot private if it can have no table.
func (c Change) Admit(company Occupancy, now time.Time) (Change, error) {
	m := c.Last()
	if err := m.checkOccupancy(company); err != nil {
		return nil, err
	}
	var cleared Change
	var taken [Tables + 1]bool
	var seated bool // with somebody else, in this channel
	for _, other := range company.Live {
		here := other.Channel == m.Channel && !other.Private
		shared := !other.AgainstBot() && m.meets(other)
		switch other = other.changing(); {
		case other.ID == m.ID: // it was begun just now, and the swap will say so
		case other.Damaged():
			cleared = append(cleared, other.ended(Closed, Damaged, now))
		case here && other.givesWayTo(m, now):
			cleared = append(cleared, other.ended(Closed, Replaced, now))
		case shared && other.Rules().Binding && !m.AgainstBot():
			return nil, ErrPlayerBound
		case shared && m.Rules().Binding: // they could not move there until this ends
			return nil, ErrOnTheClock
		case here:
			taken[min(other.Table, Tables)], seated = true, seated || shared
		}
	}
	m.Started = now // the bot's first move may have taken long
	if m.Rules().TableKind == BotTable {
		m.Private = taken[0] || seated
	} else if m.Table = 1 + slices.Index(taken[1:], false); seated {
		return nil, ErrSeated
	} else if m.Table == 0 {
		return nil, ErrChannelBusy
	}
	return append(cleared, c.Then(m)...), nil
}

func (m Match) checkOccupancy(company Occupancy) error {
	entered := slices.Contains(company.Entered, m.Players[0]) && slices.Contains(company.Entered, m.Players[1])
	switch rules := m.Rules(); {
	case m.Capped(company.Met):
		return ErrRatedCap
	case rules.Directed && !entered, !rules.Directed && rules.TableKind == PeopleTable && company.Entered != nil:
		return ErrTournament
	default:
		return nil
	}
}

// Capped reports whether players who have met so often today may not play m.
func (m Match) Capped(met int) bool { return m.Counts(ForRating) && met >= MaxRatedPerDay }

func (m Match) seats(player snowflake.ID) bool { return slices.Contains(m.Players[:], player) }

// meets reports whether some person has a seat in both.
func (m Match) meets(other Match) bool {
	return slices.ContainsFunc(m.Players[:], func(player snowflake.ID) bool { return player != Bot && other.seats(player) })
}

func (m Match) givesWayTo(next Match, now time.Time) bool {
	if m.Board == 0 && !m.Rules().Directed && now.Sub(m.Started) >= UnseenLife {
		return true
	}
	return m.Rules().TableKind == BotTable && (m.meets(next) || next.AgainstBot() && now.Sub(m.Updated) >= GivesWayAfter)
}
