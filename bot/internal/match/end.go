package match

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/sente-bot/sente/games"
)

// interrupt applies the verbs that heed neither the turn nor the board's version.
func (m Match) interrupt(a Action, now time.Time) (Change, error) {
	switch {
	case m.Over():
		return nil, ErrOver
	case a.Verb == Resume:
		return Change{m.rewound(now)}, nil
	case a.Verb == Expire:
		return m.expire(now), nil
	case a.Verb == Abandon && m.Board != 0:
		return nil, nil
	case a.Verb == Abandon:
		return m.close(Unseen, now), nil
	case a.Verb == Discard:
		return m.close(Damaged, now), nil
	case a.Verb == Leave && m.Status == Pending:
		return m.decline(a.By, now)
	case a.Verb == Stop && (!m.Rules().Binding || !m.seats(a.By)):
		return m.close(Stopped, now), nil
	}
	seat, err := m.checkPlayer(a.By)
	if err != nil {
		return nil, err
	}
	return m.decide(seat.Other(), Resigned, now), nil
}

// Timed reports whether a player's clock is running.
func (m Match) Timed() bool { return m.Status == Live && m.Clock > 0 }

// Overdue reports whether something heard at this time comes too late.
func (m Match) Overdue(at time.Time) bool {
	if m.Timed() {
		at = at.Add(-Grace)
	}
	return !m.Over() && !at.Before(m.Deadline)
}

func (m Match) expire(now time.Time) Change {
	switch {
	case !m.Timed():
		return m.close(Lapsed, now)
	case m.Board == 0:
		return m.close(Unseen, now)
	case !m.Rules().Binding && len(m.Moves) < 2:
		return m.close(Void, now)
	default:
		return m.decide(m.state.ToMove().Other(), TimedOut, now)
	}
}

func (m Match) close(why Ending, now time.Time) Change { return Change{m.ended(Closed, why, now)} }

func (m Match) ended(status Status, why Ending, now time.Time) Match {
	m.Version++
	m.Status, m.Ending, m.Updated, m.Deadline = status, why, now, time.Time{}
	return m
}

// decide ends a game with a winner. The second game of a pair begins in the
// same change, so there is no moment at which to walk away.
func (m Match) decide(winner games.Seat, how Ending, now time.Time) Change {
	m = m.ended(Decided, how, now)
	m.Winner = winner
	if !m.FirstOfTwo() {
		return Change{m}
	}
	m.Next = ID(1 + rand.New(rand.NewPCG(uint64(m.ID), uint64(m.Seed))).Int64N(math.MaxInt64))
	second := m.successor(m.Next).swapped()
	second.Board, second.Previous, second.PreviousWinner = m.Board, m.ID, winner.Other()
	second.Setup, second.start, second.state = m.Setup, m.start, m.start
	second.Status, second.Started = Live, now
	return Change{m, second.advanced(now)}
}

// Wins returns how many games each seat won, in the decided second game of a pair.
func (m Match) Wins() (wins [2]int) {
	wins[m.PreviousWinner]++
	wins[m.Winner]++
	return wins
}
