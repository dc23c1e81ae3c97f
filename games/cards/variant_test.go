package cards

import (
	"testing"

	. "github.com/sente-bot/sente/games/internal/gametest"
)

func TestThePackOfAVariant(t *testing.T) {
	for _, tt := range []struct {
		name    string
		variant Variant
		want    Pack
	}{
		{"each rank has the same copies", Deck(3, 2), Pack{1: 2, 2: 2, 3: 2}},
		{"too many ranks make no deck", Deck(MaxRanks+1, 4), Pack{}},
		{"too many copies make no deck", Deck(3, 258), Pack{}},
		{"negative copies make no deck", Deck(3, -1), Pack{}},
	} {
		if got := tt.variant.Pack(); got != tt.want {
			t.Errorf("%s: got %v", tt.name, got)
		}
	}
}

func TestOnlyAUniformPackHasAVariant(t *testing.T) {
	if got, ok := Classic().Pack().Variant(31); !ok || got != Classic() {
		t.Errorf("the classic deck: got %+v, %t", got, ok)
	}
	if got, ok := (Pack{2: 4, 3: 4, 5: 4}).Variant(20); ok {
		t.Errorf("a deck with no ace: got %+v", got)
	}
}

func TestAStateKnowsItsLimit(t *testing.T) {
	start := Must(Pack{2: 4, 3: 4, 5: 4}.Start(17))
	if got := start.after(5).Limit(); got != 17 {
		t.Errorf("got %d, want 17", got)
	}
}
