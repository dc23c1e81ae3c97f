// Package kindtest holds the checks that every adapter must pass.
package kindtest

import (
	"iter"
	"math/rand/v2"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
)

// A Setup draws a random starting position.
type Setup func(*rand.Rand) string

// Positions yields every position that has moves in some random games.
func Positions(t *testing.T, k kind.Kind, setup Setup) iter.Seq2[games.State, games.Solution] {
	return func(yield func(games.State, games.Solution) bool) {
		rng := rand.New(rand.NewPCG(5, 5))
		for range 400 {
			s := Must(k.Start(setup(rng)))
			sol := Must(s.Solve(t.Context()))
			for moves := s.Moves(); len(moves) > 0; moves = s.Moves() {
				if !yield(s, sol) {
					return
				}
				s = Must(s.Play(moves[rng.IntN(len(moves))]))
			}
		}
	}
}
