package tournament

import (
	"cmp"
	"slices"
)

// MaxPlayers is how many players can be paired.
const MaxPlayers = 16

// Bye stands for the opponent of whoever has none.
const Bye = MaxPlayers

// A Game is two players, and what each got from it.
type Game struct {
	Players [2]int     `json:"players"`
	Points  [2]float64 `json:"points"`
}

// A score is one player's result so far.
type score struct {
	Player int
	// Points decide the order, and then Opponents: the points of all whom they met.
	Points, Opponents float64
}

// Compare is negative if s ranks above t, and 0 if they are level.
func (s score) Compare(t score) int {
	return cmp.Or(cmp.Compare(t.Points, s.Points), cmp.Compare(t.Opponents, s.Opponents))
}

// scores ranks so many players by these games, the best first.
func scores(players int, games []Game) []score {
	var points, opponents [MaxPlayers + 1]float64
	for _, g := range games {
		points[g.Players[0]] += g.Points[0]
		points[g.Players[1]] += g.Points[1]
	}
	for _, g := range games {
		opponents[g.Players[0]] += points[g.Players[1]]
		opponents[g.Players[1]] += points[g.Players[0]]
	}
	standings := make([]score, players)
	for i := range standings {
		standings[i] = score{i, points[i], opponents[i]}
	}
	slices.SortStableFunc(standings, score.Compare)
	return standings
}

// RoundRobin returns how many rounds it takes for everyone to meet.
func RoundRobin(players int) int { return players - 1 + players%2 }
