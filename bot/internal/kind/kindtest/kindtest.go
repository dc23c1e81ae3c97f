// Package kindtest holds the checks that every adapter must pass.
package kindtest

import (
	"iter"
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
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

// Nudges maps each English nudge to a check of what it says.
type Nudges[S games.State] map[string]func(s S) bool

// CheckNudges checks that every nudge is true, and that none gives the move away: it
// names no number or side, and comes up with more than one answer. The answer function
// says which move wins, in terms that a player could guess by, or "" if the choice does
// not matter.
func CheckNudges[S games.State](t *testing.T, k kind.Kind, setup Setup, answer func(S) string, all Nudges[S]) {
	p := Must(locale.Load()).English
	namesMove := regexp.MustCompile(`\d|\b([AJQK]|left end|right)\b`)
	seen := map[string]int{}
	answers := map[string]map[string]bool{} // by nudge

	for s := range Positions(t, k, setup) {
		if len(s.Moves()) == 1 { // a hint then says only that the move is forced
			continue
		}
		text := k.Nudge(p, s)
		holds, known := all[text]
		if !known || !holds(s.(S)) || namesMove.MatchString(text) {
			t.Fatalf("%q names a move, or is not true of %+v", text, s)
		}

		seen[text]++
		if answers[text] == nil {
			answers[text] = map[string]bool{}
		}
		if a := answer(s.(S)); a != "" {
			answers[text][a] = true
		}
	}

	if len(seen) != len(all) {
		t.Errorf("only these %d of %d came up: %v", len(seen), len(all), seen)
	}
	for text, found := range answers {
		if len(found) < 2 {
			t.Errorf("%q gives the move away: the answer is always %v", text, found)
		}
	}
}
