// Package kindtest holds the checks that every adapter must pass.
package kindtest

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
)

// Claims maps each English sentence, with # for a number or a card, to a check
// of what it says.
type Claims[S games.State] map[string]func(s S, said []int64) bool

// CheckHints reads the hint at every position of random games, and holds it to its claim.
func CheckHints[S games.State](t *testing.T, k kind.Kind, setup func(*rand.Rand) string, all Claims[S]) {
	p, rng, seen := Must(locale.Load()).English, rand.New(rand.NewPCG(5, 5)), map[string]int{}
	number, side := regexp.MustCompile(`-?\d+|\bA\b`), regexp.MustCompile(` \((left|right)\)`)
	for range 400 {
		s := Must(k.Start(setup(rng)))
		sol := Must(s.Solve(t.Context()))
		for moves := s.Moves(); len(moves) > 0; moves = s.Moves() {
			sentence := Must(k.Why(p, s, sol))
			var said []int64
			shape := number.ReplaceAllStringFunc(strings.Replace(sentence, "As then", "1s then", 1), func(found string) string {
				said = append(said, Must(strconv.ParseInt(strings.Replace(found, "A", "1", 1), 10, 64)))
				return "#"
			})
			if ends := side.FindAllStringSubmatch(shape, -1); ends != nil { // the first side named comes last
				said, shape = append(said, map[string]int64{"left": 0, "right": 1}[ends[0][1]]), side.ReplaceAllString(shape, "")
			}
			if holds, known := all[shape]; !known || !holds(s.(S), said) {
				t.Fatalf("%q is not true of %+v", sentence, s)
			}
			seen[shape]++
			s = Must(s.Play(moves[rng.IntN(len(moves))]))
		}
	}
	if len(seen) != len(all) {
		t.Errorf("only these sentences came up: %v", seen)
	}
}
