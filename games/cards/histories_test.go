package cards

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sente-bot/sente/games"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

var historyFiles = []string{
	"4566\n11125\n64\n",
	"\ufeff4,5,6,6,\r\n\r\nA,A,A,2,5\r\n,,,,\r\n6,4,,,\r\n",
	"Sample Input\n4566\n11125\n64\nSample Output\n4566 B",
	"Sample Input 1\n4566\nSample Output 1\n4566 B\nSample Input 2\n11125\n64\nOutput: 64 A",
	",4,5,6,6\n,1,1,1,2,5\n,6,4\n",
	"[Input]\n4566\n11125\n64\n[Output]\n4566 B",
	"예제 입력 1\nCase 1:\n4566\nCase 2:\n11125\n64\n예제 출력 1\nCase 1:\n4566 B",
	"Game,First,Second,Third,,\n1,4,5,6,6,\n2,1,1,1,2,5\n3,6,4,,,",
	"Our games\n\nName;Card 1;Card 2;Card 3;Card 4;Card 5;Winner\nAnn;4;5;6;6;;A\nBen;1;1;1;2;5;B\nCy;6;4;;;;A\n\nPlayed in May",
	",0,1,2,3,4\n0,4,5,6,6,\n1,1,1,1,2,5\n2,6,4,,,",
	"Year,Cards\n2020,4566\n2021,11125\n2022,64",
	"0,4566\n1,11125\n2,64",
	"Game,Cards\n1,4566\n2,11125\n3,64",
	"Game,Cards\n1,\"4, 5, 6, 6\"\n2,\"1, 1, 1, 2, 5\"\n3,\"6, 4\"",
	"Date\tCards\n2026-03-01\t4 5 6 6\n2026-03-02\t1 1 1 2 5\n2026-03-03\t6 4",
	"4566 A\n11125 A\n64 A", "4,5,6,6,A\n1,1,1,2,5,B\n6,4,A",
	"Game 1: 4 5 6 6\nGame 2: 1 1 1 2 5\nGame 3: 6 4",
	"Week 3\n4566\n11125\n64",
	"Spiel;Karte 1;Karte 2;Karte 3;Karte 4;Karte 5;Sieger\n3;4;5;6;6;;1\n4;1;1;1;2;5;2\n7;6;4;;;;1",
	"Move A,Move B,Move C,Move D,Move E,Remarks\n4,5,6,6,,fine\n1,1,1,2,5,\n6,4,,,,",
	"4566\n11125\n64\nsee [1]",
	"history\r4566\r11125\r64",
	"```\n1. 4 5 6 6\n2. [1, 1, 1, 2, 5]\n3. 6 and 4\n```",
}

func TestOneHistoryALine(t *testing.T) {
	for _, text := range historyFiles {
		all, err := Must(New(Classic())).ReadHistories(strings.NewReader(text))
		got := ""
		for _, h := range all {
			got += fmt.Sprintf("%d %d", h.Played, h.State.Total())
		}
		if got != "[4 5 6 6] 21[1 1 1 2 5] 10[6 4] 10" {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
}

func TestANumberThatMayBeACardIsAQuestion(t *testing.T) {
	for text, want := range map[string]string{
		"2\n266\n5414":                 "counted [[2 6 6] [5 4 1 4]] lines [[2] [2 6 6] [5 4 1 4]] ",
		"1,2,6\n2,5,4":                 "counted [[2 6] [5 4]] lines [[1 2 6] [2 5 4]] ",
		"\x8e\x8e,\x8eD\n1,2,6\n2,5,4": "counted [[2 6] [5 4]] lines [[1 2 6] [2 5 4]] ",
		"n,cards\n3,4 5 6\n2,1 1":      "counted [[4 5 6] [1 1]] lines [[3 4 5 6] [2 1 1]] ",
		"3 4 5 A\n6 6 A":               "lines [[3 4 5 1] [6 6 1]] lines,no-winner [[3 4 5] [6 6]] ",
		"2\n5 2 B\n3 4 A":              "counted [[5 2] [3 4]] lines [[2] [5 2] [3 4]] ",
		"2\n5 2 A\n3 4 A":              "counted [[5 2 1] [3 4 1]] lines [[2] [5 2 1] [3 4 1]] counted,no-winner [[5 2] [3 4]] lines,no-winner [[2] [5 2] [3 4]] ",
		"1 5 A\n2 3 A":                 "counted [[5 1] [3 1]] lines [[1 5 1] [2 3 1]] counted,no-winner [[5] [3]] lines,no-winner [[1 5] [2 3]] ",
		"Card\n3\n4\n5":                "plain [[3 4 5]] lines [[3] [4] [5]] ",
		"Move,Card\n1,3\n2,4\n3,5":     "plain [[3 4 5]] lines [[3] [4] [5]] ",
	} {
		start, got := Must(New(Classic())), ""
		_, err := start.ReadHistories(strings.NewReader(text))
		question, asks := errors.AsType[*games.Question](err)
		if !asks {
			t.Fatalf("%q: got %v", text, err)
		}
		for _, r := range question.Readings {
			var played [][]games.Move
			for _, h := range Must(start.ReadHistoriesAs(strings.NewReader(text), r.As)) {
				played = append(played, h.Played)
			}
			got += fmt.Sprintf("%s %d ", r.As, played)
		}
		if got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestBadHistories(t *testing.T) {
	for _, tt := range []struct {
		text         string
		cause        games.Cause
		number, line int
	}{
		{"45\r\n\r\n47\r\n", NoSuchCard, 2, 3},
		{"3S 4H\n45", NoSuchCard, 1, 1},
		{"K\n45", NoSuchCard, 1, 1},
		{"5,2,6\n3,,4,4\n", EmptyItem, 2, 2},
		{",2,6\n3,4,4\n", EmptyItem, 1, 1},
		{"5,2,6\n,4,4\n", EmptyItem, 2, 2},
		{",4,4\n", EmptyItem, 1, 0},
		{"history\nn/a\n45", NoSuchCard, 1, 2},
		{"\x82S\n45", NotUTF8, 1, 1}, // a full-width 4 in Shift-JIS
		{"45\noops", NoSuchCard, 2, 2},
		{"45\n4\x965", NotUTF8, 2, 2},
		{strings.Repeat("1 ", 2000), LongHistory, 1, 0},
		{"\n,,\n", NoHistories, 0, 0},
		{"4\x005\x00", NotText, 0, 0},
		{strings.Repeat("4\n", 100_001), TooManyCases, 0, 0},
	} {
		_, err := Must(New(Classic())).ReadHistories(strings.NewReader(tt.text))
		var number, line int
		if c, ok := errors.AsType[*games.CaseError](err); ok {
			number, line = c.Case, c.Err.Line
		}
		if CauseOf(err) != tt.cause || number != tt.number || line != tt.line {
			t.Errorf("%.20q: got %v", tt.text, err)
		}
	}
}

// FuzzReadHistories checks that any text gets a typed refusal, or legal games.
func FuzzReadHistories(f *testing.F) {
	for _, text := range historyFiles {
		f.Add(text)
	}
	start := Must(New(Classic()))
	f.Fuzz(func(t *testing.T, text string) {
		all, err := start.ReadHistories(strings.NewReader(text))
		if err != nil && CauseOf(err) == "" || err == nil && len(all) == 0 {
			t.Fatalf("got %v, %#v", all, err)
		}
		for _, h := range all {
			if again, _, err := start.ReadHistory(fmt.Sprintf("%d", h.Played)); err != nil || again != h.State {
				t.Fatalf("%v reads back as %v, %v", h.Played, again, err)
			}
		}
	})
}
