package tournament

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

type pair = [2]int

func unordered(a, b int) pair { return pair{min(a, b), max(a, b)} }

// avoidable reports whether these players can all be paired with somebody new.
func avoidable(players []int, met map[pair]bool) bool {
	for i := 1; i < len(players); i++ {
		if !met[unordered(players[0], players[i])] && avoidable(slices.Delete(slices.Clone(players), i, i+1)[1:], met) {
			return true
		}
	}
	return len(players) == 0
}

// play runs a tournament with random results, checks each round, and returns
// how many games were repeats.
func play(t *testing.T, rng *rand.Rand, players, rounds int, leaving float64) (repeats int) {
	var games []Game
	left, met := rng.Perm(players), map[pair]bool{}
	for number := 1; number <= rounds; number++ {
		round, field := pairRound(left, nil, games, rounds-number), slices.Clone(left)
		if len(field)%2 == 1 {
			field = append(field, Bye)
		}
		if round == nil {
			if len(left) >= 2 && (len(left)%2 == 0 || slices.ContainsFunc(left, func(p int) bool { return !met[pair{p, Bye}] })) {
				t.Fatalf("%v could be paired after %v", left, games)
			}
			break
		}
		var seen []int
		for _, g := range round {
			if again := met[unordered(g.Players[0], g.Players[1])]; again && (g.Players[1] == Bye || avoidable(field, met)) {
				t.Fatalf("%v is a repeat in %v, after %v", g, round, games)
			} else if again {
				repeats++
			}
			seen = append(seen, g.Players[:]...)
		}
		if !slices.Equal(slices.Sorted(slices.Values(seen)), slices.Sorted(slices.Values(field))) {
			t.Fatalf("%v were paired as %v", left, round)
		}
		for _, g := range round {
			if met[unordered(g.Players[0], g.Players[1])] = true; g.Players[1] != Bye {
				g.Points[0] = float64(rng.IntN(3)) / 2
				g.Points[1] = 1 - g.Points[0]
			}
			games = append(games, g)
		}
		left = slices.DeleteFunc(left, func(int) bool { return rng.Float64() < leaving })
	}
	standings, sum := rank(rng.Perm(players), games), 0.0
	for _, s := range standings {
		sum += s.Points
	}
	if sum != float64(len(games)) || !slices.IsSortedFunc(standings, Standing.compare) {
		t.Fatalf("%v gave %v", games, standings)
	}
	return repeats
}

func TestRandomTournaments(t *testing.T) {
	rng := rand.New(rand.NewPCG(14, 14))
	for players := 3; players <= MaxPlayers; players++ {
		for range 30 {
			play(t, rng, players, 1+rng.IntN(RoundRobin(players)), 0.15)
		}
	}
}

func TestNobodyMeetsTwiceIfNobodyLeaves(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 1))
	for players := 3; players <= MaxPlayers; players++ {
		for rounds := 1; rounds <= RoundRobin(players); rounds++ {
			if repeats := play(t, rng, players, rounds, 0); repeats > 0 {
				t.Errorf("%d players had %d repeats in %d rounds", players, repeats, rounds)
			}
		}
	}
}

func TestCloseScoresMeetAndTheLowestHasTheBye(t *testing.T) {
	first := []Game{{pair{0, 1}, [2]float64{1, 0}}, {pair{2, 3}, [2]float64{0, 1}}, {pair{4, 5}, [2]float64{0.5, 0.5}}, {pair{6, Bye}, [2]float64{1, 0}}}
	if got := fmt.Sprint(pairRound([]int{0, 1, 2, 3, 4, 5, 6}, nil, first, 1)); got != "[{[6 0] [0 0]} {[3 4] [0 0]} {[5 1] [0 0]} {[2 16] [1 0]}]" {
		t.Errorf("got %s", got)
	}
}
