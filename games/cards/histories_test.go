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

func TestBadHistories(t *testing.T) {
	for _, tt := range []struct {
		text         string
		cause        games.Cause
		number, line int
	}{
		{"45\r\n\r\n47\r\n", NoSuchCard, 2, 3},
		{"K\n45", NoSuchCard, 1, 1},
		{"5,2,6\n3,,4,4\n", EmptyItem, 2, 2},
		{",2,6\n3,4,4\n", EmptyItem, 1, 1},
		{"5,2,6\n,4,4\n", EmptyItem, 2, 2},
		{",4,4\n", EmptyItem, 1, 1},
		{"history\nn/a\n45", NoSuchCard, 1, 2},
		{"\x82S\n45", NotUTF8, 1, 1}, // a full-width 4 in Shift-JIS
		{"45\noops", NoSuchCard, 2, 2},
		{"45\n4\x965", NotUTF8, 2, 2},
		{strings.Repeat("1 ", 2000), LongHistory, 1, 1},
		{strings.Repeat(strings.Repeat("> ", 500)+"4\n", 2000), TooMuchText, 0, 0},
		{"\n,,\n", NoHistories, 0, 0},
		{"4\x005\x00", NotText, 0, 0},
		{strings.Repeat("4\n", 100_001), TooManyCases, 0, 0},
	} {
		_, err := Must(New(Classic())).ReadHistories(strings.NewReader(tt.text))
		var number, line int
		if c, ok := errors.AsType[*games.CaseError](err); ok {
			number, line = c.Case, c.Err.Line
		}
		if causeOf(err) != tt.cause || number != tt.number || line != tt.line {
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
		if err != nil && causeOf(err) == "" || err == nil && len(all) == 0 {
			t.Fatalf("got %v, %#v", all, err)
		}
		for _, h := range all {
			if again, _, err := start.ReadHistory(fmt.Sprintf("%d", h.Played)); err != nil || again != h.State {
				t.Fatalf("%v reads back as %v, %v", h.Played, again, err)
			}
		}
	})
}
