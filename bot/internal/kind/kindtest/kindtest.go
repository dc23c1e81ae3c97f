// Package kindtest holds the checks that every adapter must pass.
package kindtest

import (
	"iter"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/try/standin/standintest"
	"github.com/sente-bot/sente/games"
)

// A Setup draws a random starting position.
type Setup func(*rand.Rand) string

// Claims maps each English text, with # for a number or a card, to a check of
// what it says.
type Claims[S games.State] map[string]func(s S, said []int64) bool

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

// CheckHints checks that the sentence of reasons in each hint is true of its position.
func CheckHints[S games.State](t *testing.T, k kind.Kind, setup Setup, all Claims[S]) {
	p := Must(locale.Load()).English
	seen := map[string]int{}
	for s, sol := range Positions(t, k, setup) {
		text := Must(k.Why(p, s, sol))
		shape, said := extractNumbers(text)
		holds, known := all[shape]
		if !known || !holds(s.(S), said) {
			t.Fatalf("%q is not true of %+v", text, s)
		}
		seen[shape]++
	}
	checkAllSeen(t, seen, len(all))
}

func checkAllSeen(t *testing.T, seen map[string]int, want int) {
	if len(seen) != want {
		t.Errorf("only these %d of %d came up: %v", len(seen), want, seen)
	}
}

// extractNumbers returns a text with # for each number, and those numbers, with 1 for
// an ace. If the text names sides, the first of them follows: 0 for left, 1 for right.
func extractNumbers(text string) (shape string, said []int64) {
	text = strings.Replace(text, "As then", "1s then", 1) // the plural of an ace
	shape = number.ReplaceAllStringFunc(text, func(found string) string {
		if found == "A" {
			found = "1"
		}
		said = append(said, Must(strconv.ParseInt(found, 10, 64)))
		return "#"
	})

	firstSide := side.FindStringSubmatch(shape)
	if firstSide == nil {
		return shape, said
	}
	var end int64
	if firstSide[1] == "right" {
		end = 1
	}
	return side.ReplaceAllString(shape, ""), append(said, end)
}

var (
	number = regexp.MustCompile(`-?\d+|\bA\b`)
	side   = regexp.MustCompile(` \((left|right)\)`)
)
