package puzzle

import (
	"slices"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind"
	endskind "github.com/sente-bot/sente/bot/internal/kind/ends"
)

func TestTheGeneratorSettlesOnlyWhenItMust(t *testing.T) {
	const lost, noTrap, oneTrap, anotherTrap = "1 5 2", "9 1 2", "8 15 3 7", "7 3 15 8"
	const patience = 5
	grades := []grade{{minTraps: 1, maxTraps: 1}, {minTraps: 0, maxTraps: 1}}
	tests := []struct {
		name string
		rows []string
		want string // none stands for an error
	}{
		{"the first of the best grade is kept", []string{noTrap, oneTrap, anotherTrap}, oneTrap},
		{"a later grade will do when the rows run out", []string{lost, noTrap, "9 2 1"}, noTrap},
		{"or when the patience does", append(slices.Repeat([]string{noTrap}, patience), oneTrap), noTrap},
		{"but the search goes on while it has nothing", append(slices.Repeat([]string{lost}, patience), oneTrap), oneTrap},
		{"a lost row never does", []string{lost}, ""},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			candidates := func(yield func(kind.Candidate, error) bool) {
				for _, row := range test.rows {
					if !yield(kind.Candidate{Setup: row}, nil) {
						return
					}
				}
			}
			got, err := generate(t.Context(), endskind.Kind{}, candidates, 1, grades, patience)
			if got.Setup != test.want || (err != nil) != (test.want == "") {
				t.Errorf("got %q and %v, want %q", got.Setup, err, test.want)
			}
		})
	}
}
