package ends

import (
	"testing"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

func TestWhichAnswersGiveAGameAway(t *testing.T) {
	givesAway := Kind{}.GivesAway(match.Position{Setup: "8 15 3 7 12"})
	tests := []struct {
		name  string
		setup string
		moves []games.Move
		want  bool
	}{
		{"the row itself", "8 15 3 7 12", nil, true},
		{"any position of it", "8 15 3 7 12", []games.Move{ends.Left, ends.Left, ends.Right, ends.Right}, true},
		{"a stretch", "15 3 7", nil, true},
		{"a stretch reversed", "7 3", nil, true},
		{"the row with padding", "0 12 7 3 15 8 0", nil, true},
		{"another row that has come down to a long stretch", "1 15 3 7 12 2", []games.Move{ends.Left, ends.Right}, true},
		{"but not to a short one", "1 3 7 2", []games.Move{ends.Left, ends.Right}, false},
		{"nor a lone number", "15", nil, false},
		{"nor numbers that are not neighbours", "8 3", nil, false},
		{"nor a number's last digit", "5 3 7", nil, false},
	}
	for _, tt := range tests {
		if got := givesAway(match.Position{Setup: tt.setup, Moves: tt.moves}); got != tt.want {
			t.Errorf("%s: got %v", tt.name, got)
		}
	}
}
