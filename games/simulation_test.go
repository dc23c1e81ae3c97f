package games_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

// A player gives the moves among which it picks at random.
type player struct {
	name  string
	moves func(ends.State) []games.Move
}

func (p player) beats(level games.Level, s games.State, sol games.Solution, rng *rand.Rand) bool {
	for len(s.Moves()) > 0 {
		if s.ToMove() == games.First {
			moves := p.moves(s.(ends.State))
			s = Must(s.Play(moves[rng.IntN(len(moves))]))
		} else {
			s = Must(s.Play(Must(level.Choose(s, sol, rng))))
		}
	}
	o, _ := s.Outcome()
	return o.Winner == games.First
}

func TestSimplePlayersAgainstEachLevel(t *testing.T) {
	const deals = 3000
	players := []player{{"random", ends.State.Moves}}
	for _, r := range ends.Rules() {
		players = append(players, player{r.String(), r.Moves})
	}
	rng := rand.New(rand.NewPCG(9, 1))
	starts := make([]games.State, deals)
	solutions := make([]games.Solution, deals)
	for i := range starts {
		starts[i] = Must(ends.New(Must(ends.Deal(9, rng))))
		solutions[i] = Must(starts[i].Solve(t.Context()))
	}
	for _, p := range players {
		line, weaker := fmt.Sprintf("%-12s", p.name), deals
		for _, level := range games.Levels() {
			wins := 0
			for i, s := range starts {
				if p.beats(level, s, solutions[i], rng) {
					wins++
				}
			}
			line += fmt.Sprintf("  %s %4.1f%%", level, 100*float64(wins)/deals)
			if wins >= weaker {
				t.Errorf("%s beats %s no less often than the level below", p.name, level)
			}
			if p.name == "random" && level == games.Normal && 4*wins < deals {
				t.Error("random play wins less than a quarter against normal")
			}
			weaker = wins
		}
		t.Log(line)
	}
}
