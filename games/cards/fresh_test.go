package cards

import (
	"math/rand/v2"
	"testing"

	. "github.com/sente-bot/sente/games/internal/gametest"
)

// A plainDeal is a game of the ace to 6 to 31, which shares no code with the library.
type plainDeal struct {
	left      [7]uint8 // by rank
	total     int
	keyPlayer bool // whether the player to move must make a key total when they can
	keyWaits  bool // whether the other player must
}

func (g plainDeal) moverWins(known map[plainDeal]bool) bool {
	if wins, ok := known[g]; ok {
		return wins
	}
	low, high := 1, min(6, 31-g.total)
	if key := (31 - g.total) % 7; g.keyPlayer && g.left[key] > 0 {
		low, high = key, key
	}

	wins := false
	for card := low; card <= high && !wins; card++ {
		if g.left[card] == 0 {
			continue
		}
		next := plainDeal{left: g.left, total: g.total + card, keyPlayer: g.keyWaits, keyWaits: g.keyPlayer}
		next.left[card]--
		wins = !next.moverWins(known)
	}
	known[g] = wins
	return wins
}

// freshByMinimax returns those of the 4,096 decks that qualify.
func freshByMinimax() map[Pack]bool {
	fresh, known := map[Pack]bool{}, map[plainDeal]bool{}
	for code := range 4096 {
		var left [7]uint8
		for rank := 1; rank <= 6; rank++ {
			left[rank] = uint8(1 + code>>(2*(rank-1))&3)
		}
		free, bound := plainDeal{left: left}, plainDeal{left: left, keyPlayer: true}
		if free.moverWins(known) && !bound.moverWins(known) {
			var pack Pack
			copy(pack[:], left[:])
			fresh[pack] = true
		}
	}
	return fresh
}

func TestEveryFreshDeckIsDealtAsOftenAndNoOther(t *testing.T) {
	t.Parallel()
	const dealsPerDeck = 14
	want := freshByMinimax()
	t.Logf("%d of the 4,096 decks qualify", len(want))
	if len(want) < 2200 || len(want) > 2400 {
		t.Fatalf("%d decks qualify, want about 2,300", len(want))
	}

	rng, dealt := rand.New(rand.NewPCG(3, 1)), map[Pack]int{}
	for range dealsPerDeck * len(want) {
		start := Must(DealFresh(rng))
		if !want[start.Pack()] || start.Limit() != 31 {
			t.Fatalf("dealt %v to %d", start.Pack(), start.Limit())
		}
		dealt[start.Pack()]++
	}
	if len(dealt) != len(want) {
		t.Errorf("%d decks were dealt, of %d", len(dealt), len(want))
	}

	// If the deal is uniform, chi-squared is the number of decks, give or take 3%.
	var chiSquared float64
	for _, count := range dealt {
		excess := float64(count - dealsPerDeck)
		chiSquared += excess * excess / dealsPerDeck
	}
	if chiSquared > 1.1*float64(len(want)) {
		t.Errorf("the deal is uneven: chi-squared is %.0f over %d decks", chiSquared, len(want))
	}
}

func BenchmarkDealFresh(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		Must(DealFresh(rng))
	}
}
