package kind

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
	"github.com/sente-bot/sente/games/ends"
)

// claims maps each English sentence, with # for a number or a card, to a check
// of what it says.
type claims[S games.State] map[string]func(s S, said []int64) bool

// checkHints reads the hint at every position of random games, and holds it to its claim.
func checkHints[S games.State](t *testing.T, k Kind, setup func(*rand.Rand) string, all claims[S]) {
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

func lead(row []int64) int64 {
	if len(row) == 0 {
		return 0
	}
	return max(row[0]-lead(row[1:]), row[len(row)-1]-lead(row[:len(row)-1]))
}

// facing returns the row turned so that the end which a sentence names first
// is at its front, and by how much taking that beats taking the other end.
func facing(s ends.State, said []int64) (row []int64, gain int64) {
	row = s.Row()
	last := len(row) - 1
	if row[0] != said[0] || row[0] == row[last] && said[len(said)-1] == 1 {
		slices.Reverse(row)
	}
	return row, row[0] - lead(row[1:]) - (row[last] - lead(row[:last]))
}

func TestEveryHintInEndsIsTrue(t *testing.T) {
	checkHints(t, Ends{}, func(rng *rand.Rand) string {
		row := make([]int64, 1+rng.IntN(9))
		for i := range row {
			row[i] = rng.Int64N(15) - 4
		}
		return Ends{}.Setup(row)
	}, claims[ends.State]{
		"Only # is left.": func(s ends.State, said []int64) bool { return slices.Equal(s.Row(), said) },
		"Both ends lead to the same final score.": func(s ends.State, _ []int64) bool {
			_, gain := facing(s, []int64{0})
			return gain == 0
		},
		"Taking # uncovers #.": func(s ends.State, said []int64) bool {
			row, gain := facing(s, said)
			return row[0] == said[0] && row[1] == said[1] && gain < 0
		},
		"The larger end is right this time: taking # instead costs # of the final margin.": func(s ends.State, said []int64) bool {
			row, gain := facing(s, said)
			return row[0] == said[0] && row[0] < row[len(row)-1] && gain == -said[1]
		},
		"Taking # gains nothing on # now, but adds # to the final margin.": func(s ends.State, said []int64) bool {
			row, gain := facing(s, said)
			return row[0] == said[0] && row[len(row)-1] == said[1] && said[0] <= said[1] && gain == said[2] && gain > 0
		},
	})
}

func TestEveryHintInCardsIsTrue(t *testing.T) {
	known := map[games.State]bool{}
	var wins func(s games.State) bool
	wins = func(s games.State) bool {
		won, ok := known[s]
		if !ok {
			won = slices.ContainsFunc(s.Moves(), func(m games.Move) bool { return !wins(Must(s.Play(m))) })
			known[s] = won
		}
		return won
	}
	play := func(s cards.State, card int64) cards.State { return Must(s.Play(games.Move(card))).(cards.State) }
	makes := func(s cards.State, said []int64) bool { return int64(play(s, said[0]).Total()) == said[1] }
	isKey := func(s cards.State) bool { return (s.Variant().Limit-s.Total())%(s.Variant().Ranks+1) == 0 }
	keyCard := func(s cards.State) int {
		return slices.IndexFunc(s.Moves(), func(m games.Move) bool { return isKey(play(s, int64(m))) })
	}
	refuted := func(s cards.State, said []int64) bool {
		return makes(s, said) && isKey(play(s, said[0])) && !wins(play(play(s, said[0]), said[2]))
	}
	checkHints(t, Cards{}, func(rng *rand.Rand) string {
		v := cards.Variant{Ranks: 3 + rng.IntN(4), Copies: 2 + rng.IntN(3)}
		v.Limit = 1 + rng.IntN(v.Copies*v.Ranks*(v.Ranks+1)/2-1)
		return Cards{}.Setup(v)
	}, claims[cards.State]{
		"# makes #, and then no card fits.": func(s cards.State, said []int64) bool {
			return makes(s, said) && len(play(s, said[0]).Moves()) == 0
		},
		"# makes #, a key total, and from there every reply loses.": func(s cards.State, said []int64) bool {
			return makes(s, said) && isKey(play(s, said[0])) && !wins(play(s, said[0]))
		},
		"# makes #, a key total, but Sente's # then beats it.": refuted,
		"# makes #, a key total, but if Sente keeps playing #, the #s then run out.": func(s cards.State, said []int64) bool {
			end := play(play(s, said[0]), said[2])
			for keyCard(end) >= 0 {
				end = play(play(end, said[3]), said[2])
			}
			return refuted(s, said) && end.Left(games.Move(said[3])) == 0 && said[2]+said[3] == int64(s.Variant().Ranks+1)
		},
		"No card makes a key total, but after # makes #, every reply loses.": func(s cards.State, said []int64) bool {
			return keyCard(s) < 0 && makes(s, said) && !wins(play(s, said[0]))
		},
		"No card makes a key total, and Sente has an answer to each of them.": func(s cards.State, _ []int64) bool {
			return keyCard(s) < 0 && !wins(s)
		},
	})
}
