package rows

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/sente-bot/sente/games"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

// The right values in this package's tests are model-labelled.

func TestMain(m *testing.M) { Main(m) }

// outcome words what comes of a text: its rows, "ask" and the readings, or a cause and what it quotes.
func outcome(text string, as games.As) string {
	in, err := Read(strings.NewReader(text), as)
	if question, ok := errors.AsType[*games.Question](err); ok {
		return strings.Replace(question.Error(), "ambiguous:", "ask", 1)
	}
	if e, ok := errors.AsType[*games.InputError](err); ok {
		return strings.TrimSpace(string(e.Cause) + " " + e.Piece)
	}
	return fmt.Sprint(Must(in, err).Rows)
}

func check(t *testing.T, want string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if got := outcome(text, ""); got != want {
			t.Errorf("%.90q: got %s, want %s", text, got, want)
		}
	}
}

// spellings all mean 8, -3, 120.
var spellings = []string{
	"8 -3 120", "8,-3,120", "8; -3; 120", "8\t-3\t120\n", "8, -3, 120.",
	"[8, -3, 120]", "{8,-3,120}", "(8, -3, 120)", "[[8, -3, 120]]", "[\n  8,\n  -3,\n  120,\n]\n",
	`["8", "-3", "120"]`, `['8', '-3', '120']`, `"8","-3","120"`, "[8; -3; 120]", "[  8  -3 120]", "[8 -3\n 120]",
	"nums = [8,-3,120]", "nums: 8 -3 120", "int a[3] = {8, -3, 120};", "vector<int> v = {8, -3, 120};",
	"xs := []int64{8, -3, 120}", "xs := [3]int{8, -3, 120}", "let a: [i32; 3] = [8, -3, 120];",
	"new long[]{8L, -3L, 120L}", "c(8, -3, 120)", "@(8, -3, 120)", "(3) [8, -3, 120]",
	"{\n 8, // first\n -3, # second\n 120\n}", `{"nums": [8, -3, 120]}`,
	"```python\n[8, -3, 120]\n```", "```\n8 -3 120\n```", "```text\n8\n-3\n120\n```", "**8 -3 120**", "||8 -3 120||",
	"Input: nums = [8,-3,120]\nOutput: true\n", "who wins on 8 -3 120?", "<@1234> who wins 8, -3, 120 please",
	"8, -3, 120, who wins that?",
	"[np.int64(8), np.int64(-3), np.int64(120)]", "array([8., -3., 120.])", "array([8, -3, 120], dtype=int32)",
	"8.0e+00\n-3.00\n1.2E2", "ans =\n\n   8   -3   120\n", "- 8\n- -3\n- 120\n",
	"| 8 | -3 | 120 |",
	"[8, −3, 120]", "８、－３、１２０", "配列8,-3,120で勝つのは？", "【8，-3，120】", "8\u00a0-3 120",
	"\ufeff8\r\n-3\r\n120\r\n", "8\r-3\r120\r", `"8,-3,120"`, "\n\n8\n\n-3\n\n120\n\n", "8,,\n-3,,\n120,,\n,,\n", ";8\n;-3\n;120",
	"8, -3 and 120", "8, -3, and 120.", "8 and -3 and 120", "The coins are 8, -3 and 120. Who wins?", "8と-3と120",
	"$8, -$3, $120", "$8 $-3 $120", "8 €; -3 €; 120 €", "8円、-3円、120円", "8%\n-3%\n120%", "8 kg, -3 kg and 120 kg", "[8pts, -3pts, 120pts]",
	"(8, -3, **120**)", "*8*, -3, __120__", "* 8\n* -3\n* 120", "• 8\n• -3\n• 120", "> 8\n> -3\n> 120",
	`$ a\ =\ (8,\ -3,\ 120) $`, "$8$, $-3$ and $120$", `\(\left[8,\,-3,\;\mathbf{120}\right]\)`, `$$\{8, -3, 120\}$$`,
	"1. 8\n2. -3\n3. 120", "1) 8\n2) -3\n3) 120", "1. 8\n1. -3\n1. 120", "1. 8, -3, 120", "8. -3. 120.", "In [3]: row\nOut[3]: array([  8,  -3, 120])", "(8,\n-3,\n120) // ok", "1. $8\n2. -$3\n3. $120",
	"Input: a = [8,-3,120]\nOutput: true\nExplanation: Ann leaves [-3, 120].",
	"Input: 8 -3 120 Output: 5 6 7 8", "### Sample Input 1\n```\n8 -3 120\n```\n### Sample Output 1\n```\n1 2 3 4\n```",
}

func TestSpellingsOfOneRow(t *testing.T) { check(t, "[[8 -3 120]]", spellings...) }

// twoCases all hold the same two cases.
var twoCases = []string{
	"[7,9,1,2]\n[6,8,4]\n", "[[7, 9, 1, 2], [6, 8, 4]]", "[7,9,1,2] [6,8,4]",
	"cases = [\n  [7, 9, 1, 2],\n  [6, 8, 4],\n]\n", "int a[2][4] = {{7,9,1,2},{6,8,4}};",
	`{"cases": [[7,9,1,2],[6,8,4]]}`, "```\n[7,9,1,2]\n\n[6,8,4]\n```",
	"nums = [7,9,1,2]\nnums = [6,8,4]", "Case 1: 7 9 1 2\nCase 2: 6 8 4", "- [7,9,1,2]\n- [6,8,4]",
	"Example 1:\nInput: nums = [7,9,1,2]\nOutput: true\n\nExample 2:\nInput: nums = [6,8,4]\nOutput: true",
	"Input: a[] = [7,9,1,2]\nOutput: 15 (7 + 8)\nInput: a[] = [6,8,4]\nOutput: 10",
	"2\n4\n7 9 1 2\n3\n6 8 4\n", "4\n7 9 1 2\n3\n6 8 4\n", "4\n7 9 1 2\n\n3\n6 8 4\n0\n",
	"4 7 9 1 2\n3 6 8 4\n0\n", "2\r4 7 9 1 2\r3 6 8 4", "2\n[7,9,1,2]\n[6,8,4]",
	"2\n4\n7 9 1\n2\n3\n6 8 4",
	"Input\nThe first line has one number.\nOutput\nThe winner.\nSample Input\n2\n4\n7 9 1 2\n3\n6 8 4\nSample Output\n5\n2",
	"入力例 1\n4\n7 9 1 2\n出力例 1\n5\n入力例 2\n3\n6 8 4\n出力例 2\n2",
}

func TestLayoutsOfTwoCases(t *testing.T) { check(t, "[[7 9 1 2] [6 8 4]]", twoCases...) }

// tables all hold 8, 15, 3, 7.
var tables = map[string]Part{
	"label,value\nRed,8\nBlue,15\nGreen,3\nGold,7\n":                        {Column: 2, Label: "value"},
	",0\n0,8\n1,15\n2,3\n3,7\n":                                             {Column: 2, Label: "0"},
	"8;a\n;\n15;b\n3;c\n7;d":                                                {Column: 1},
	"1\t8\n2\t15\n3\t3\n4\t7":                                               {Column: 2},
	"0     8\n1    15\n2     3\n3     7\ndtype: int64":                      {Column: 2},
	"Red: 8\nDark blue: 15\nGreen: 3\nGold: 7":                              {Column: 2},
	"Sales 2024\n\nid,name,n\n1,\"a, b\",8\n2,c,15\n3,,3\n4,e 5,7\nDone":    {Column: 3, Label: "n"},
	"day,n\n2024-01-05,$8\n2024-01-06,$15\n2024-01-07,$3\n2024-01-08,$7":    {Column: 2, Label: "n"},
	"| k | v |\n|---|--:|\n| a | 8 |\n| b | **15** |\n| c | 3 |\n| d | 7 |": {Column: 2, Label: "v"},
	"k,v\nCaf\xe9,8\n1\x8c\x8e,15\nc,3\nd,7\nTotal,33":                      {Column: 2, Label: "v"},
	"|a|8|\n+--+\n|b|15|\n+--+\n|c|3|\n+--+\n|d|7|\n+--+":                   {Column: 2},
	"4月,8\n5月,15\n6月,3\n7月,7":                                               {Column: 2},
	"1st,8\n2nd,15\n3rd,3\n4th,7":                                           {Column: 2},
	"name,a,b,c,d\ncoins,8,15,3,7":                                          {},
	"i,1,2,3,4\nv,8,15,3,7":                                                 {},
	"0,1,2,3\n8,15,3,7":                                                     {},
	",a,b,c,d\n0,8,15,3,7":                                                  {},
}

func TestATableGivesItsOneSeries(t *testing.T) {
	for text, part := range tables {
		check(t, "[[8 15 3 7]]", text)
		if in, _ := Read(strings.NewReader(text), ""); in.Table != part {
			t.Errorf("%q: took %+v", text, in.Table)
		}
	}
}

// outcomes holds, under what must come of them, texts of every other kind.
var outcomes = map[string][]string{
	"[[5 9 3]]": {
		"3\n5 9 3\n", "1\n3 5 9 3", "3\n[5, 9, 3]", "n = 3\n5 9 3", "3,,\n5,9,3", "Input:\n3\n5 9 3\nOutput:\n13", "3\n5 9\n3",
		"value\n5\n9\n3\n", "value,note\n5,\n9,\n3,", "a,b,c\n5,9,3\n", "Gr\xf6\xdfe\n5\n9\n3\n", "Ma\xdf;5;9;3\r\n", "Report 2024\n5\n9\n3",
		"Made on May 5, 2024\n\nv\n5\n9\n3", " n\n---\n 5\n 9\n 3\n(3 rows)\n", "3-element Vector{Int64}:\n 5\n 9\n 3",
		"// saved 2021-09-04\n[5, 9, 3]", "Does player 1 win on 5 9 3?", "Week 3 scores: 5 9 3", "Hi all\nwho wins 5, 9, 3?\nThanks",
		"Scores (2023, 2024)\n\n5\n9\n3", "Year,2024\nName,Stones\nA,5\nB,9\nC,3", "Class,3\n\nName,Stones\nA,5\nB,9\nC,3",
		"My sheet,\n,\nName,Stones\nA,5\nB,9\nC,3\n,\nSource: a survey,", "sep=;\nk;v\na;5\nb;9\nc;3", ",,\n,k,v\n,a,5\n,b,9\n,c,3",
		"k,\"Number of\nstones\"\na,5\nb,9\nc,3", "\x83f\x81[\x83^,\x92l\n\x83P\x81[\x83L,5\nb,9\nc,3",
		"A,5\nB,9\nC,3\n総計,17", "A,5\nB,9\nC,3\n計,17", "Item,A,B,C,Total\nPts,5,9,3,17", "A B C Total\n5 9 3 17", "5\n9\n3\nTotal: 17",
		"k,v\nA,5\nB,9\nC,3\nTotal,17\nAverage,5.7", "k,v\nA,5\nB,9\nC,3\nTotal,17\nMax,9", "k,v\nTotal,17\nA,5\nB,9\nC,3",
		"k,v\nA,5\nB,9\nSubtotal,14\nC,3\nTotal,17", "|A|5|\n|B|9|\n|C|3|\n|**Total**|17|", "k,v\nA,5\nB,9\n,3", "Total,5\nTotal,9\nTotal,3",
		"鍵,5\n本,9\n時計,3", "Max,5\nAnn,9\nCy,3", "Week 1 5\nWeek 2 9\nWeek 3 3", "赤：5\n青：9\n緑：3", "Test 1: 5\nTest 2: 9\nTest 3: 3",
		"assert best([5, 9, 3]) == [1, 2]", "Arrays.asList(5, 9, 3)", "a[4] or [5, 9, 3]", "「5」「9」「3」", "id,a,b,c\n17,5,9,3",
		"Round A,Round B,Round C\n5,9,3", "Name,Score\nTest 1,5\nTest 2,9\nTest 3,3", "nums = (5,9,3)\nmemo = [0]",
		"Mary Jane Smith: 5 points\nBob: 9 points\nCy: 3 points", "\x96\xbc\x91O,v\na,5\nb,9\nc,3",
		"Why is 5, 9, 3 lost?\n```py\nfor i in range(n - 1):\n  best[i] = 0\n```", "[5, 9, 3]?\n```py\nnums = list([1, 2])\n```",
		"Input\nThe first line has one number N (1 <= N <= 3000).\nOutput\nThe winner.\ninput\n3\n5 9 3\noutput\n7",
		"Year,Jan,Feb,Mar\n2024,5,9,3", "年,A,B,C\n2024,5,9,3", "Day 1,Day 2,Day 3\n5,9,3", "n,value\n1,5\n2,9\n3,3",
		"A,5,9,3", "5 9 3 A good row?", "A,5\nB,9\n\x93c\x92\x86,3",
		"5 9 3 [1]", "[5, 9, 3]\nsee [1]", "(5, 9, 3)\nSource: [1]", "5 9 3\nsee [1] and [2]",
		"A: 5\nB: 9\nC: 3\nsee [1]", "$5, $9, $3\nas Smith says [1]", "5, 9 and 3, see [1]",
	},
	"[[100 250 300]]": {"3\n100,250,300", "[100,250,300]", "100,250,300", "100,250,300で勝つのは？", "100 250 300", "A,100\nB,250\nC,300\nAverage,216.7"},
	"[[700 250 300]]": {"A,700\nB,250\nC,300\nTotal,\"1,250\""},
	"[[2 9 4]]":       {"2,9,4", "heaps = [2,9,4]", "(2, 9, 4)", "a,2\nb,9\nc,4"},
	"[[7]]":           {"[7]", "who wins [7]?", "assert best([7]) == 7", "1\n1\n[7]"},
	"[[7] [5 6]]":     {"Input\n1\n7\nOutput\n7\nInput\n2\n5 6\nOutput\n1", "[7] and [5, 6]"},

	"ask plain counted":                        {"4 20 70 95 35", "1\n12\n", "v\n2\n9\n4", "who wins 2 9 4?", "3 9 40 2 4 8 15 3 7", "2 9 3 1 8 0", "2\t9\t4"},
	"ask plain counted,no-cases counted,cases": {"2 1 5 2 7 8"},
	"ask plain no-total": {
		"k,v\nA,5\nB,9\nC,3\n,17", "A,5\nB,9\nC,3\nTotal,18", "Alien,5\nTotal Recall,9\nHeat,3", "A,5\nB,9\nC,3\n\x8d\x87\x8cv,17",
		"v\n5\n9\n14", "5\n9\n3\n17", "a,b,c,expected\n5,9,3,8", "A,5\nB,9\nC,4\nAverage,6", "A,5\nB,9\nC,4\nYhteensä,18\nKeskiarvo,6",
		"k,v\nA,5\nB,9\nC,3\n,\nAlice,8\nBob,9", "k,v\nA,5\nB,9\nC,3\n\nTarget,40", "Alle,17\nA,5\nB,9\nC,3",
		"A,5\nB,9\nC,4\n\x95\xbd\x8b\xcf,6", "A,5\nB,9\nC,6\n\xc6\xf2\xb1\xd5,7", // averages, in Shift-JIS and EUC-KR
	},
	"ask plain no-header":                        {"Name,2024\nA,5\nB,9\nC,3", "Week 3\nAnn 5\nBob 9\nCy 3", "n,a,b,c\n3,5,9,4", "N,E,S,W\n8,5,9,4", "Day,Night\n5,7", "Year Jan Feb Mar\n2024 5 9 3"},
	"ask lines plain":                            {"7 9 1 2\n6 8 4", "8, -3,\n120", "0,1,2,3\n8,15,3"},
	"ask column-1 column-2 lines":                {"price,stock\n9,14\n4,2\n27,8", "Year,Score\n2019,8\n2020,15\n2021,3", "n,value\n5,8\n6,15\n7,3"},
	"ask column-2 column-3 lines":                {"Mon,9,14\nTue,4,2", "id,a,b\n1,9,14\n2,4,2"},
	"ask column-1":                               {"Year,Sales\n2020,5k\n2021,9k\n2022,3k"},
	"ask column-1 column-2 column-3 lines plain": {"7 9 1\n6 8 4"},
	"ask column-1 column-2 column-3 lines":       {"a,b,expected\n7,9,9\n6,8,8"},

	"no_numbers":                   {"", "[]", "there is nothing to see", "I got 20", "words\nonly"},
	"workbook":                     {"PK\x03\x04\x14\x00", "\xD0\xCF\x11\xE0\xA1"},
	"not_text":                     {"8\x003\x00"},
	"bad_count 5":                  {"5\n9 4 7", "2\n2\n1 6\n5\n7 8"},
	"not_integer 1.5":              {"1.5, 2", "[1.5, 2]", "id,v\n1,1.5\n2,3.5", "a,b\n4,7\n9,1.5\n3,2"},
	"not_integer x":                {"[1, 2, x]", "a = [x, 1, 2]", "[\nx,\n1,\n2\n]", "[1,2]\n[3,x]", "8\nx\n3", "k,v\na,8\nb,3\nc,x", "k,v\na,x\nb,8\nc,3", "v,k\nx,a\n8,b\n3,c"},
	"not_integer N/A":              {"9\nN/A\n4\n7", "9\n4\nN/A", "v\nN/A\n3\n9\n4\n6", "N/A;9;4", "9, 4, N/A", "a,N/A\nb,8\nc,3", "a,b,c\n9,4,N/A", "9\n4\n\nN/A"},
	"not_integer #####":            {"v\n8\n3\n#####", "8 3 #####", "k,v\na,8\nb,3\nc,#####"},
	"not_integer #REF!":            {"value\n#REF!\n4\n7", "#REF!,4,7"},
	"not_integer -":                {"8\n-\n3", "k,v\na,8\nb,3\nc,-", "8,3,-"},
	"decimal_comma 1,80":           {"Apfel 1,80\nBirne 2,25"},
	"empty_item ,Eve":              {"Score,Name\n8,Ann\n3,Bob\n,Eve", ",Eve\n8,Ann\n3,Bob", "Score,Name\n,Eve\n8,Ann\n3,Bob"},
	"empty_item Max,":              {"Ann,8\nCy,25\nMax,", "Name,Score\nMax,\nAnn,8\nCy,25"},
	"empty_item 13:00,":            {"Time,Value\n09:00,8\n10:00,3\n13:00,"},
	"not_integer 3.5":              {"Name,Score\nAnn,8\nMax,3.5\nCy,25", "Ann,8\nCy,25\nMax,3.5", "Ann 8\nCy 25\nMin 3.5", "Alien,8\nHeat,7\nTotal Recall,3.5"},
	"bad_count 2":                  {"2\n7 9 1\n6 2 8"},
	"not_integer ?":                {"1, 2, ?"},
	"not_integer A":                {"3 4 5 A", "3,4,5,A", "3 4 5 A Q?"},
	"not_integer ten":              {"v\n8\n3\nten", "8, 3, ten"},
	"not_integer (5)":              {"9\n(5)\n7\n8", "k,v\na,8\nb,(5)\nc,4"},
	"not_integer 10²":              {"10² 3"},
	"not_integer 1万":               {"3, 1万"},
	"not_integer 5k":               {"5k, 3k", "8 3 5k"},
	"not_integer 5 million":        {"8, 3, 5 million"},
	"not_integer 1.23457E+11":      {"8\n1.23457E+11\n3"},
	"not_integer １．５":              {"８、１．５、３"},
	"prose about 9":                {"about 9\n15\n3", "value\nabout 9\n4\n7", "k,v\na,about 9\nb,3\nc,4"},
	"prose 20 for 8":               {"Why is the answer 20 for 8, 3, 25?"},
	"prose I got 20":               {"8 3 25\nI got 20"},
	"out_of_range 1000000000001":   {"1 1000000000001"},
	"grouping 1,000":               {"1,000 2,000", "1,000", "[1,000, 5,678]", "k,v\na,\"1,000\"\nb,3", `9,"1,000",17`, `["1,000","2"]`},
	"grouping 1,200":               {"1,200円", "It costs 1,200 dollars.", "$ 1,200", "Price\n1,200\n2,400", "850\n1,200\n90"},
	"grouping 1.000":               {"1.000 2", "k;v\na;1.000\nb;3"},
	"grouping 1 000":               {"1 000 2", "1 000; 5 678", "1\u202f000 5", "1 000\n2 400"},
	"decimal_comma 1,50":           {"Preis\n1,50\n2,25\n3,75", "1,50; 2,5", "1,50 2,25", "k;v\na;1,50\nb;3", "8\n1,50\n3", "v\n\"1,50\"\n3"},
	"ellipsis ...":                 {"[1, 2, 3, ..., 9]", "1, 2, ...", "1\n2\n..."},
	"empty_item 1,,2":              {"1,,2"},
	"empty_item ,8,3":              {",8,3", "a,b,c\n,8,3"},
	"empty_item 9,4,":              {"a,b,c\n9,4,"},
	`empty_item ""`:                {"v\n8\n\"\"\n3", "8\n3\n\"\"\n", "3\n\"\"\n9\n4\n6\n"},
	"empty_item b,":                {"k,v\na,8\nb,\nc,3", "k,v\nb,\na,8\nc,3", "k,v\na,8\nc,3\nb,"},
	"empty_item 2,":                {"id,v\n1,8\n2,\n3,5"},
	"mixed_units 25¢":              {"$5, 25¢, $10"},
	"hyphens 3-5-5-1":              {"3-5-5-1", "who wins 3-5-5-1?"},
	"empty_item []":                {"[[1,2],[],[4]]"},
	"not_row int[4]":               {"new int[4]"},
	"not_row [0]":                  {"best = [0] * size"},
	"not_row list(range(1, 10)":    {"list(range(1, 10))"},
	"unbalanced [1, 2, 3":          {"[1, 2, 3"},
	"unbalanced \"a,8":             {"k,v\n\"a,8\nb,3\n\"c\",7\nd,1"},
	"several_lists [1, [2, 3], 4]": {"[1, [2, 3], 4]"},
	"several_lists z,5":            {"x,8\ny,3\nv,4\n\nTeam B,\nz,5\nw,7"},
	"not_utf8 \uFFFD3":             {"\x963\n8\n120", "k,v\na,\x963\nb,8\nc,4"},
	"not_utf8 \uFFFDW":             {"\x82W\n3\n5\n", "a,\x82W\nb,3\nc,5\n"},
}

func TestOutcomes(t *testing.T) {
	for want, texts := range outcomes {
		check(t, want, texts...)
	}
}

func TestAReadingIsTakenByItsName(t *testing.T) {
	const sheet = "id,a,b\n1,5,4\n2,9,2\n3,3,7\n4,17,1"
	for _, tt := range []struct {
		text string
		as   games.As
		want string
	}{
		{"4 20 70 95 35", "plain", "[[4 20 70 95 35]]"},
		{"4 20 70 95 35", "counted", "[[20 70 95 35]]"},
		{"4\n20 70 95 35", "plain", "[[4 20 70 95 35]]"},
		{"4\n20 70 95 35", "counted", "[[20 70 95 35]]"},
		{"5 20 70", "counted", "bad_count 5"},
		{"2\n7 9 1\n6 8", "counted", "[[7 9 1] [6 8]]"},
		{"[2,9,3]\n[1,8]", "counted", "[[2 9 3] [1 8]]"},
		{"7 9 1\n6 8", "lines", "[[7 9 1] [6 8]]"},
		{"7,9\n6,8", "lines", "[[7 9] [6 8]]"},
		{"7,9\n6,8", "column-2", "[[9 8]]"},
		{"7\n9", "lines", "[[7] [9]]"},
		{"7 9 1", "lines", "[[7 9 1]]"},
		{"A,5\nB,9\nTotal,14", "plain", "[[5 9 14]]"},
		{"A,5\nB,9\nC,4", "no-total", "[[5 9 4]]"},
		{"A,5\nB,9\nC,4", "column-1", "no_reading column-1"},
		{"n,a,b,c\n3,5,9,4", "no-header", "[[5 9 4]]"},
		{"Year,a,b\n2020,5,9\n2021,3,7", "lines", "[[5 9] [3 7]]"},
		{sheet, "column-1", "[[1 2 3 4]]"},
		{sheet, "column-3", "[[4 2 7 1]]"},
		{sheet, "column-2", "ask column-2,plain column-2,no-total"},
		{sheet, "column-2,no-total", "[[5 9 3]]"},
		{sheet, "lines", "[[5 4] [9 2] [3 7] [17 1]]"},
	} {
		if got := outcome(tt.text, tt.as); got != tt.want {
			t.Errorf("%q as %s: got %s, want %s", tt.text, tt.as, got, tt.want)
		}
	}
}

func TestWhatIsLeftOutIsQuotedAsItWasTyped(t *testing.T) {
	for text, want := range map[string]string{
		"nums = [9, 4, 7]":              "",
		"int a[3] = {9, 4, 7};":         "",
		"Größe\n9\n4\n7\nEnde":          "Größe; Ende",
		"k,v\nA,5\nB,9\nTotal,14":       "Total,14",
		"Year,A,B\n2024,5,9":            "Year 2024",
		"0,1,2\n5,9,3":                  "0,1,2",
		"A,B,Total\n5,9,14":             "Total 14",
		"Input:\n3\n9 4 7\nOutput:\n13": "13",
		"[4, 30, 7] です。先手が「４」を選ぶと負けますか。": "です。先手が「４」を選ぶと負けますか。",
		"a\nb\nc\nd\ne\nf\n9\n4": "a; b; c; d; … (+2)",
	} {
		if in, err := Read(strings.NewReader(text), ""); err != nil || in.Ignored != want {
			t.Errorf("%q: got %q, %v", text, in.Ignored, err)
		}
	}
}

func TestARefusalNamesItsCaseAndLine(t *testing.T) {
	for text, want := range map[string]string{
		"1\r\n2\r\n3.5\r\n":     `line 3: not_integer "3.5"`,
		"1\r2\r\r3.5":           `line 4: not_integer "3.5"`,
		"1 2.5\n":               `not_integer "2.5"`,
		"[1,2]\n\n[3,x]\n[4]":   `case 2, line 3: not_integer "x"`,
		"2\n2\n1 5\n3\n7 8.5 9": `line 5: not_integer "8.5"`,
		"Input\n1 5\nOutput\n4\nInput\n1 2.5\nOutput\n1": `case 2, line 6: not_integer "2.5"`,
	} {
		if _, err := Read(strings.NewReader(text), ""); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

// FuzzRead checks that any text gets rows or a refusal with a cause, and that whatever a question offers can be had.
func FuzzRead(f *testing.F) {
	for _, texts := range append(slices.Collect(maps.Values(outcomes)), spellings, twoCases, slices.Collect(maps.Keys(tables))) {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, as := range []games.As{"", "plain", "counted", "lines", "column-2"} {
			in, err := Read(strings.NewReader(text), as)
			_, hasCause := errors.AsType[*games.InputError](err)
			isEmpty := len(in.Rows) == 0 || slices.ContainsFunc(in.Rows, func(row []int64) bool { return len(row) == 0 })
			if err != nil && (!hasCause || strings.ContainsAny(err.Error(), "\r\n")) || err == nil && isEmpty {
				t.Fatalf("as %q: got %v, %#v", as, in.Rows, err)
			}
		}
		_, err := Read(strings.NewReader(text), "")
		if question, ok := errors.AsType[*games.Question](err); ok {
			for _, offered := range question.Readings {
				in, err := Read(strings.NewReader(text), offered.As)
				if err != nil || len(in.Rows) != offered.Cases || len(in.Rows[0]) != offered.Count || in.Rows[0][0] != offered.First[0] {
					t.Fatalf("%+v was offered, and is %v, %v", offered, in.Rows, err)
				}
			}
		}
	})
}

func TestLinesLoseTheirFirstColumnOnlyIfItCountsUp(t *testing.T) {
	for text, want := range map[string]string{
		"Year,Jan,Feb\n2023,7,3\n2024,9,4": "[[7 3] [9 4]]",
		"Game A,Other,Third\n5,7,3\n2,9,4": "[[5 7 3] [2 9 4]]",
	} {
		if got, err := Read(strings.NewReader(text), games.AsLines); err != nil || fmt.Sprint(got.Rows) != want {
			t.Errorf("%q: got %v, %v", text, got.Rows, err)
		}
	}
}
