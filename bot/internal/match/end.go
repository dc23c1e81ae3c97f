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
	case a.Verb == RestartClock:
		return Change{m.withFullClock(now)}, nil
	case a.Verb == Expire:
		return m.expire(now), nil
	case (a.Verb == Abandon || a.Verb == Hide) && m.Board != 0:
		return nil, nil
	case a.Verb == Hide && m.AgainstBot():
		m.Private = true
		return Change{m}, nil
	case a.Verb == Abandon || a.Verb == Hide:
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
	second.Table, second.Round = m.Table, m.Round
	second.PreviousEnding, second.PreviousMoves = how, m.Moves
	second.Setup, second.start, second.state = m.Setup, m.start, m.start
	second.Status, second.Started = Live, now
	return Change{m, second.advanced(now)}
}

// A Pair is the result of two games on one deal, in the second game's seats. It
// is scored if both were played out for points.
type Pair struct {
	games.Outcome
	Won bool // otherwise a draw
}

// Pair returns the result that m, a decided second game, completes. At 1–1 the
// higher total wins.
func (m Match) Pair() Pair {
	var pair Pair
	if m.PreviousEnding == PlayedOut && m.Ending == PlayedOut {
		end, _ := games.Replay(m.start, m.PreviousMoves) // From has checked them
		first, _ := end.Outcome()
		second, _ := m.state.Outcome()
		pair.Scored, pair.Totals = second.Scored, [2]int64{second.Totals[0] + first.Totals[1], second.Totals[1] + first.Totals[0]}
	}
	switch {
	case m.Winner == m.PreviousWinner:
		pair.Won, pair.Winner = true, m.Winner
	case pair.Totals[games.Second] > pair.Totals[games.First]:
		pair.Won, pair.Winner = true, games.Second
	default:
		pair.Won = pair.Totals[games.First] > pair.Totals[games.Second]
	}
	return pair
}

// Points returns what a pair is worth to a seat: 1, a half or nothing.
func (p Pair) Points(seat games.Seat) float64 {
	switch {
	case !p.Won:
		return 0.5
	case p.Winner == seat:
		return 1
	default:
		return 0
	}
}
