package match

import (
	"time"

	"github.com/sente-bot/sente/games"
)

// interrupt applies the verbs that heed neither the turn nor the board's version.
func (m Match) interrupt(a Action, now time.Time) (Change, error) {
	if m.Over() {
		return nil, ErrOver
	}
	switch a.Verb {
	case RestartClock:
		return Change{m.withFullClock(now)}, nil
	case Expire:
		return m.expire(now), nil
	case Abandon, Hide:
		return m.missFirstBoard(a.Verb, now), nil
	case GiveUpBoard:
		return m.close(Unseen, now), nil
	case LookUp:
		return m.close(LookedUp, now), nil
	case Discard:
		return m.close(Damaged, now), nil
	case Leave:
		if m.Status == Pending {
			return m.decline(a.By, now)
		}
	case Stop:
		wouldDodgeResult := m.Rules().Binding && m.Has(a.By)
		if !wouldDodgeResult {
			return m.close(Stopped, now), nil
		}
	}
	return m.resign(a, now)
}

func (m Match) resign(a Action, now time.Time) (Change, error) {
	seat, err := m.checkPlayer(a.By)
	if err != nil {
		return nil, err
	}
	return m.decide(seat.Other(), Resigned, now), nil
}

// missFirstBoard deals with a board that the channel never saw. A match that has
// another board is none the worse.
func (m Match) missFirstBoard(verb Verb, now time.Time) Change {
	if m.Board != 0 {
		return nil
	}
	if verb == Hide && m.AgainstBot() {
		m.Private = true
		return Change{m}
	}
	return m.close(Unseen, now)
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
	case m.Stake > 0: // or waiting would swap a hard puzzle on the ladder for nothing
		return m.decide(m.Host.Other(), TimedOut, now)
	case !m.Timed():
		return m.close(Lapsed, now)
	case m.Board == 0 && m.Rules().Directed: // its tournament posts the board, or else stops it
		return Change{m.withFullClock(now)}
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
	m.Status = status
	m.Ending = why
	m.Updated = now
	m.Deadline = time.Time{}
	return m
}

// decide ends a game with a winner. The second game of a pair begins in the
// same change, so there is no moment at which to walk away.
func (m Match) decide(winner games.Seat, how Ending, now time.Time) Change {
	m = m.ended(Decided, how, now)
	m.Winner = winner
	if m.Stake > 0 {
		m = m.withLadderRating()
	}
	if !m.FirstOfTwo() {
		return Change{m}
	}
	second := m.secondGame(now)
	m.Next = second.ID
	return Change{m, second}
}
