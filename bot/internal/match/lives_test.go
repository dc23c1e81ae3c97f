package match

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// attempt plays a script on the classic deck. A digit is a card that keeps the win, and a
// digit after x is one that would throw it away. The bot always answers with an ace.
func attempt(m Match, script string) (Match, error) {
	m = Must(m.Begin(Deal{Start: Must(cards.New(cards.Classic()))}, epoch())).Last()
	for step := range strings.FieldsSeq(script) {
		card, throws := strings.CutPrefix(step, "x")
		change, err := m.Apply(Action{Verb: Move, By: ann, Version: m.Version, Move: games.Move(card[0] - '0'), ThrowsWin: throws}, epoch())
		if err != nil {
			return m, err
		}
		if m = change.Last(); m.BotToMove() {
			m = Must(m.Apply(Action{Verb: Move, By: Bot, Version: m.Version, Move: 1}, epoch())).Last()
		}
	}
	return m, nil
}

func TestLives(t *testing.T) {
	tests := []struct {
		name   string
		mode   Mode
		script string
		want   string
	}{
		{"a daily starts with three", Daily, "", "3 [] open"},
		{"so does an exercise", Exercise, "", "3 [] open"},
		{"a good move costs none", Daily, "5", "3 [5 1] open"},
		{"a bad one is not played, and costs one", Daily, "x3", "2 [] open"},
		{"it cannot be tried twice", Daily, "x3 x3", "2 [] open refuse.illegal_move"},
		{"but it can in a later position", Daily, "x3 5 x3", "1 [5 1] open"},
		{"the third ends it", Daily, "x3 x4 5 x6", "0 [5 1] missed out_of_lives"},
		{"the ladder has one", Puzzle, "x3", "0 [] missed out_of_lives"},
	}
	for _, tt := range tests {
		m, err := attempt(terms(tt.mode), tt.script)
		got := strings.TrimSpace(fmt.Sprintf("%d %d %s %s", m.LivesLeft(), m.Moves, m.PuzzleResult(), m.Ending))
		if err != nil {
			got += " " + err.Error()
		}
		if got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestADoubleClickCostsOneLife(t *testing.T) {
	before := Must(attempt(terms(Daily), ""))
	after := Must(attempt(terms(Daily), "x3"))
	second := Action{Verb: Move, By: ann, Version: before.Version, Move: 4, ThrowsWin: true}
	if _, err := after.Apply(second, epoch()); !errors.Is(err, ErrStaleBoard) || after.NeedsVerdict(second) {
		t.Errorf("got %v", err)
	}
}

func TestPracticeAtAPuzzleKeepsItsLivesAndItsReplies(t *testing.T) {
	m := terms(Daily)
	m.Seed, m.Day = 99, 20000
	m = Must(attempt(m, "x3 x4 x6"))
	for range 2 {
		m = Must(m.Apply(Action{Verb: Rematch, By: ann, Deal: Deal{ID: m.ID + 1, Seed: 1, Start: m.StateAt(0)}}, epoch())).Last()
		if m.Mode != Practice || m.LivesLeft() != PuzzleLives || m.Seed != 99 || m.Day != 20000 {
			t.Fatalf("the practice is %+v", m)
		}
		m = Must(m.Apply(Action{Verb: Resign, By: ann}, epoch())).Last()
	}
}

func TestAReviewSeesTheLastSlipPlayed(t *testing.T) {
	m := Must(attempt(terms(Daily), "x3 5 x6 4"))
	if got := fmt.Sprintf("%d %d", m.WithLastSlipPlayed().Moves, m.Moves); got != "[5 1 6] [5 1 4 1]" {
		t.Errorf("got %s", got)
	}
	m.Slips[1].Ply = 9
	if _, err := m.ReplayedFrom(m.StateAt(0)); err == nil {
		t.Error("a slip past the last move was not taken for damage")
	}
}
