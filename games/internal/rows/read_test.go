package rows

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sente-bot/sente/games"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

// The right values in this package's tests are model-labelled.

func TestMain(m *testing.M) { Main(m) }

func read(text string) (Input, error) { return Read(strings.NewReader(text), false) }

// A readCase is a text, its rows as fmt prints them, and its note.
type readCase struct{ name, text, rows, note string }

func checkReadings(t *testing.T, tests []readCase) {
	t.Helper()
	for _, tt := range tests {
		in, err := read(tt.text)
		if err != nil || fmt.Sprint(in.Rows) != tt.rows || in.Ignored != tt.note {
			t.Errorf("%s: got %v with the note %q, %v; want %s with %q", tt.name, in.Rows, in.Ignored, err, tt.rows, tt.note)
		}
	}
}

// A refusalCase is a text, why it is refused, and what the refusal quotes.
type refusalCase struct {
	name, text string
	cause      games.Cause
	piece      string
}

func checkRefusals(t *testing.T, tests []refusalCase) {
	t.Helper()
	for _, tt := range tests {
		in, err := read(tt.text)
		if e, ok := errors.AsType[*games.InputError](err); !ok || e.Cause != tt.cause || e.Piece != tt.piece {
			t.Errorf("%s: got %v, %v; want %s at %q", tt.name, in.Rows, err, tt.cause, tt.piece)
		}
	}
}

func TestAColumnIsNoJudgesLayout(t *testing.T) {
	checkRefusals(t, []refusalCase{
		{"n/a above what could be a count", "stones\nn/a\n3\n9\n4\n6\n", NotInteger, "n/a"},
		{"an empty cell under what could be a count", "stones\n3\n\"\"\n9\n4\n6\n", EmptyItem, `""`},
		{"the same with no header", "3\n\"\"\n9\n4\n6\n", EmptyItem, `""`},
		{"an empty cell is not blamed on a count", "stones\n9\n3\n\"\"\n7\n12\n41\n", EmptyItem, `""`},
		{"nor is a cell of several words", "stones\n9\n3\n7 kg\n12\n41\n", NotInteger, "kg"},
		{"a number in the next column", "3\n9\n,4\n6\n", EmptyItem, "9 ,4"},
	})
	for _, text := range []string{"stones\nn/a\n3\n9\n4\n6\n", "2\n1\n\"\"\n5\n2\n7\n8\n"} {
		if in, err := Read(strings.NewReader(text), true); err == nil {
			t.Errorf("%q, said to have counts: got %v", text, in.Rows)
		}
	}
}

func TestNoCountIsSuspectedInBrackets(t *testing.T) {
	for text, want := range map[string]bool{
		"piles = [3,7,2,3]": false, "(2, 9, 4)": false, "Input: {2,9,4}": false, "$[2,\\ 9,\\ 4]$": false,
		"piles = 3,7,2,3": true,
	} {
		if in, err := read(text); err != nil || in.MaybeCount != want {
			t.Errorf("%q: got %+v, %v", text, in, err)
		}
	}
	checkReadings(t, []readCase{
		{"another sample's count settles nothing", "Input\n2\n5 6\nOutput\n1\nInput\n[2,9,4]\nOutput\n1", "[[5 6] [2 9 4]]", ""},
	})
	if in, err := Read(strings.NewReader("[2,9,4]"), true); err != nil || fmt.Sprint(in.Rows) != "[[9 4]]" {
		t.Errorf("when the caller says that it is one: got %v, %v", in.Rows, err)
	}
}

func TestCodeThatMakesARowIsNotOne(t *testing.T) {
	checkRefusals(t, []refusalCase{
		{"a range", "list(range(1, 10))", NotRow, "list(range(1, 10))"},
		{"a range with a step", "xs = np.arange(1, 10, 2)", NotRow, "np.arange(1, 10, 2)"},
		{"R's sequence", "seq(1, 10)", NotRow, "seq(1, 10)"},
		{"a shape", "np.zeros((3, 4))", NotRow, "np.zeros((3, 4))"},
		{"a size", "new int[4]", NotRow, "int[4]"},
		{"a constructor's size", "new Array(4)", NotRow, "Array(4)"},
		{"a size and a filling", "vector<int>(4, 7)", NotRow, "vector<int>(4, 7)"},
		{"a size after a type", "make([]int, 4)", NotRow, "make([]int, 4)"},
		{"Rust's repeat", "vec![0; 4]", NotRow, "vec![0; 4]"},
	})
	checkReadings(t, []readCase{
		{"Java's list", "Arrays.asList(1, 10)", "[[1 10]]", ""},
		{"Kotlin's list of one", "listOf(7)", "[[7]]", ""},
		{"Scala's sequence", "Seq(1, 10)", "[[1 10]]", ""},
		{"PHP's array", "array(1, 10)", "[[1 10]]", ""},
		{"a list given to any call", "winner([1, 10])", "[[1 10]]", ""},
		{"more numbers than a range takes", "winner(1, 5, 233, 7)", "[[1 5 233 7]]", ""},
		{"brackets that follow a space", "who wins (1, 10)", "[[1 10]]", ""},
	})
}

func TestOneAmountIsNotARow(t *testing.T) {
	checkRefusals(t, []refusalCase{
		{"yen", "1,200円", Grouping, "1,200"},
		{"yen in a sentence", "価格は12,345,678円です", Grouping, "12,345,678"},
		{"a counter", "1,200個", Grouping, "1,200"},
		{"a word in a sentence", "It costs 1,200 dollars.", Grouping, "1,200"},
		{"a sign before", "$ 1,200", Grouping, "1,200"},
		{"grouped by a space", "1 200 €", Grouping, "1 200"},
	})
	checkReadings(t, []readCase{
		{"a sentence is no unit", "100,250,300で勝つのは？", "[[100 250 300]]", ""},
		{"the commas cannot group thousands", "5,10,100円", "[[5 10 100]]", ""},
		{"each has the unit", "1円,200円", "[[1 200]]", ""},
	})
}

func TestHyphensMayBeMinusSigns(t *testing.T) {
	checkRefusals(t, []refusalCase{
		{"a row joined by them", "3-5-5-1-2-4", Hyphens, "3-5-5-1-2-4"},
		{"in a question", "who wins 3-5--1?", Hyphens, "3-5--1"},
		{"a date is no row", "2024-01-05", NotInteger, "2024-01-05"},
	})
}

func TestTotals(t *testing.T) {
	const row = "[[5 9 3]]"
	checkReadings(t, []readCase{
		{"a longer label", "Red,5\nBlue,9\nGreen,3\nTotal score,17\n", row, "Total score,17"},
		{"a label that ends in the word", "Red: 5\nBlue: 9\nGreen: 3\nRunning total: 17\n", row, "Running total: 17"},
		{"a joined word", "赤,5\n青,9\n緑,3\n合計点,17\n", row, "合計点,17"},
		{"a longer label that comes first", "k,v\nTotal score,17\nRed,5\nBlue,9\nGreen,3\n", row, "Total score,17"},
		{"one that sums its group", "a,5\nb,9\nWarm total,14\nc,3\n", row, "Warm total,14"},
		{"one that comes last need not add up", "a,5\nb,9\nc,3\nAverage score,6\n", row, "Average score,6"},
		{"a name among others", "Alien,5\nTotal Recall,9\nHeat,3\n", row, ""},
		{"totals that are all the data", "Total A,5\nTotal B,9\nTotal C,3\nTotal,17\n", row, "Total,17"},
		{"a clock is no total", "鍵,5\n本,9\n時計,3\n", row, ""},
		{"a longer heading", "A,B,C,Total score\n5,9,3,17\n", row, "Total score 17"},
		{"a header with spaces", "A B C Total\n5 9 3 17\n", row, "Total 17"},
		{"the same in lower case", "red blue green total\n5 9 3 17\n", row, "total 17"},
		{"the same with a wrong sum", "A B C Total\n5 9 3 18\n", row, "Total 18"},
		{"the same with the total first", "Total A B C\n17 5 9 3\n", row, "Total 17"},
		{"a title is no header", "The Total Score\n5 9 3\n", row, "The Total Score"},
		{"nor is a sentence above a sum", "sum it up\n3 1 2\n", "[[3 1 2]]", "sum it up"},
		{"a sentence is no header", "Find the total\n5 9 3\n", row, "Find the total"},
	})
	checkRefusals(t, []refusalCase{
		{"spaces leave it unclear which heading is whose", "A B C Total score\n5 9 3 17\n", Columns, "5 9 3 17"},
	})
}

func TestALabelBeforeASavedRow(t *testing.T) {
	for text, label := range map[string]string{"Maß;9;4;27\r\n": "Maß", "Ma\xdf;9;4;27\r\n": "Ma\uFFFD", "mass\t9\t4\t27": "mass"} {
		in, err := read(text)
		if err != nil || fmt.Sprint(in.Rows) != "[[9 4 27]]" || in.Table != (Part{Row: 1, Label: label}) {
			t.Errorf("%q: got %+v, %v", text, in, err)
		}
	}
	checkRefusals(t, []refusalCase{
		{"a missing value is no label", "n/a;9;4", NotInteger, "n/a"},
		{"nor is one letter", "O;9;4", NotInteger, "O"},
		{"nor a word among commas", "one, 9, 4", NotInteger, "one"},
		{"a label and one number are no row", "Total;17", NotInteger, "Total"},
	})
}

func TestUndecodableDigitsAreNoHeading(t *testing.T) {
	checkRefusals(t, []refusalCase{
		{"Shift-JIS 8 above a column", "\x82W\n3\n5\n", NotUTF8, "\uFFFDW"},
		{"Shift-JIS -12 under a header", "v\n\x81|\x82P\x82Q\n3\n5\n", NotUTF8, "\uFFFD|\uFFFDP\uFFFDQ"},
		{"in a table with no header", "a,\x82W\nb,3\nc,5\n", NotUTF8, "\uFFFDW"},
	})
	checkReadings(t, []readCase{{"a Shift-JIS heading", "\x92l\n3\n5\n", "[[3 5]]", "\uFFFDl"}})
}
