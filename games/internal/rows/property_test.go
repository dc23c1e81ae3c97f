package rows

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/sente-bot/sente/games"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

func oneOf[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "choice") }

func sometimes(t *rapid.T, text string) string { return oneOf(t, "", text) }

// writeSheet lays cells out down a column, among the things that a sheet has besides.
func writeSheet(t *rapid.T, cells []string, sum int64) string {
	delimiter := oneOf(t, ",", ";", "\t")
	indexFrom, labels := oneOf(t, -1, 0, 1), oneOf(t, nil, []string{"Red", "Dark blue", "Teal"}, []string{"りんご", "ケーキ"}, []string{"2026-03-01"})
	note, margin := sometimes(t, "fine"), sometimes(t, delimiter)
	record := func(index, label, cell, remark string) string {
		var all []string
		if indexFrom >= 0 {
			all = append(all, index)
		}
		if labels != nil {
			all = append(all, label)
		}
		all = append(all, cell)
		if note != "" {
			all = append(all, remark)
		}
		if len(all) == 1 && cell == "" {
			return `""` + "\n"
		}
		return margin + strings.Join(all, delimiter) + "\n"
	}

	text := oneOf(t, "", "Our heaps\n\n", "Homework for week 3\n", "Saved 2026-12-01\n\n") + record("No", "Name", oneOf(t, "Stones", "点数"), "Note")
	for i, cell := range cells {
		label := ""
		if labels != nil {
			label = labels[i%len(labels)]
		}
		text += record(fmt.Sprint(indexFrom+i), label, cell, note)
	}
	if oneOf(t, false, true) {
		text += sometimes(t, "\n") + record("", oneOf(t, "Total", "合計", "Yhteensa", ""), fmt.Sprint(sum), "")
	}
	return text + sometimes(t, "\nMade by the class\n")
}

func writeRow(t *rapid.T, cells []string, sum int64) string {
	switch oneOf(t, "line", "list", "judge", "across", "sheet", "sheet") {
	case "line":
		return sometimes(t, "who wins on ") + strings.Join(cells, oneOf(t, ", ", "; ", "、"))
	case "list":
		return oneOf(t, "", "nums = ", "Input: piles = ") + "[" + strings.Join(cells, oneOf(t, ",", ", ", ",\n")) + "]" + sometimes(t, "\nOutput: 7")
	case "judge":
		text := sometimes(t, "1\n") + fmt.Sprint(len(cells)) + oneOf(t, "\n", " ") + strings.Join(cells, oneOf(t, " ", "\n")) + "\n"
		return oneOf(t, text, text+"0\n", "Sample Input\n"+text+"Sample Output\n12\n")
	case "across":
		header := strings.Repeat("heap,", len(cells))
		return "name," + header + "total\nAnn," + strings.Join(cells, ",") + fmt.Sprint(",", sum)
	default:
		return writeSheet(t, cells, sum)
	}
}

func save(t *rapid.T, text string) string {
	text = strings.ReplaceAll(text, "\n", oneOf(t, "\n", "\r\n", "\r"))
	switch oneOf(t, "plain", "mark", "utf-16", "shift-jis") {
	case "mark":
		return "\ufeff" + text
	case "utf-16":
		return Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
	case "shift-jis":
		return Must(japanese.ShiftJIS.NewEncoder().String(text))
	default:
		return text
	}
}

func drawRow(t *rapid.T) (row []int64, cells []string, sum int64) {
	number := rapid.OneOf(rapid.Int64Range(0, 9), rapid.Int64Range(-50, 3000))
	row = rapid.SliceOfN(number, 4, 9).Draw(t, "row")
	for _, n := range row {
		cells = append(cells, fmt.Sprint(n))
		sum += n
	}
	return row, cells, sum
}

func TestNoVerdictIsOnAnotherRow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		row, cells, sum := drawRow(t)
		text := save(t, writeRow(t, cells, sum))
		want := fmt.Sprint([][]int64{row})
		_, err := Read(strings.NewReader(text), "")
		question, asks := errors.AsType[*games.Question](err)
		switch {
		case asks && !slices.ContainsFunc(question.Readings, func(r games.Reading) bool { return outcome(text, r.As) == want }):
			t.Fatalf("%q: %v does not offer %s", text, err, want)
		case !asks && outcome(text, "") != want && !strings.HasPrefix(outcome(text, ""), string(NotUTF8)):
			t.Fatalf("%q: got %s, want %s", text, outcome(text, ""), want)
		}
	})
}

func TestASpoiledRowGetsNoVerdict(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, cells, sum := drawRow(t)
		spoiled := rapid.IntRange(0, len(cells)-1).Draw(t, "spoiled")
		cells[spoiled] = oneOf(t, "n/a", "#####", "#DIV/0!", "2.5", "1.200", "7k", "-", "...", "1O")
		text := save(t, writeRow(t, cells, sum))
		if in, err := Read(strings.NewReader(text), ""); err == nil {
			t.Fatalf("%q: got %v", text, in.Rows)
		}
	})
}
