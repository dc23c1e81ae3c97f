package rows

import (
	"strings"
	"testing"
)

func TestTheNoteNamesAllThatIsLeftOut(t *testing.T) {
	const row = "[[9 4 7]]"
	checkReadings(t, []readCase{
		{"a title and a footer", "Report 2024\n9\n4\n7\nPrinted on page 12", row, "Report 2024; page 12"},
		{"a heading under a title", "Report 2024\nx\n9\n4\n7", row, "Report 2024; x"},
		{"words in a column's last cell", "9\n4\n7\nno data", row, "no data"},
		{"words in a row's first cell", "no data;9;4;7", row, "no data"},
		{"numbers above a sample", "[5, 6]\nSample Input\n9 4 7\nSample Output\n1 2", row, "[5, 6]"},
		{"an input in words", "Input: 9 4 7\nOutput: 1 2\nInput: try these: 5 6\n", row, "try these: 5 6"},
		{"a number late in a long line", strings.Repeat("word ", 20) + "12 piles\nInput: 9 4 7\nOutput: 1 2 3 4", row, "12 piles"},
		{"a number in a comment", "[9, // was 12\n4, // fine\n7]", row, "// was 12"},
		{"a size that is not the row's", "int a[5] = {9, 4, 7};", row, "int a[5] ="},
		{"the same for several rows", "int a[5][2] = {{9, 4}, {7, 1}};", "[[9 4] [7 1]]", "int a[5]["},
		{"a marker that numbers no list", "12. 9 4 7", row, "12."},
		{"a list with no number", "[9, 4, 7]\n[x]", row, "[x]"},
		{"each remark with a number", "# from 12\n[9, 4]\n# and\n[7, 1]\n# to 15", "[[9 4] [7 1]]", "# from 12; # to 15"},
		{"a number among a table's labels", "a,9\n12,4\nc,7", row, "12"},
		{"a title above a table's row", "Week 12\ni,1,2,3\nv,9,4,7", row, "Week 12"},
		{"a number in a header", "12 names,v\na,9\nb,4\nc,7", row, "12 names,v"},
		{"a number in a list's label", "n 12: [9, 4]\nn 2: [7, 1]", "[[9 4] [7 1]]", "n 12:"},
		{"more than can be quoted", "[9, 4, 7] a 1 b 2 c 3 d 4 e 5 f 6", row, "a 1; b 2; c 3; d 4; … (+2)"},
		{"more than can be kept", "[9, 4,\n" + strings.Repeat("// a 1\n", 1500) + "7]", row, strings.Repeat("// a 1; ", 4) + "… (+1496)"},
	})
}

func TestALabelIsNamedWhereTheAnswerHasNoTable(t *testing.T) {
	checkReadings(t, []readCase{
		{"several samples", "Input\n1st try\na,oops\nb,9\nc,4\nInput\n7 1", "[[9 4] [7 1]]", "1st try; oops"},
	})
}

func TestWhatIsExplainedNeedsNoNote(t *testing.T) {
	const row = "[[9 4 7]]"
	checkReadings(t, []readCase{
		{"a size that adds up", "int a[3] = {9, 4, 7};", row, ""},
		{"digits in a name", "xs := []int64{9, 4, 7}", row, ""},
		{"a console's prompt", "Out[12]: [9, 4, 7]", row, ""},
		{"a list's numbering", "5. 9\n6. 4\n7. 7", row, ""},
		{"a forum's tags", "[code]9 4 7[/code]", row, ""},
		{"a question mark", "who wins 9 4 7 ?", row, ""},
		{"a label above a column", "ans =\n9\n4\n7", row, ""},
		{"an output", "Input: 9 4 7\nOutput: 12 8\nExplanation: 9 and then 4", row, ""},
	})
}

func TestACellWithoutANumberIsRefused(t *testing.T) {
	checkRefusals(t, []refusalCase{
		{"first in a column", "stones\n?\n9\n4", NotInteger, "?"},
		{"last in a column", "9\n4\n??\n", NotInteger, "??"},
		{"first in a row", "? 9 4", NotInteger, "?"},
		{"last in a saved row", "9;4;?", NotInteger, "?"},
		{"at the end of a sentence", "who wins 9 4 n/a", NotInteger, "n/a"},
		{"after the start of a sentence", "who wins NaN 9 4", NotInteger, "NaN"},
		{"first in one of several cases", "7 9 1 2\n? 6 8", NotInteger, "?"},
		{"first in brackets", "[, 9, 4]", EmptyItem, "[, 9, 4]"},
		{"last in brackets", `["9", "4", ""]`, EmptyItem, `["9", "4", ""]`},
	})
}

// The steps claim what they use, but the note must not rest on their owning up to the rest.
func TestANumberThatNoStepClaimsIsNamed(t *testing.T) {
	text := []byte("9 4\n\nsee 12\n")
	d := &document{src: text, plain: text}
	var l ledger
	l.claim(span{0, len("9 4")}, bareRow)
	if note, err := d.account(l); err != nil || note != "see 12" {
		t.Errorf("got %q, %v", note, err)
	}
}
