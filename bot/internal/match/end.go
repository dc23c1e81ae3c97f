package match

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// Resign gives the game to the other seat, on any version of the board.
func (m Match) Resign(by snowflake.ID, now time.Time) (Change, error) {
	seat, err := m.checkPlayer(by)
	if err != nil {
		return Change{}, err
	}
	return m.decide(seat.Other(), Resigned, now), nil
}

// Stop ends a game for a moderator. It is no way out of one's own rated game.
func (m Match) Stop(by snowflake.ID, now time.Time) (Change, error) {
	if _, seated := m.SeatOf(by); seated && m.Mode == Rated || m.Over() {
		return m.Resign(by, now)
	}
	return m.Close(Stopped, now), nil
}

// Leave ends a challenge or a game whose player is having their data deleted.
func (m Match) Leave(by snowflake.ID, now time.Time) (Change, error) {
	if m.Status == Pending {
		return m.Decline(by, now)
	}
	return m.Resign(by, now)
}

// Overdue reports whether m's deadline has come.
func (m Match) Overdue(now time.Time) bool { return !m.Over() && !now.Before(m.Deadline) }

// Expire ends a match that is overdue.
func (m Match) Expire(now time.Time) Change {
	switch {
	case m.Status == Pending || m.Clock == 0:
		return m.Close(Lapsed, now)
	case m.Mode == Casual && len(m.Moves) < 2:
		return m.Close(Void, now)
	default:
		return m.decide(m.state.ToMove().Other(), TimedOut, now)
	}
}

// Close ends a match with no result.
func (m Match) Close(why Ending, now time.Time) Change { return m.ended(Closed, why, now).change() }

func (m Match) ended(status Status, why Ending, now time.Time) Match {
	m.Version++
	m.Status, m.Ending, m.Updated, m.Deadline = status, why, now, time.Time{}
	return m
}

// decide ends a game with a winner. The second game of a rated match begins in
// the same change, so there is no moment at which to walk away.
func (m Match) decide(winner games.Seat, how Ending, now time.Time) Change {
	m = m.ended(Decided, how, now)
	m.Winner = winner
	if !m.AwaitsSecondGame() {
		return Change{Matches: []Match{m}, Results: []ID{m.ID}}
	}
	m.Next = ID(1 + rand.New(rand.NewPCG(uint64(m.ID), uint64(m.Seed))).Int64N(math.MaxInt64))
	second := m.successor(m.Next).swapped()
	second.Board, second.Previous, second.PreviousWinner = m.Board, m.ID, winner.Other()
	second.Setup, second.start, second.state = m.Setup, m.start, m.start
	second.Status, second.Started = Live, now
	return Change{Matches: []Match{m, second.advanced(now)}, Results: []ID{m.ID}}
}

// Wins returns how many games each seat won, in the decided second game of a
// rated match.
func (m Match) Wins() (wins [2]int) {
	wins[m.PreviousWinner]++
	wins[m.Winner]++
	return wins
}
