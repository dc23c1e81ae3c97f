package cards

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sente-bot/sente/games"
	. "github.com/sente-bot/sente/games/internal/gametest"
	"github.com/sente-bot/sente/games/internal/rows"
)

var histories = []struct {
	ranks int
	text  string
	cards []games.Move
	cause games.Cause
}{
	{6, "", nil, ""},
	{6, "2516", []games.Move{2, 5, 1, 6}, ""},
	{6, "5 2 A", []games.Move{5, 2, 1}, ""},
	{6, "played = [5,2,1]", []games.Move{5, 2, 1}, ""},
	{6, "5 -> 2 → ace.", []games.Move{5, 2, 1}, ""},
	{6, "５、２、Ａ", []games.Move{5, 2, 1}, ""},
	{6, "6-2, 5-1", []games.Move{6, 2, 5, 1}, ""},
	{6, "5, 2 and 6", []games.Move{5, 2, 6}, ""},
	{6, "5 and", nil, NoSuchCard},
	{6, "11", []games.Move{1, 1}, ""},
	{13, "1 10 j Q♠", []games.Move{1, 10, 11, 12}, ""},
	{13, "A10K", []games.Move{1, 10, 13}, ""},
	{13, "11 2", []games.Move{11, 2}, ""},
	{13, "112", nil, RunTogether},
	{6, "5 7 1", nil, NoSuchCard},
	{6, "5 12", nil, NoSuchCard},
	{6, "5 -3", nil, NoSuchCard},
	{6, "1.5", nil, NoSuchCard},
	{6, "1: 5", nil, NoSuchCard},
	{6, "105", nil, NoSuchCard},
	{6, "3,,4,4", nil, EmptyItem},
	{6, `3,"",4`, nil, EmptyItem},
	{6, "[, 4, 4]", nil, EmptyItem},
	{6, "3; ;4", nil, EmptyItem},
	{6, "| 3 | | 4 |", nil, EmptyItem},
	{6, "3\t\t4\t4", nil, EmptyItem},
	{6, "3\t\t4\t\t4", []games.Move{3, 4, 4}, ""},
	{6, "3,4,,,", []games.Move{3, 4}, ""},
	{6, "||3|| ||4||", []games.Move{3, 4}, ""},
	{6, "3 4 5 [1]", nil, rows.SeveralLists},
	{6, "22222", nil, TooManyCopies},
	{6, "6666551", nil, AfterBust},
}

func TestReadHistory(t *testing.T) {
	for _, tt := range histories {
		if _, cards, err := Must(New(Deck(tt.ranks, 4))).ReadHistory(tt.text); CauseOf(err) != tt.cause || !slices.Equal(cards, tt.cards) {
			t.Errorf("%q: got %v, %v", tt.text, cards, err)
		}
	}
}

func TestWhoeverBustsHasLost(t *testing.T) {
	s, _, err := Must(New(Classic())).ReadHistory("666655")
	if a := Must(Analyze(t.Context(), Must(s, err))); a.Winner != games.First || s.Total() != 34 || len(a.Line) > 0 {
		t.Errorf("total %d, %+v", s.Total(), a)
	}
}

func TestReadCode(t *testing.T) {
	if s := Must(Must(New(Classic())).ReadCode("１１４ ４３２")); s.Total() != 26 || s.Code() != "114432" {
		t.Errorf("total %d, code %s", s.Total(), s.Code())
	}
	for code, want := range map[string]games.Cause{"199999": CodeDigit, "000000": CodeTotal, "4444": CodeShape, "44x444": CodeShape} {
		if _, err := Must(New(Classic())).ReadCode(code); CauseOf(err) != want {
			t.Errorf("%s: got %v, want %s", code, err, want)
		}
	}
}

func TestTheCodeOfABustReadsBack(t *testing.T) {
	bust, _, err := Must(New(Classic())).ReadHistory("6 6 6 6 5 5")
	if got := Must(Must(New(Classic())).ReadCode(Must(bust, err).Code())); got != bust {
		t.Errorf("%v reads back as %v", bust, got)
	}
	if s := Must(Must(New(Classic())).ReadCode("443420")); s.Total() != 37 {
		t.Errorf("a 6 played on 31 is read as %v", s)
	}
	if _, err := Must(New(Classic())).ReadCode("444320"); CauseOf(err) != CodeTotal {
		t.Errorf("a total of 38 was past the limit a card earlier, but got %v", err)
	}
}

// FuzzRead checks that any text gets a typed refusal or reads back the same.
func FuzzRead(f *testing.F) {
	for _, tt := range histories {
		f.Add(uint8(tt.ranks-1), tt.text)
	}
	f.Fuzz(func(t *testing.T, ranks uint8, text string) {
		v := Deck(1+int(ranks)%MaxRanks, 4)
		if s, err := Must(New(v)).ReadCode(text); err != nil && CauseOf(err) == "" || err == nil && Must(Must(New(v)).ReadCode(s.Code())) != s {
			t.Fatalf("as a code: %v", err)
		}
		s, cards, err := Must(New(v)).ReadHistory(text)
		if err != nil {
			if CauseOf(err) == "" {
				t.Fatalf("refused with %#v", err)
			}
			return
		}
		var names []string
		for _, card := range cards {
			names = append(names, Name(card))
		}
		if again, _, err := Must(New(v)).ReadHistory(fmt.Sprint(names)); err != nil || again != s {
			t.Fatalf("%v reads back as %s, %v", names, again.Code(), err)
		}
	})
}
