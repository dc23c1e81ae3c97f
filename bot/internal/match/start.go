package match

import (
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// A Deal is a starting position, as it is stored and as a state.
type Deal struct {
	Setup string
	Start games.State
}

// Begin starts play on a deal, after any Moves that m already has.
func (m Match) Begin(deal Deal, now time.Time) (Change, error) {
	m, err := m.From(deal.Start)
	if err != nil {
		return Change{}, err
	}
	if _, over := m.state.Outcome(); over {
		return Change{}, ErrOver
	}
	m.Setup, m.Given, m.Status, m.Started = deal.Setup, len(m.Moves), Live, now
	return Change{Matches: []Match{m.advanced(now)}, Begins: true}, nil
}

// Propose makes m a challenge from its host.
func (m Match) Propose(now time.Time) Change {
	m.Status, m.Updated, m.Deadline = Pending, now, now.Add(OfferLife)
	return m.change()
}

// Accept seats a player in a challenge and begins the game.
func (m Match) Accept(by snowflake.ID, deal Deal, now time.Time) (Change, error) {
	guest := &m.Players[m.Host.Other()]
	switch {
	case m.Status != Pending:
		return Change{}, ErrChallengeGone
	case by == m.Players[m.Host]:
		return Change{}, ErrOwnChallenge
	case *guest != Nobody && *guest != by:
		return Change{}, ErrNotChallenged
	}
	*guest = by
	return m.Begin(deal, now)
}

// Decline ends a challenge, for the player challenged or for its author.
func (m Match) Decline(by snowflake.ID, now time.Time) (Change, error) {
	seat, seated := m.SeatOf(by)
	switch {
	case m.Status != Pending:
		return Change{}, ErrChallengeGone
	case !seated:
		return Change{}, ErrNotChallenged
	case seat == m.Host:
		return m.Close(Withdrawn, now), nil
	default:
		return m.Close(Declined, now), nil
	}
}

// GivesWayTo reports whether a new game between these players may take m's channel.
func (m Match) GivesWayTo(players [2]snowflake.ID, now time.Time) bool {
	return m.AgainstBot() && (slices.Contains(players[:], m.Players[m.Host]) || now.Sub(m.Updated) >= GivesWayAfter)
}

// CanRematch reports whether m is a finished game whose players could meet again.
func (m Match) CanRematch() bool {
	return m.Over() && m.Begun() && m.Next == 0 && !slices.Contains(m.Players[:], Erased)
}

// Rematch starts the next game, under the given ID and seed. Between people the
// first call only records an offer. An offer lapses, so that nobody is put on
// the clock long after they have left.
func (m Match) Rematch(by snowflake.ID, id ID, seed int64, deal Deal, now time.Time) (Change, error) {
	if _, seated := m.SeatOf(by); !seated {
		return Change{}, ErrBystander
	}
	if !m.CanRematch() {
		return Change{}, ErrNoRematch
	}
	next := m.successor(id)
	next.Seed, next.Moves = seed, m.Moves[:m.Given]
	if m.Mode == Daily {
		next.Mode, next.Seed = Practice, m.Seed
	}
	if !m.AgainstBot() {
		switch {
		case m.Offered == Nobody || now.Sub(m.Updated) >= OfferLife:
			m.Offered, m.Updated = by, now
			return m.change(), nil
		case m.Offered == by:
			return Change{}, ErrAlreadyOffered
		}
		next = next.swapped()
	}
	m.Offered, m.Next = Nobody, id
	c, err := next.Begin(deal, now)
	return c.After(m.change()), err
}

// successor returns a new match with m's settings and seats.
func (m Match) successor(id ID) Match {
	return Match{
		ID: id, Guild: m.Guild, Channel: m.Channel, Private: m.Private, Locale: m.Locale,
		Kind: m.Kind, Plan: m.Plan, Mode: m.Mode, Level: m.Level, Clock: m.Clock,
		Players: m.Players, Host: m.Host,
	}
}

func (m Match) swapped() Match {
	m.Players[0], m.Players[1], m.Host = m.Players[1], m.Players[0], m.Host.Other()
	return m
}
