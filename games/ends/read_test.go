package ends

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/sente-bot/sente/games"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

// spellings all mean 8, -3, 120.
var spellings = []string{
	"8 -3 120", "8,-3,120", "8; -3; 120", "8\t-3\t120\n", "8, -3, 120.", "+8 -3 0x78",
	"[8, -3, 120]", "{8,-3,120}", "(8, -3, 120)", "[[8, -3, 120]]", "[\n  8,\n  -3,\n  120,\n]\n",
	`["8", "-3", "120"]`, `['8', '-3', '120']`, `"8","-3","120"`, "[8; -3; 120]", "[  8  -3 120]", "[8 -3\n 120]",
	"nums = [8,-3,120]", "nums: 8 -3 120", "int a[3] = {8, -3, 120};", "vector<int> v = {8, -3, 120};",
	"xs := []int64{8, -3, 120}", "xs := [3]int{8, -3, 120}", "let a: [i32; 3] = [8, -3, 120];",
	"new long[]{8L, -3L, 1_20L}", "vec![8i64, -3, 120]", "c(8, -3, 120)", "@(8, -3, 120)", "(3) [8, -3, 120]",
	"{\n 8, // first\n -3, # second\n 120\n}", `{"nums": [8, -3, 120]}`,
	"```python\n[8, -3, 120]\n```", "```\n8 -3 120\n```", "```text\n8\n-3\n120\n```", "**8 -3 120**", "||8 -3 120||",
	"Input: nums = [8,-3,120]\nOutput: true\n", "who wins on 8 -3 120?", "<@1234> who wins 8, -3, 120 please",
	"8, -3, 120, who wins that?", "[8, -3, 120] again: [8, -3, 120]",
	"[np.int64(8), np.int64(-3), np.int64(120)]", "array([8., -3., 120.])", "array([8, -3, 120], dtype=int32)",
	"8.0e+00\n-3.00\n1.2E2", "[1]   8  -3\n[3] 120", "ans =\n\n   8   -3   120\n", "- 8\n- -3\n- 120\n",
	"| 8 | -3 | 120 |", "8, -3,\n120",
	"[8, −3, 120]", "８、－３、１２０", "配列8,-3,120で勝つのは？", "【8，-3，120】", "٨ -٣ ١٢٠", "8\u00a0-3 120",
	"\ufeff8\r\n-3\r\n120\r\n", "8\r-3\r120\r", `"8,-3,120"`, "\n\n8\n\n-3\n\n120\n\n", "8,,\n-3,,\n120,,\n,,\n", ";8\n;-3\n;120",
	"8, -3 and 120", "8, -3, and 120.", "8 and -3 and 120", "The coins are 8, -3 and 120. Who wins?", "8と-3と120",
	"$8, -$3, $120", "$8 $-3 $120", "8 €; -3 €; 120 €", "8円、-3円、120円", "8%\n-3%\n120%", "8 kg, -3 kg and 120 kg", "[8pts, -3pts, 120pts]",
	"(8, -3, **120**)", "*8*, -3, __120__", "* 8\n* -3\n* 120", "• 8\n• -3\n• 120", "> 8\n> -3\n> 120",
	`$ a\ =\ (8,\ -3,\ 120) $`, "$8, -3, 120$", "$8$, $-3$ and $120$", `\(\left[8,\,-3,\;\mathbf{120}\right]\)`, `$$\{8, -3, 120\}$$`,
	"1. 8\n2. -3\n3. 120", "1) 8\n2) -3\n3) 120", "1. 8\n1. -3\n1. 120", "1. 8, -3, 120", "1. 8 2. -3 3. 120", "8. -3. 120.", "In [3]: row\nOut[3]: array([  8,  -3, 120])", "8. | -3. | 120.", "(8,\n-3,\n120) // ok", "1. $8\n2. -$3\n3. $120",
	"Input: a = [8,-3,120]\nOutput: true\nExplanation: Ann leaves [-3, 120].",
	"Input: 8 -3 120 Output: 5 6 7 8", "### Sample Input 1\n```\n8 -3 120\n```\n### Sample Output 1\n```\n1 2 3 4\n```",
}

func TestSpellingsOfOneRow(t *testing.T) {
	for _, text := range spellings {
		got, err := readRow(strings.NewReader(text))
		want := reading{Numbers: []int64{8, -3, 120}, MaybeCount: got.MaybeCount}
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

func TestTheReadingSaysWhatWasLeftOut(t *testing.T) {
	row := []int64{9, 4, 7}
	for text, want := range map[string]reading{
		"3\n9 4 7\n":                           {Numbers: row, Counted: true},
		"1\n3 9 4 7":                           {Numbers: row, Counted: true},
		"3\n[9, 4, 7]":                         {Numbers: row, Counted: true},
		"3\n100,250,300":                       {Numbers: []int64{100, 250, 300}, Counted: true},
		"Input:\n3\n9 4 7\nOutput:\n13":        {Numbers: row, Counted: true, Ignored: "13"},
		"3\n9\n4\n7":                           {Numbers: []int64{3, 9, 4, 7}, MaybeCount: true},
		"5\n9 4 7":                             {Numbers: []int64{5, 9, 4, 7}, MaybeCount: true},
		"1\n9 4 7":                             {Numbers: []int64{1, 9, 4, 7}, MaybeCount: true},
		"3 9 4 7":                              {Numbers: []int64{3, 9, 4, 7}, MaybeCount: true},
		"1\n9":                                 {Numbers: []int64{1, 9}, MaybeCount: true},
		"int a[1] = {9};":                      {Numbers: []int64{9}},
		"[100,250,300]":                        {Numbers: []int64{100, 250, 300}},
		"001 020 300":                          {Numbers: []int64{1, 20, 300}},
		"1'000 -1e12":                          {Numbers: []int64{1000, -MaxNumber}},
		"value\n9\n4\n7\n":                     {Numbers: row, Ignored: "value"},
		"value,note\n9,\n4,\n7,":               {Numbers: row, Ignored: "value,note"},
		"a,b,c\n9,4,7\n":                       {Numbers: row, Ignored: "a,b,c"},
		"Gr\xf6\xdfe\n9\n4\n7\n":               {Numbers: row, Ignored: "Gr\uFFFD\uFFFDe"},
		"// saved 2021-09-04\n[9, 4, 7]":       {Numbers: row, Ignored: "saved 2021-09-04"},
		"Report 2024\n9\n4\n7":                 {Numbers: row, Ignored: "Report 2024"},
		"Made on May 5, 2024\n\nv\n9\n4\n7":    {Numbers: row, Ignored: "May 5, 2024; v"},
		" n\n---\n 9\n 4\n 7\n(3 rows)\n":      {Numbers: row, Ignored: "3"},
		"3-element Vector{Int64}:\n 9\n 4\n 7": {Numbers: row, Ignored: "3-element"},
		"Why does player 1 lose on [9, 4, 7]?": {Numbers: row, Ignored: "player 1"},
		"Does player 1 win on 9 4 7?":          {Numbers: row, Ignored: "player 1"},
	} {
		got, err := readRow(strings.NewReader(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

var refusals = []struct {
	text  string
	cause games.Cause
	piece string
}{
	{"", NoNumbers, ""}, {"[]", NoNumbers, ""}, {"there is nothing to see", NoNumbers, ""},
	{"abc", NotInteger, "abc"}, {"@everyone", NotInteger, "@everyone"},
	{"1.5, 2", NotInteger, "1.5"}, {"1 2 x", NotInteger, "x"}, {"x 1 2", NotInteger, "x"}, {"1 x 2 3", NotInteger, "x"},
	{"[1, 2, x]", NotInteger, "x"}, {"a = [x, 1, 2]", NotInteger, "x"}, {"[1, null, 3]", NotInteger, "null"},
	{"[\nx,\n1,\n2\n]", NotInteger, "x"}, {"1, 2, foo, bar", NotInteger, "foo"}, {"1, 2, ?", NotInteger, "?"},
	{"9\nN/A\n4\n7", NotInteger, "N/A"}, {"9\n4\nN/A", NotInteger, "N/A"}, {"9\n4\nTotal,13", NotInteger, "Total"},
	{"9\n4\n2 rows selected", NotInteger, "rows"}, {"9 kg\n4\n7", NotInteger, "kg"},
	{"1-2 3", NotInteger, "1-2"}, {"3- 4", NotInteger, "3-"}, {"1 - 2", NotInteger, "-"}, {"5\n- 3", NotInteger, "- 3"},
	{"1/2 3", NotInteger, "1/2"}, {"10² 3", NotInteger, "10²"},
	{"3, 1万", NotInteger, "1万"}, {"12:30 4", NotInteger, "12:30"}, {"[2*3, 4]", NotInteger, "*"}, {"1e-1 2", NotInteger, "1e-1"},
	{"1 1000000000001", OutOfRange, "1000000000001"}, {"-99999999999999999999", OutOfRange, "-99999999999999999999"},
	{"1,000 2,000", Grouping, "1,000"}, {"1,234 5,678", Grouping, "1,234"}, {"[1,234, 5,678]", Grouping, "1,234"},
	{"1,000", Grouping, "1,000"}, {"1,5; 2,5", Grouping, "1,5"}, {"1.000 2", Grouping, "1.000"}, {"1 000 2", Grouping, "1 000"},
	{"[1, 2, 3, ..., 9]", Ellipsis, "..."}, {"1 2 …", Ellipsis, "…"}, {"1..9", Ellipsis, "1..9"},
	{"1,,2", EmptyItem, "1,,2"}, {"1;;2", EmptyItem, "1;;2"},
	{"[3, 8, 2] and [6, 1]", SeveralLists, "6, 1"}, {"[1, 2] 3", SeveralLists, "3"}, {"[1, [2, 3], 4]", SeveralLists, "1"},
	{"[3] or [6, 1]", SeveralLists, "3"}, {"[1, 2] * 3", SeveralLists, "3"}, {"[sqrt(4), 3]", SeveralLists, "3"}, {"9\n(5)\n7\n8", NotInteger, "(5)"},
	{"NaN\n4\n7", NotInteger, "NaN"}, {"value\n#REF!\n4\n7", NotInteger, "#REF!"}, {"value\nabout 9\n4\n7", SeveralLists, "9"},
	{"price,stock\n9,14\n4,2\n27,8", Columns, "9,14"}, {"[1 2; 3 4]", Columns, "1 2; 3 4"},
	{"[1, 2, 3", Unbalanced, "[1, 2, 3"}, {"1, 2]", Unbalanced, "1, 2]"},
	{"1\u202f234 5", Grouping, "1 234"}, {"1 234; 5 678", Grouping, "1 234"}, {`"1,234","5"`, Grouping, "1,234"},
	{`9,"1,250",17`, Grouping, "1,250"}, {"#DIV/0!,4,7", NotInteger, "#DIV/0!"},
	{"1,2\n3,4\n", Columns, "1,2"}, {"0  9\n1  4\n", Columns, "0  9"},
	{"5% 6", MixedUnits, "5%"}, {"$5, 25¢, $10", MixedUnits, "$5"}, {"$1,250", MixedUnits, "$1"}, {"5k, 3k", NotInteger, "5k"},
	{"1 2 and 3 4", SeveralLists, "3 4"}, {"1, 2 or 3", Prose, "1, 2 or 3"}, {"Ann takes 5 and Bob takes 7", Prose, "5 and Bob takes 7"},
	{"Ann takes 5\nBob takes 7", Prose, "5 Bob takes 7"}, {`$1, 2, \ldots, 9$`, Ellipsis, `\ld`},
	{"v\n8\n\"\"\n3", EmptyItem, `""`}, {"8\n3\n\"\"\n", EmptyItem, `""`}, {",8,3", EmptyItem, ",8,3"}, {"\t8\t3", EmptyItem, "8 3"},
	{"8\t\t3\t4", EmptyItem, "8  3 4"}, {"| 8 | | 3 |", EmptyItem, "8 | | 3"}, {"a,b,c\n9,4,", EmptyItem, "9,4,"}, {"a,b,c\n,9,4", EmptyItem, ",9,4"},
	{"k,v\na,8\nb,\nc,3", EmptyItem, "b,"}, {"a,\nb,8\nc,3", EmptyItem, "a,"}, {"k,v\na,\nb,8\nc,3", EmptyItem, "a,"}, {"k,v\na,8\nb,3\nc,", EmptyItem, "c,"},
	{"id,v\n1,8.5\n2,3.5", NotInteger, "8.5"}, {"a,N/A\nb,8\nc,3", NotInteger, "N/A"}, {"k,v\na,\"1,250\"\nb,3", Grouping, "1,250"},
	{"\x81\x7c3,8,120", NotUTF8, "\uFFFD|3"}, {"\x963\n8\n120", NotUTF8, "\uFFFD3"}, {"\x82W \x82X 3 5", NotUTF8, "\uFFFDW"}, {"k,v\na,\x963\nb,8\nc,4", NotUTF8, "\uFFFD3"},
	{"k,v\na,about 8\nb,3\nc,4", NotInteger, "about 8"}, {"k,v\na,8\nb,(3)\nc,4", NotInteger, "(3)"},
	{"who wins 5,\n6,\n7,\n8 please", NotInteger, "please"},
	{"8\n3\n7. Does player 1 win?", Prose, "8 3 7. Does player 1"}, {"Ann: 5\nBob: 7\nAnn: 3", Columns, "Ann: 5"},
	{"$1,200\n$2,400\n$3,500", Grouping, "$1,200"}, {"$1,200\n$3,400\n$2,500", Grouping, "$1,200"},
	{"1,200円\n2,400円", Grouping, "1,200円"}, {"Price\n1,200\n2,400", Grouping, "1,200"},
	{"Year,Sales\n2020,5k\n2021,9k\n2022,3k", NotInteger, "5k"}, {"id,value\n1,\n2,\n3,", EmptyItem, "1,"}, {"k,id,v\na,1,\nb,2,", EmptyItem, "a,1,"},
	{"| id | v |\n|---|---|\n| 1 | |\n| 2 | |", EmptyItem, "| 1 | |"},
	{"PK\x03\x04\x14\x00", NotText, ""},
	{strings.Repeat("[", 100), TooDeep, ""},
	{strings.Repeat("7", 5000), LongToken, strings.Repeat("7", 40) + "…"},
}

func TestAmbiguousTextIsRefusedWithItsCause(t *testing.T) {
	for _, tt := range refusals {
		got, err := readRow(strings.NewReader(tt.text))
		if e, ok := errors.AsType[*games.InputError](err); !ok || e.Cause != tt.cause || e.Piece != tt.piece {
			t.Errorf("%.40q: got %v, %#v; want %s at %q", tt.text, got, err, tt.cause, tt.piece)
		}
	}
}

func TestAnErrorNamesItsLine(t *testing.T) {
	_, err := readRow(strings.NewReader("1\r\n2\r\n3.5\r\n"))
	if want := `line 3: not_integer "3.5"`; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestUTF16NeedsItsMark(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for _, mark := range []unicode.BOMPolicy{unicode.UseBOM, unicode.IgnoreBOM} {
			data := Must(unicode.UTF16(order, mark).NewEncoder().Bytes([]byte("値\r\n8\r\n−3\r\n")))
			got, err := readRow(bytes.NewReader(data))
			if mark == unicode.UseBOM && !slices.Equal(got.Numbers, []int64{8, -3}) || mark == unicode.IgnoreBOM && causeOf(err) != NotText {
				t.Errorf("%x: %v, %v", data, got, err)
			}
		}
	}
}

// endless is a stream of digits that counts what is read from it.
type endless struct{ read, claimed int }

func (e *endless) Len() int { return e.claimed }

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	return copy(p, bytes.Repeat([]byte("7"), len(p))), nil
}

func TestTheLimitsOfAFile(t *testing.T) {
	known, unknown := &endless{claimed: MaxBytes + 1}, &endless{}
	for _, r := range []io.Reader{known, unknown} {
		if _, err := readRow(r); causeOf(err) != TooLarge {
			t.Errorf("an endless file: %v", err)
		}
	}
	if known.read > 0 || unknown.read > MaxBytes+1 {
		t.Errorf("read %d bytes of a known size and %d of an unknown one", known.read, unknown.read)
	}
	full := strings.Repeat("1 ", MaxCount)
	if got, err := readRow(strings.NewReader(fmt.Sprintln(MaxCount) + full)); err != nil || len(got.Numbers) != MaxCount {
		t.Errorf("a full row under its count: %d numbers, %v", len(got.Numbers), err)
	}
	if _, err := readRow(strings.NewReader(full + "1")); causeOf(err) != TooMany {
		t.Errorf("one number too many: %v", err)
	}
}

// FuzzRead checks that any text gets a typed refusal or a row that reads back
// the same, and that plain integers are never dropped or changed.
func FuzzRead(f *testing.F) {
	for _, text := range spellings {
		f.Add(text)
	}
	for _, tt := range refusals {
		f.Add(tt.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := readRow(strings.NewReader(text))
		if err != nil {
			if causeOf(err) == "" || strings.ContainsAny(err.Error(), "\r\n") {
				t.Fatalf("refused with %#v", err)
			}
			return
		}
		again, err := readRow(strings.NewReader(strings.ReplaceAll(fmt.Sprint(got.Numbers), " ", ", ")))
		if err != nil || !slices.Equal(again.Numbers, got.Numbers) {
			t.Fatalf("%v reads back as %v, %v", got.Numbers, again.Numbers, err)
		}
		var plain []int64
		for _, field := range strings.Fields(text) {
			n, err := strconv.ParseInt(field, 10, 64)
			if err != nil {
				return
			}
			plain = append(plain, n)
		}
		if got.Counted { // perhaps with the number of cases, and a closing 0
			if !strings.Contains(fmt.Sprint(plain[1:]), strings.Trim(fmt.Sprint(got.Numbers), "[]")) || len(plain) > len(got.Numbers)+3 {
				t.Fatalf("read %v from %v", got.Numbers, plain)
			}
			return
		}
		if len(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })) > 1 && len(plain) >= 2*len(got.Numbers) {
			return // a table with an index
		}
		if !slices.Equal(plain, got.Numbers) {
			t.Fatalf("read %v, want %v", got.Numbers, plain)
		}
	})
}

// A reading is what [ReadCases] makes of a text with one row.
type reading struct {
	Numbers             []int64
	Counted, MaybeCount bool
	Ignored             string
}

func readRow(r io.Reader) (reading, error) {
	in, err := ReadCases(r, ReadOptions{})
	if err != nil {
		return reading{}, err
	}
	if len(in.Rows) > 1 {
		return reading{}, &games.InputError{Cause: SeveralLists}
	}
	return reading{Numbers: in.Rows[0], Counted: in.Counted, MaybeCount: in.MaybeCount, Ignored: in.Ignored}, nil
}
