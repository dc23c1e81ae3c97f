package match

import (
	"cmp"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// Seat puts the host and their opponent in m's seats.
func (m Match) Seat(seat games.Seat, host, opponent snowflake.ID) Match {
	m.Host, m.Players[seat], m.Players[seat.Other()] = seat, host, opponent
	return m
}

// Begin starts play on a deal, after any Moves that m already has.
func (m Match) Begin(deal Deal, now time.Time) (Change, error) {
	m, err := m.ReplayedFrom(deal.Start)
	if err != nil {
		return nil, err
	}
	if _, over := m.state.Outcome(); over {
		return nil, ErrOver
	}
	m.Setup, m.Given, m.Status, m.Started = deal.Setup, len(m.Moves), Live, now
	m.Private = m.Private || m.Rules().TableKind == NoTable
	return Change{m.advanced(now)}, nil
}

// Propose makes m a challenge from its host.
func (m Match) Propose(now time.Time) Change {
	m.Status, m.Updated, m.Deadline = Pending, now, now.Add(OfferLife)
	return Change{m}
}

func (m Match) accept(a Action, now time.Time) (Change, error) {
	guest := &m.Players[m.Host.Other()]
	switch {
	case m.Status != Pending:
		return nil, ErrChallengeGone
	case a.By == m.Players[m.Host]:
		return nil, ErrOwnChallenge
	case *guest != Nobody && *guest != a.By:
		return nil, ErrNotChallenged
	}
	*guest = a.By
	return m.Begin(a.Deal, now)
}

// decline ends a challenge, for the player challenged or for its author.
func (m Match) decline(by snowflake.ID, now time.Time) (Change, error) {
	seat, seated := m.SeatOf(by)
	switch {
	case m.Status != Pending:
		return nil, ErrChallengeGone
	case !seated:
		return nil, ErrNotChallenged
	case seat == m.Host:
		return m.close(Withdrawn, now), nil
	default:
		return m.close(Declined, now), nil
	}
}

// CanRematch reports whether m is a finished game whose players could meet again.
func (m Match) CanRematch() bool {
	return m.Over() && m.Begun() && m.Next == 0 && m.Rules().Rematch != "" && !m.Damaged() && !m.seats(Erased)
}

// Harder returns the next level, if m was won unaided at one that has a next.
func (m Match) Harder() (games.Level, bool) {
	levels := games.Levels()
	i := slices.Index(levels[:len(levels)-1], m.Level)
	return levels[i+1], i >= 0 && m.PuzzleResult() == Solved && !m.Assisted
}

// rematch starts the next game. Between people the first press only records an
// offer, which lapses so that nobody is put on the clock long after they have left.
func (m Match) rematch(a Action, now time.Time) (Change, error) {
	if !m.seats(a.By) {
		return nil, ErrBystander
	}
	if !m.CanRematch() {
		return nil, ErrNoRematch
	}
	next := m.successor(a.Deal.ID)
	next.Mode, next.Seed, next.Moves = m.Rules().Rematch, a.Deal.Seed, m.Moves[:m.Given]
	next.Locale = cmp.Or(a.Locale, m.Locale)
	if level, offered := m.Harder(); offered && a.Verb == Harder {
		next.Level = level
	}
	if next.Mode != m.Mode { // practice at a puzzle meets the same replies
		next.Seed = m.Seed
	}
	if !m.AgainstBot() {
		switch {
		case m.Offered == Nobody || now.Sub(m.Updated) >= OfferLife:
			m.Offered, m.Updated = a.By, now
			return Change{m}, nil
		case m.Offered == a.By:
			return nil, ErrAlreadyOffered
		}
		next = next.swapped()
	}
	m.Offered, m.Next = Nobody, next.ID
	c, err := next.Begin(a.Deal, now)
	return append(Change{m}, c...), err
}

// successor returns a new match with m's settings and seats.
func (m Match) successor(id ID) Match {
	return Match{
		ID: id, Guild: m.Guild, Channel: m.Channel, Private: m.Private, Detached: m.Detached, Locale: m.Locale,
		Kind: m.Kind, Plan: m.Plan, Mode: m.Mode, Level: m.Level, Clock: m.Clock,
		Players: m.Players, Host: m.Host,
	}
}

func (m Match) swapped() Match {
	return m.Seat(m.Host.Other(), m.Players[m.Host], m.Players[m.Host.Other()])
}
