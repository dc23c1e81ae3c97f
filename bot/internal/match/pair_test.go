package match

import (
	"fmt"
	"math/rand/v2"
	"testing"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
	"github.com/sente-bot/sente/games/ends"
)

// playPair plays a rated match, which ann begins, by a script: L and R are moves, a
// and b are resignations by ann and ben, and T is a timeout.
func playPair(start games.State, script string) Match {
	m := Must(terms(Rated).Begin(Deal{Start: start}, epoch())).Last()
	for _, step := range script {
		m = Must(m.Apply(scripted(m, step), epoch())).Last()
	}
	return m
}

func scripted(m Match, step rune) Action {
	switch step {
	case 'a':
		return Action{Verb: Resign, By: ann}
	case 'b':
		return Action{Verb: Resign, By: ben}
	case 'T':
		return Action{Verb: Expire}
	case 'R':
		return Action{Verb: Move, By: m.ToMove(), Version: m.Version, Move: ends.Right}
	default:
		return Action{Verb: Move, By: m.ToMove(), Version: m.Version, Move: ends.Left}
	}
}

// forAnn words a pair from her side. She is second in the second game.
func forAnn(pair Pair) string {
	return fmt.Sprint(pair.Points(games.Second), " with ", pair.Totals[games.Second], " to ", pair.Totals[games.First])
}

func TestAPairGoesToPointsHoweverItsGamesEnd(t *testing.T) {
	row := Must(ends.New([]int64{9, 1, 2, 8, 3})) // 23 in all
	tests := []struct{ name, script, want string }{
		{"the same play in both games is a draw", "LLLLL" + "LLLLL", "0.5 with 23 to 23"},
		{"the larger win takes it", "LLLLL" + "LRRLL", "0 with 18 to 28"},
		{"resigning the second game gives up what is left", "LLLLL" + "La", "0 with 14 to 32"},
		{"so does running out of time", "LLLLL" + "LT", "0 with 14 to 32"},
		{"so does resigning the first", "Lb" + "LLLLL", "1 with 32 to 14"},
		{"whoever gives up later keeps more", "LLb" + "La", "0 with 22 to 24"},
		{"two games given up at once are a draw", "b" + "a", "0.5 with 23 to 23"},
		{"two wins take it", "b" + "b", "1 with 46 to 0"},
	}
	for _, tt := range tests {
		if got := forAnn(playPair(row, tt.script).Pair()); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestAPairWithoutPointsIsDrawnAtOneAll(t *testing.T) {
	row := Must(ends.New([]int64{9, 1, 2, 8, 3}))
	announcedAsDraw := playPair(row, "LLLLL"+"La")
	announcedAsDraw.PreviousEnding = ""
	firstFormat := playPair(row, "LLLLL"+"La")
	firstFormat.PreviousEnding, firstFormat.PreviousMoves = "", nil

	for name, m := range map[string]Match{
		"cards have none":                    playPair(Must(cards.New(cards.Classic())), "ba"),
		"a stored result does not change":    announcedAsDraw,
		"the first game's moves are unknown": firstFormat,
	} {
		if pair := m.Pair(); pair.Won || pair.Scored {
			t.Errorf("%s: got %+v", name, pair)
		}
	}
}

func TestGivingUpNeverBeatsPlayingOn(t *testing.T) {
	rng := rand.New(rand.NewPCG(18, 1))
	for range 300 {
		row := Must(ends.New(Must(ends.Deal(5, rng))))
		moves := ""
		for ply := range 10 {
			if lastNumber := ply%5 == 4; lastNumber || rng.IntN(2) == 0 {
				moves += "L"
			} else {
				moves += "R"
			}
		}
		playedOut := playPair(row, moves).Pair().Points(games.Second)
		for ply := range 10 {
			script := moves[:ply] + "a"
			if ply < 5 {
				script += moves[5:]
			}
			if resigned := playPair(row, script).Pair().Points(games.Second); resigned > playedOut {
				t.Fatalf("on %v, %s gives ann %v, but %s only %v", row.Row(), script, resigned, moves, playedOut)
			}
		}
	}
}
