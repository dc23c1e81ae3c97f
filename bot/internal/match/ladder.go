package match

import (
	"math"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// A Ladder is somebody's rating at the puzzles of one game.
type Ladder struct {
	User    snowflake.ID
	Kind    string
	Rating  int
	Puzzles int
	Course  []int // the rating after each puzzle
}

const (
	// FirstLadderRating is everybody's at the start.
	FirstLadderRating = 1200
	// ladderEase is how far below their rating a solver's puzzles are, so that they win about 70%.
	ladderEase = 150
	// ladderFloor keeps somebody who only guesses within reach of the easiest puzzles.
	ladderFloor = 800
)

// Suits returns the difficulty to serve next.
func (l Ladder) Suits() int { return l.Rating - ladderEase }

// OnLadder returns a puzzle's terms with its player's rating at stake. The first few move it the most.
// A stake that fell faster would leave strong solvers on easy puzzles for too long.
func (m Match) OnLadder(l Ladder) Match {
	m.Stake = max(32, 2000/(l.Puzzles+6))
	m.Ratings[m.Host].Before = l.Rating
	return m
}

// withLadderRating gives a puzzle that has just been decided its player's new rating, by Elo's formula.
func (m Match) withLadderRating() Match {
	rating := &m.Ratings[m.Host]
	surprise := -1 / (1 + math.Pow(10, float64(m.Difficulty-rating.Before)/400))
	if m.Winner == m.Host {
		surprise++
	}
	rating.After = max(ladderFloor, rating.Before+int(math.Round(float64(m.Stake)*surprise)))
	return m
}
