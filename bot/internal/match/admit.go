package match

import (
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Company is what a new game has to fit in with.
type Company struct {
	// Live holds the games of its channel and, between people, of its players.
	Live []Match
	// Met is how many rated matches its players have begun with each other today.
	Met int
}

// NeedsTable reports whether m is a public contest that its change begins.
func (m Match) NeedsTable() bool {
	return m.Begun() && !m.Was().Begun() && m.Previous == 0 && !m.Private
}

// Admit finds a place for the game that c begins. It adds the closing of
// whatever gives way, and makes a game against the bot private if its channel
// stays busy.
func (c Change) Admit(company Company, now time.Time) (Change, error) {
	m := c.Last()
	var cleared Change
	var busy bool
	for _, other := range company.Live {
		here := other.Channel == m.Channel && !other.Private
		shared := !m.AgainstBot() && !other.AgainstBot() && (other.seats(m.Players[0]) || other.seats(m.Players[1]))
		switch other = other.changing(); {
		case other.ID == m.ID: // it was accepted just now, and the swap will say so
		case other.Damaged():
			cleared = append(cleared, other.ended(Closed, Damaged, now))
		case here && other.givesWayTo(m, now):
			cleared = append(cleared, other.ended(Closed, Replaced, now))
		case shared && other.Rules().Binding:
			return nil, ErrPlayerBound
		case shared && m.Rules().Binding: // they could not move there until this ends
			return nil, ErrOnTheClock
		default:
			busy = busy || here
		}
	}
	switch {
	case m.Capped(company.Met):
		return nil, ErrRatedCap
	case busy && m.Rules().Table != BotTable:
		return nil, ErrChannelBusy
	}
	m.Private, m.Started = busy, now // the bot's first move may have taken long
	return append(cleared, c.Then(m)...), nil
}

// Capped reports whether players who have met so often today may not play m.
func (m Match) Capped(met int) bool { return m.Counts(ForRating) && met >= MaxRatedPerDay }

func (m Match) seats(player snowflake.ID) bool { return slices.Contains(m.Players[:], player) }

func (m Match) givesWayTo(next Match, now time.Time) bool {
	return m.Board == 0 && now.Sub(m.Started) >= UnseenLife ||
		m.Rules().Table == BotTable && (next.seats(m.Players[m.Host]) || now.Sub(m.Updated) >= GivesWayAfter)
}
