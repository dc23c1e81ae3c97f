package ends

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sente-bot/sente/games"
)

func readCases(text string) (Input, error) { return ReadCases(strings.NewReader(text), ReadOptions{}) }

// The right values in this file are model-labelled.

// layouts all hold the same two cases. The value says whether they have counts.
var layouts = map[string]bool{
	"[7,9,1,2]\n[6,8,4]\n": false, "[[7, 9, 1, 2], [6, 8, 4]]": false, "[7,9,1,2] [6,8,4]": false,
	"cases = [\n  [7, 9, 1, 2],\n  [6, 8, 4],\n]\n": false, "int a[2][4] = {{7,9,1,2},{6,8,4}};": false,
	`{"cases": [[7,9,1,2],[6,8,4]]}`: false, "```\n[7,9,1,2]\n\n[6,8,4]\n```": false,
	"7 9 1 2\n6 8 4": false, "\ufeff7,9,1,2\r\n6,8,4,\r\n,,,\r\n": false, "1. 7, 9, 1, 2\n2. 6, 8, 4": false,
	"nums = [7,9,1,2]\nnums = [6,8,4]": false, "Case 1: 7 9 1 2\nCase 2: 6 8 4": false, "- [7,9,1,2]\n- [6,8,4]": false,
	"Example 1:\nInput: nums = [7,9,1,2]\nOutput: true\n\nExample 2:\nInput: nums = [6,8,4]\nOutput: true": false,
	"Input: a[] = [7,9,1,2]\nOutput: 15 (7 + 8)\nInput: a[] = [6,8,4]\nOutput: 10":                         false,
	"2\n4\n7 9 1 2\n3\n6 8 4\n": true, "4\n7 9 1 2\n3\n6 8 4\n": true, "4\n7 9 1 2\n\n3\n6 8 4\n0\n": true,
	"4 7 9 1 2\n3 6 8 4\n0\n": true, "2\r4 7 9 1 2\r3 6 8 4": true, "2\n7 9 1 2\n6 8 4": true, "2\n[7,9,1,2]\n[6,8,4]": true,
	"2\n4\n7 9 1\n2\n3\n6 8 4": true,
	"Input\nThe first line has one number.\nOutput\nThe winner.\nSample Input\n2\n4\n7 9 1 2\n3\n6 8 4\nSample Output\n5\n2": true,
	"入力例 1\n4\n7 9 1 2\n出力例 1\n5\n入力例 2\n3\n6 8 4\n出力例 2\n2":                                                                 true,
}

func TestLayoutsOfTwoCases(t *testing.T) {
	for text, counted := range layouts {
		got, err := readCases(text)
		if diff := cmp.Diff(Input{Rows: [][]int64{{7, 9, 1, 2}, {6, 8, 4}}, Counted: counted}, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

// tables all hold 8, 15, 3, 7.
var tables = map[string]Part{
	"label,value\nRed,8\nBlue,15\nGreen,3\nGold,7\n":                        {Column: 2, Label: "value"},
	",0\n0,8\n1,15\n2,3\n3,7\n":                                             {Column: 2, Label: "0"},
	"8;a\n15;b\n;\n3;c\n7;d":                                                {Column: 1},
	"1\t8\n2\t15\n3\t3\n4\t7":                                               {Column: 2},
	"0     8\n1    15\n2     3\n3     7\ndtype: int64":                      {Column: 2},
	"Red: 8\nDark blue: 15\nGreen: 3\nGold: 7":                              {Column: 2},
	"Sales 2024\n\nid,name,n\n1,\"a, b\",8\n2,c,15\n3,,3\n4,e 5,7\nDone":    {Column: 3, Label: "n"},
	"day,n\n2024-01-05,$8\n2024-01-06,$15\n2024-01-07,$3\n2024-01-08,$7":    {Column: 2, Label: "n"},
	"| k | v |\n|---|--:|\n| a | 8 |\n| b | **15** |\n| c | 3 |\n| d | 7 |": {Column: 2, Label: "v"},
	"k,v\nCaf\xe9,8\n1\x8c\x8e,15\nc,3\nd,7\nTotal,33":                      {Column: 2, Label: "v"},
	"| k | 2024 |\n|---|---|\n| a | 8 |\n| b | 15 |\n| c | 3 |\n| d | 7 |":  {Column: 2, Label: "2024"},
	"|a|8|\n+--+\n|b|15|\n+--+\n|c|3|\n+--+\n|d|7|\n+--+":                   {Column: 2},
	"4月,8\n5月,15\n6月,3\n7月,7":                                               {Column: 2},
	"1st,8\n2nd,15\n3rd,3\n4th,7":                                           {Column: 2},
	"|k|2024|\n|:-:|:-:|\n|a|8|\n|b|15|\n|c|3|\n|d|7|":                      {Column: 2, Label: "2024"},
	"name,a,b,c,d\ncoins,8,15,3,7":                                          {Row: 2, Label: "coins"},
	"i,1,2,3,4\nv,8,15,3,7":                                                 {Row: 2, Label: "v"},
	"0,1,2,3\n8,15,3,7":                                                     {Row: 2},
	",a,b,c,d\n0,8,15,3,7":                                                  {Row: 2, Label: "0"},
}

func TestATableGivesItsOneSeries(t *testing.T) {
	for text, part := range tables {
		got, err := readCases(text)
		if diff := cmp.Diff(Input{Rows: [][]int64{{8, 15, 3, 7}}, Table: part, Ignored: got.Ignored}, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

func TestATotalIsQuotedAndNotPlayed(t *testing.T) {
	for text, want := range map[string]string{
		"A,5\nB,9\nC,3\n総計,17":                         "総計,17",
		"A,5\nB,9\nC,3\n計,17":                          "計,17",
		"A,5\nB,9\nC,3\n小計,17":                         "小計,17",
		"Item,A,B,C,Total\nPts,5,9,3,17":               "Total 17",
		"|A|B|C|Total|\n|---|---|---|--:|\n|5|9|3|17|": "Total 17",
		"A,B,C,Total\n5,9,3,17":                        "Total 17",
		"k,v\nA,5\nB,9\nC,3\nTotal,17\nAverage,5.7":    "Total,17; Average,5.7",
		"k,v\nA,5\nB,9\nC,3\n,17":                      ",17",
		"k,v\nTotal,17\nA,5\nB,9\nC,3":                 "Total,17",
		"k,v\nA,5\nB,9\nSubtotal,14\nC,3\nTotal,17":    "Subtotal,14; Total,17",
		"|A|5|\n|B|9|\n|C|3|\n|**Total**|17|":          "|**Total**|17|",
		"k,v\nA,5\nB,9\n,3":                            "",
		"Total,5\nTotal,9\nTotal,3":                    "",
	} {
		if got, err := readCases(text); err != nil || fmt.Sprint(got.Rows) != "[[5 9 3]]" || got.Ignored != want {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestCounts(t *testing.T) {
	for _, tt := range []struct{ text, plain, counted string }{
		{"4 20 70 95 35", "[[4 20 70 95 35]]?", "[[20 70 95 35]]"},
		{"1\n12\n", "[[1 12]]?", "[[12]]"},
		{"4\n3\n9\n1\n2\n", "[[4 3 9 1 2]]?", "[[3 9 1 2]]"},
		{"3\n2 9 3", "[[2 9 3]]", "[[2 9 3]]"},
		{"6\n3 8 1 9\n6 2\n", "[[3 8 1 9 6 2]]", "[[3 8 1 9 6 2]]"},
		{"1\n3\n5 8 1", "[[5 8 1]]", "[[5 8 1]]"},
		{"Sample Input 1\n4\n20 70 95 35\nSample Output 1\n10\n", "[[20 70 95 35]]", "[[20 70 95 35]]"},
		{"Sample Input\n1\n4 5 3 7 10\nSample Output\n15", "[[5 3 7 10]]", "[[5 3 7 10]]"},
		{"[1,8]\n[1,8]", "[[1 8] [1 8]]", "[[8] [8]]"},
		{"1 5 2\n8 3 7", "[[1 5 2] [8 3 7]]", "bad_count"},
		{"SAMPLE INPUT (file a.in)\n3\n4 7\n5\nSAMPLE OUTPUT (file a.out)\n9 7", "[[4 7 5]]", "[[4 7 5]]"},
		{"id,v\n1,200\n2,400", "[[200 400]]", "bad_count"},
		{"2 4 5 3 7 10 4 8 15 3 7", "[[2 4 5 3 7 10 4 8 15 3 7]]", "[[5 3 7 10] [8 15 3 7]]"},
		{"2 9 3 1 8 0", "[[2 9 3 1 8 0]]", "[[9 3] [8]]"},
		{"2 1 5 2 7 8", "[[2 1 5 2 7 8]]", "bad_count"},
		{"5 20 70", "[[5 20 70]]", "bad_count"},
		{"2\n1\n5\n2\n7\n8", "[[2 1 5 2 7 8]]", "[[5] [7 8]]"},
		{"[2,9,3]\n[1,8]", "[[2 9 3] [1 8]]", "[[9 3] [8]]"},
		{"[2,9,3]\n[4,8]", "[[2 9 3] [4 8]]", "bad_count"},
	} {
		for counted, want := range map[bool]string{false: tt.plain, true: tt.counted} {
			in, err := ReadCases(strings.NewReader(tt.text), ReadOptions{Counted: counted})
			got := fmt.Sprint(in.Rows)
			if in.MaybeCount {
				got += "?"
			} else if err != nil {
				got = string(causeOf(err))
			}
			if got != want {
				t.Errorf("%q, counted %t: got %s, want %s", tt.text, counted, got, want)
			}
		}
	}
}

var badCases = []struct {
	text         string
	cause        games.Cause
	number, line int // the number is 0 if no one case is at fault
}{
	{"[1,2]\n\n[3,x]\n[4]", NotInteger, 2, 3},
	{"[[1,2],[],[4]]", NoNumbers, 2, 1},
	{"[[1,2],\n[3,4", Unbalanced, 2, 2},
	{"2\n2\n1 5\n3\n7 8.5 9", NotInteger, 2, 5},
	{"2\n3\n1 5 6\n3\n7 8", BadCount, 2, 4},
	{"2\n4\n1 5 6\n2\n7 8", BadCount, 1, 2},
	{"2 1 5\n3 7 8 9\n4 1 1\n0", BadCount, 3, 3},
	{"Input\n1 5\nOutput\n4\nInput\n1 2.5\nOutput\n1", NotInteger, 2, 6},
	{"5\n2\n1 5\n3\n7 8 9", BadCount, 0, 1},
	{"value\n8\n15\n-3\n7\n\"1,200\"", Grouping, 0, 6},
	{"[1, 2", Unbalanced, 0, 0},
	{"7 9 1\n6 8 4\n5 5", Columns, 0, 1},
	{"7,9,1\n6,8,4", Columns, 0, 1},
	{"3 40\n6 8 4", Columns, 0, 1},
	{"8, 15,\n3, 7, 9\n1, 2", Columns, 0, 1},
	{"Step 1: [6,2,3]\nStep 2: [2,3]", SeveralLists, 0, 1},
	{"Ann leaves [6,2,3]\nBob leaves [9,3]", SeveralLists, 0, 2},
}

func TestABadCaseIsNamed(t *testing.T) {
	for _, tt := range badCases {
		in, err := readCases(tt.text)
		number := 0
		if c, ok := errors.AsType[*games.CaseError](err); ok {
			number = c.Case
		}
		if e, ok := errors.AsType[*games.InputError](err); !ok || e.Cause != tt.cause || e.Line != tt.line || number != tt.number {
			t.Errorf("%q: got %v, %v", tt.text, in.Rows, err)
		}
	}
}

func TestTheLimitsOfCases(t *testing.T) {
	if in, err := readCases(strings.Repeat("[7]\n", MaxCases)); err != nil || len(in.Rows) != MaxCases {
		t.Errorf("%d cases, %v", len(in.Rows), err)
	}
	for text, want := range map[string]games.Cause{
		strings.Repeat("[7]\n", MaxCases+1):                         TooManyCases,
		strings.Repeat("2 7 8\n", MaxCases+1):                       TooManyCases,
		strings.Repeat("["+strings.Repeat("7,", 1000)+"7]\n", 1000): TooMany,
		strings.Repeat("a ", 200_000):                               TooMuchText,
	} {
		if _, err := readCases(text); causeOf(err) != want {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}

func TestMemoryIsInProportionToAListOfLists(t *testing.T) {
	text := listOfLists(100, 1400)
	if _, allocated := cost(1, func() { _, _ = readCases(text) }); allocated > 20*float64(len(text)) {
		t.Errorf("%.0f bytes for a text of %d", allocated, len(text))
	}
}

// FuzzReadCases checks that any text gets a typed refusal, or rows that read back the same.
func FuzzReadCases(f *testing.F) {
	for _, text := range spellings {
		f.Add(text, false)
	}
	for text, counted := range layouts {
		f.Add(text, counted)
	}
	for text := range tables {
		f.Add(text, false)
	}
	for _, tt := range badCases {
		f.Add(tt.text, false)
	}
	f.Fuzz(func(t *testing.T, text string, counted bool) {
		got, err := ReadCases(strings.NewReader(text), ReadOptions{Counted: counted})
		if err != nil {
			c, inCase := errors.AsType[*games.CaseError](err)
			if causeOf(err) == "" || strings.ContainsAny(err.Error(), "\r\n") || inCase && c.Err.Line == 0 {
				t.Fatalf("refused with %#v", err)
			}
			return
		}
		again, err := readCases(strings.ReplaceAll(fmt.Sprint(got.Rows), " ", ", "))
		if err != nil || !cmp.Equal(again.Rows, got.Rows) {
			t.Fatalf("%v reads back as %v, %v", got.Rows, again.Rows, err)
		}
	})
}

func TestALargeTable(t *testing.T) {
	body := strings.Repeat("a long label for this row,$12\n", 40_000)
	if in, err := readCases(body); err != nil || len(in.Rows[0]) != 40_000 {
		t.Errorf("with a unit: %v", err)
	}
	_, err := readCases(strings.ReplaceAll(body, "$", "") + "last,\n")
	if e, ok := errors.AsType[*games.InputError](err); !ok || e.Cause != EmptyItem || e.Line != 40_001 {
		t.Errorf("with its last cell empty: %v", err)
	}
}
