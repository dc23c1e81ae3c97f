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
	m.Host = seat
	m.Players[seat] = host
	m.Players[seat.Other()] = opponent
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
	m.Setup = deal.Setup
	m.Given = len(m.Moves)
	m.Lives = max(m.Lives, m.Rules().Lives)
	m.Status = Live
	m.Started = now
	m.Private = m.Private || m.Rules().TableKind == NoTable
	return Change{m.advanced(now)}, nil
}

// Propose makes m a challenge from its host.
func (m Match) Propose(now time.Time) Change {
	m.Status = Pending
	m.Updated = now
	m.Deadline = now.Add(m.OfferLife())
	return Change{m}
}

// OfferLife returns how long m lasts as a challenge, and an offer of its rematch does.
func (m Match) OfferLife() time.Duration { return max(OfferLife, m.Clock) }

func (m Match) accept(a Action, now time.Time) (Change, error) {
	switch {
	case m.Status != Pending:
		return nil, ErrChallengeGone
	case a.By == m.Players[m.Host]:
		return nil, ErrOwnChallenge
	case m.Guest() != Nobody && m.Guest() != a.By:
		return nil, ErrNotChallenged
	}
	m.Players[m.Host.Other()] = a.By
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
	finished := m.Over() && m.Begun() && !m.Damaged()
	offersRematch := m.Rules().Rematch != "" && m.Next == 0
	return finished && offersRematch && !m.Has(Erased)
}

// Harder returns the next level, if m was won unaided at one that has a next.
func (m Match) Harder() (games.Level, bool) {
	levels := games.Levels()
	i := slices.Index(levels, m.Level)
	if i < 0 || i == len(levels)-1 {
		return "", false
	}
	return levels[i+1], m.PuzzleResult() == Solved && !m.Assisted
}

// rematch starts the next game. Between people the first press only records an
// offer, which lapses so that nobody is put on the clock long after they have left.
func (m Match) rematch(a Action, now time.Time) (Change, error) {
	if !m.Has(a.By) {
		return nil, ErrBystander
	}
	if !m.CanRematch() {
		return nil, ErrNoRematch
	}
	next := m.withSameSettings(a.Deal.ID)
	next.Mode = m.Rules().Rematch
	next.Seed = a.Deal.Seed
	next.Familiar = m.AgainstBot()
	next.Moves = m.Moves[:m.Given]
	next.Locale = cmp.Or(a.Locale, m.Locale)
	if level, offered := m.Harder(); offered && a.Verb == Harder {
		next.Level = level
	}
	if a.Verb == NewDeal {
		next.Plan = a.Plan
	}
	if next.Mode != m.Mode || m.Lives > 0 { // practice at a puzzle meets the same replies
		next.Seed = m.Seed
	}
	if m.Lives > 0 {
		next.Lives = m.Lives
		next.Day = m.Day
		next.Exercise = m.Exercise
	}
	if !m.AgainstBot() {
		switch {
		case m.Offered == Nobody || now.Sub(m.Updated) >= m.OfferLife():
			m.Offered = a.By
			m.Updated = now
			return Change{m}, nil
		case m.Offered == a.By:
			return nil, ErrAlreadyOffered
		}
		next = next.swapped()
	}
	m.Offered = Nobody
	m.Next = next.ID
	c, err := next.Begin(a.Deal, now)
	return append(Change{m}, c...), err
}

// withSameSettings returns a new match with m's settings and seats.
func (m Match) withSameSettings(id ID) Match {
	return Match{
		ID: id, Guild: m.Guild, Channel: m.Channel, Private: m.Private, Detached: m.Detached, Locale: m.Locale,
		Kind: m.Kind, Plan: m.Plan, Mode: m.Mode, Level: m.Level, Clock: m.Clock,
		Players: m.Players, Host: m.Host,
	}
}

func (m Match) swapped() Match {
	return m.Seat(m.Host.Other(), m.Players[m.Host], m.Guest())
}
