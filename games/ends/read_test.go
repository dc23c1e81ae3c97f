package ends

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/sente-bot/sente/games"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

func readCases(text string) (Input, error) { return ReadCases(strings.NewReader(text), ReadOptions{}) }

func TestUTF16NeedsItsMark(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for _, mark := range []unicode.BOMPolicy{unicode.UseBOM, unicode.IgnoreBOM} {
			data := Must(unicode.UTF16(order, mark).NewEncoder().Bytes([]byte("値\r\n8\r\n−3\r\n")))
			got, err := readRow(bytes.NewReader(data))
			if mark == unicode.UseBOM && !slices.Equal(got, []int64{8, -3}) || mark == unicode.IgnoreBOM && CauseOf(err) != NotText {
				t.Errorf("%x: %v, %v", data, got, err)
			}
		}
	}
}

// endless is a stream of digits that counts what is read from it.
type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	return copy(p, bytes.Repeat([]byte("7"), len(p))), nil
}

func TestTheLimitsOfAFile(t *testing.T) {
	file := &endless{}
	if _, err := readRow(file); CauseOf(err) != TooLarge || file.read > MaxBytes+1 {
		t.Errorf("an endless file: %v, after %d bytes", err, file.read)
	}
	full := strings.Repeat("7 ", MaxCount)
	if got, err := readRow(strings.NewReader(fmt.Sprintln(MaxCount) + full)); err != nil || len(got) != MaxCount {
		t.Errorf("a full row under its count: %d numbers, %v", len(got), err)
	}
	if _, err := readRow(strings.NewReader(full + "1")); CauseOf(err) != TooMany {
		t.Errorf("one number too many: %v", err)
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
		strings.Repeat("a\n", 200_000) + "1 2":                      TooMuchText,
	} {
		if _, err := readCases(text); CauseOf(err) != want {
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

func readRow(r io.Reader) ([]int64, error) {
	in, err := ReadCases(r, ReadOptions{})
	return slices.Concat(in.Rows...), err
}
