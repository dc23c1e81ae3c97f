package puzzle

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
	"github.com/sente-bot/sente/games/ends"
)

func TestTheSolverTakesTheSeatThatWins(t *testing.T) {
	row := func(numbers ...int64) games.State { return Must(ends.New(numbers)) }
	classic := Must(cards.New(cards.Classic()))
	tests := []struct {
		name  string
		start games.State
		given []games.Move
		seat  games.Seat
		err   error
	}{
		{"the first player wins this row", row(1, 5, 233, 7), nil, games.First, nil},
		{"and the second this one", row(1, 5, 2), nil, games.Second, nil},
		{"after a losing card, the mover wins", classic, []games.Move{3}, games.Second, nil},
		{"after a winning one, the bot moves first", classic, []games.Move{5}, games.First, nil},
		{"a game that is over is no exercise", classic, []games.Move{6, 6, 6, 6, 5, 2}, games.Second, ErrNothingToWin},
		{"nor one that the bot's first move ends", row(-5), nil, games.Second, ErrNothingToWin},
	}
	for _, tt := range tests {
		e := Exercise{Position: match.Position{Moves: tt.given}, Seed: 1}
		s := Must(games.Replay(tt.start, tt.given))
		if err := e.SetSolution(s, Must(s.Solve(t.Context()))); !errors.Is(err, tt.err) || e.Seat != tt.seat {
			t.Errorf("%s: got the %s seat and %v", tt.name, e.Seat, err)
		}
		if outcome, over := Must(games.Replay(s, e.Line)).Outcome(); !over || outcome.Winner != tt.seat {
			t.Errorf("%s: the line %v does not win", tt.name, e.Line)
		}
		if m := e.Attempt(match.Match{}, 7); m.Players[tt.seat] != 7 || m.Guest() != match.Bot || m.Seed != e.Seed {
			t.Errorf("%s: the attempt is %+v", tt.name, m)
		}
	}
}

func TestANameStaysTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"Ann":       "Ann",
		"山田 太郎":     "山田 太郎",
		`Lee, "Al"`: `Lee, "Al"`,
		"Maya":      "Maya",
		"=1+1":      "'=1+1",
		"+SUM(A1)":  "'+SUM(A1)",
		"-2":        "'-2",
		"@everyone": "'@everyone",
		"＝1+1":      "'＝1+1",
		" =1+1":     "' =1+1",
		"007":       "'007",
		"3/4":       "'3/4",
		"May 5":     "'May 5",
		"true":      "'true",
		"x;=1+1":    "x;'=1+1",
		"":          "",
	} {
		rows := Must(csv.NewReader(bytes.NewReader(ResultsCSV([]Result{{Name: name}}))).ReadAll())
		if got := rows[1][1]; got != want {
			t.Errorf("%q became %q, want %q", name, got, want)
		}
	}
}

func TestTheFileHasEveryKindOfResult(t *testing.T) {
	start := time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC)
	result := func(name string, how match.PuzzleResult, lives int, finished time.Time) Result {
		return Result{Name: name, ExerciseAttempt: match.ExerciseAttempt{User: 9, Result: how, Lives: lives, Started: start, Finished: finished}}
	}
	got := string(ResultsCSV([]Result{
		result("a", match.Solved, 2, start.Add(time.Minute)), result("b", match.Missed, 0, start.Add(time.Hour)), result("c", match.Unfinished, 3, time.Time{}),
	}))
	want := fmt.Sprint("\ufeffplace,name,mention,result,lives,started_utc,finished_utc,lives_lost_at_moves\r\n",
		"1,a,<@9>,solved,2,2027-03-01 12:00:00,2027-03-01 12:01:00,\r\n",
		",b,<@9>,missed,0,2027-03-01 12:00:00,2027-03-01 13:00:00,\r\n",
		",c,<@9>,open,3,2027-03-01 12:00:00,,\r\n")
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
