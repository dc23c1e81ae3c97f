package games_test

import (
	"fmt"
	"testing"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
	"github.com/sente-bot/sente/games/ends"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

func TestValuesPrintReadably(t *testing.T) {
	row := Must(ends.New([]int64{1, 5, 233, 7}))
	plies := Must(games.Review(row, Must(row.Solve(t.Context())), []games.Move{ends.Right, ends.Right}))
	late := Must(Must(cards.New(cards.Classic())).ReadCode("114432"))
	table := Must(Must(cards.New(cards.Variant{Ranks: 4, Copies: 4, Limit: 22})).Table(t.Context()))
	for _, tt := range []struct {
		value fmt.Stringer
		want  string
	}{
		{plies[0], "[1 5 233 7] 0:0, first to move: move 1, threw the win (loss by 222); best [0] (win by 222)"},
		{plies[1], "[1 5 233] 7:0, second to move: move 1, best move (win by 222)"},
		{games.GavePoints, "gave points"},
		{games.Value{Win: true}, "win"},
		{Must(ends.Analyze([]int64{2, 7})), "first wins, 7 to 2; line RL"},
		{Must(plies[1].State.(ends.State).Table(t.Context())), "table of [1 5 233]"},
		{ends.State{}, "[] first wins, 0 to 0"},
		{late, "114432, total 26 of 31, second to move"},
		{Must(late.Play(5)).(cards.State), "114422, total 31 of 31, second wins"},
		{Must(cards.Analyze(t.Context(), late)), "second wins; winning cards 5; line 5"},
		{table, "table of 4444, total 0 of 22, first to move"},
		{Must(table.Strategy(t.Context())), "first wins; open with A; at 3434 take A; at 1434 take 4; " +
			"make one of [7 12 17 22] with the highest card that does; otherwise take 4"},
	} {
		if got := fmt.Sprint(tt.value); got != tt.want {
			t.Errorf("got %q, want %q", got, tt.want)
		}
	}
	if got := fmt.Sprintf("%d %v", games.ThrewWin, ends.Right); got != "2 1" {
		t.Errorf("numbers print as %q", got)
	}
}
