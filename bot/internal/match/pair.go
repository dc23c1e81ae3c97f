package match

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/sente-bot/sente/games"
)

// secondGame returns the game that follows m, the decided first of a pair: the same
// deal at the same table, with the seats swapped.
func (m Match) secondGame(now time.Time) Match {
	// The ID follows from m alone, so that the transition stays pure.
	rng := rand.New(rand.NewPCG(uint64(m.ID), uint64(m.Seed)))
	second := m.withSameSettings(ID(1 + rng.Int64N(math.MaxInt64))).swapped()

	second.Board = m.Board
	second.Table = m.Table
	second.Round = m.Round
	second.Setup = m.Setup
	second.start = m.start
	second.state = m.start
	second.Status = Live
	second.Started = now

	second.Previous = m.ID
	second.PreviousWinner = m.Winner.Other()
	second.PreviousEnding = m.Ending
	second.PreviousMoves = m.Moves
	return second.advanced(now)
}

// A Pair is the result of two games on one deal, in the second game's seats.
type Pair struct {
	games.Outcome
	Won bool // otherwise a draw
}

// Pair returns the result that m, a decided second game, completes. At 1–1 the
// higher total wins, in a game that has points.
func (m Match) Pair() Pair {
	var pair Pair
	first, second := m.PreviousScore(), m.Score()
	if first.Scored && second.Scored {
		pair.Scored = true
		for seat := range pair.Totals {
			pair.Totals[seat] = first.Totals[seat] + second.Totals[seat]
		}
	}
	lead := pair.Totals[games.First] - pair.Totals[games.Second]
	pair.Won = m.Winner == m.PreviousWinner || lead != 0
	switch {
	case m.Winner == m.PreviousWinner:
		pair.Winner = m.Winner
	case lead < 0:
		pair.Winner = games.Second
	default:
		pair.Winner = games.First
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

// Score returns the winner and the points of m, which is decided.
func (m Match) Score() games.Outcome { return m.scoreOf(m.state, m.Winner, m.Ending) }

// PreviousScore returns those of the first game of m's pair, in m's seats.
func (m Match) PreviousScore() games.Outcome {
	end, _ := games.Replay(m.start, m.PreviousMoves) // ReplayedFrom has checked them
	score := m.scoreOf(end, m.PreviousWinner.Other(), m.PreviousEnding)
	score.Winner = m.PreviousWinner
	score.Totals = [2]int64{score.Totals[games.Second], score.Totals[games.First]}
	return score
}

// A tallied state is one of a game that counts points as it goes.
type tallied interface{ Totals() [2]int64 }

// scoreOf scores a game that ended in this state. In a pair, whoever resigns or runs out
// of time gives the points that are left to the winner, so giving up gains nothing.
func (m Match) scoreOf(end games.State, winner games.Seat, how Ending) games.Outcome {
	if how == PlayedOut {
		outcome, _ := end.Outcome()
		return outcome
	}
	score := games.Outcome{Winner: winner}
	taken, hasPoints := end.(tallied)
	if !hasPoints || !m.Rules().Paired || !how.IsForfeit() {
		return score
	}
	loser := winner.Other()
	score.Scored = true
	score.Totals[loser] = taken.Totals()[loser]
	score.Totals[winner] = allPoints(end) - score.Totals[loser]
	return score
}

// allPoints returns both seats' points together at the end of a game. Any way of
// playing on takes all that are left, so it takes the first.
func allPoints(s games.State) int64 {
	for {
		if outcome, over := s.Outcome(); over {
			return outcome.Totals[games.First] + outcome.Totals[games.Second]
		}
		s, _ = s.Play(s.Moves()[0])
	}
}
