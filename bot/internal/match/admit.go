package match

import (
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Occupancy is what a new game has to fit in with.
type Occupancy struct {
	// Live holds the games of its channel and, between people, of its players.
	Live  []Match
	Rated RatedToday
	// Entered is nil unless a tournament is running in the channel, and is then its players.
	Entered []snowflake.ID
}

// RatedToday is what two players have done today that limits their rated matches.
type RatedToday struct {
	Met    int  // how many they have begun with each other
	Erased bool // one of them has erased their data, and with it that count
}

// NeedsTable reports whether m is a public contest that its change begins.
func (m Match) NeedsTable() bool {
	begins := m.Begun() && !m.Was().Begun()
	return begins && m.Previous == 0 && !m.Private // the second game of a pair inherits its table
}

// Admit finds a table for the game that c begins. It adds the change to whatever
// gives way, and makes a game against the bot private if it can have no table.
func (c Change) Admit(occupancy Occupancy, now time.Time) (Change, error) {
	m := c.Last()
	if m.IsSlow() {
		m.Table = -1
		return c.ReplaceLast(m), m.CheckSlowLimit(occupancy.Live)
	}
	if err := m.checkOccupancy(occupancy); err != nil {
		return nil, err
	}

	var makingRoom Change
	var neighbours []Match // that stay at this channel's tables
	for _, other := range occupancy.Live {
		other = other.beginChange()
		here := other.Channel == m.Channel && !other.Private
		displaced, givesWay := other.givingWayTo(m, now)
		switch {
		case other.ID == m.ID:
			// Another press has just begun this very game. The write will fail as a conflict.
		case other.IsSlow():
		case other.Damaged():
			makingRoom = append(makingRoom, other.ended(Closed, Damaged, now))
		case here && givesWay:
			makingRoom = append(makingRoom, displaced)
		case m.needsPlayerOf(other) && other.Rules().Binding && !m.AgainstBot():
			return nil, ErrPlayerBound
		case m.needsPlayerOf(other) && m.Rules().Binding: // they could not move there until this ends
			return nil, ErrOnTheClock
		case here:
			neighbours = append(neighbours, other)
		}
	}

	m, err := m.atTableAmong(neighbours)
	if err != nil {
		return nil, err
	}
	m.Started = now // the bot's first move may have taken long
	return append(makingRoom, c.ReplaceLast(m)...), nil
}

// atTableAmong gives m a table that none of its channel's other games has.
func (m Match) atTableAmong(neighbours []Match) (Match, error) {
	taken := func(table int) bool {
		return slices.ContainsFunc(neighbours, func(other Match) bool { return other.Table == table })
	}
	seatedAlready := slices.ContainsFunc(neighbours, m.needsPlayerOf)
	if m.Rules().TableKind == BotTable {
		m.Private = taken(0) || seatedAlready
		return m, nil
	}
	if seatedAlready {
		return m, ErrSeated
	}
	for table := 1; table <= Tables; table++ {
		if !taken(table) {
			m.Table = table
			return m, nil
		}
	}
	return m, ErrChannelBusy
}

// FreeTables returns how many tables for people are left by a channel's live games.
func FreeTables(live []Match) int {
	free := Tables
	for _, m := range live {
		if m.Rules().TableKind == PeopleTable {
			free--
		}
	}
	return free
}

func (m Match) checkOccupancy(occupancy Occupancy) error {
	if err := m.CheckRatedLimit(occupancy.Rated); err != nil {
		return err
	}
	if m.Rules().Directed {
		bothEntered := slices.Contains(occupancy.Entered, m.Players[0]) && slices.Contains(occupancy.Entered, m.Players[1])
		if !bothEntered {
			return ErrTournament
		}
	} else if m.Rules().TableKind == PeopleTable && occupancy.Entered != nil {
		return ErrTournament
	}
	return nil
}

// CheckRatedLimit refuses a rated match that its players may not play today.
func (m Match) CheckRatedLimit(today RatedToday) error {
	switch {
	case !m.Counts(ForRating):
		return nil
	case today.Erased:
		return ErrRatedErased
	case today.Met >= MaxRatedPerDay:
		return ErrRatedCap
	default:
		return nil
	}
}

// sharesPlayerWith reports whether some person has a seat in both games.
func (m Match) sharesPlayerWith(other Match) bool {
	return slices.ContainsFunc(m.Players[:], func(player snowflake.ID) bool { return player != Bot && other.Has(player) })
}

// needsPlayerOf reports whether one of m's players is busy with a person in the other game.
func (m Match) needsPlayerOf(other Match) bool {
	return !other.AgainstBot() && m.sharesPlayerWith(other)
}

// givingWayTo returns m as it is once the next game has its table, if m is to give that up.
func (m Match) givingWayTo(next Match, now time.Time) (_ Match, givesWay bool) {
	neverSeen := m.Board == 0 && now.Sub(m.Started) >= UnseenLife
	if neverSeen && !m.Rules().Directed {
		return m.ended(Closed, Replaced, now), true
	}
	if m.Rules().TableKind != BotTable {
		return m, false
	}

	samePlayer := m.sharesPlayerWith(next)
	hostHasMoved := len(m.Moves) > int(m.Host)
	idle := now.Sub(m.Updated) >= GivesWayAfter
	switch {
	case samePlayer && next.AgainstBot() && hostHasMoved: // or a new game would wipe out any loss
		return m.decide(m.Host.Other(), Resigned, now).Last(), true
	case samePlayer && next.AgainstBot():
		return m.ended(Closed, Replaced, now), true
	case samePlayer, next.AgainstBot() && idle:
		m.Private = true
		m.Board = 0
		return m, true
	default:
		return m, false
	}
}
