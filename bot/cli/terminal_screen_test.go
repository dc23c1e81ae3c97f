package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/bot/internal/standin"
)

// drawn returns the lines inside a message's frame.
func drawn(m standin.Message, columns int) []string {
	var out strings.Builder
	catalogue, _ := locale.Load()
	s := screen{p: catalogue.English, out: &out, colour: true, columns: func() int { return columns }}
	s.draw(standin.Event{Message: m})
	lines := strings.Split(out.String(), "\n")
	return lines[1 : len(lines)-2]
}

func written(t picture.Tile) string {
	names := picture.TileNames()
	return "<:" + names[slices.IndexFunc(names, func(name string) bool { named, _ := picture.TileNamed(name); return named == t })] + ":1>"
}

func TestWhatAMessageLooksLike(t *testing.T) {
	var row []string
	for i, look := range []picture.Look{picture.First, picture.Second, picture.Open, picture.Plain, picture.Plain, picture.Open, picture.SecondLast, picture.FirstLast, picture.First} {
		row = append(row, written(picture.Tile{Face: fmt.Sprint(8 + i), Look: look}))
	}
	evening := time.Date(2027, time.March, 1, 18, 4, 5, 0, time.Local).Unix()
	styles := regexp.MustCompile("\x1b\\[[0-9;]*m")
	for _, test := range []struct {
		name, content string
		columns       int
		want          string
	}{
		{"nine tiles fit 32 columns", strings.Join(row, " "), 32, "│ ●8 ◆9 ▸10 11 12▸13◈14◉15●16"},
		{"a row breaks between tiles", strings.Join(row, ""), 16, "│ ●8 ◆9 ▸10 11\n│  12▸13◈14◉15\n│ ●16"},
		{"a blank tile is a mark", written(picture.Tile{Look: picture.Second}) + " 12", 32, "│ ◆ 12"},
		{"another emoji is its name", "<:party:1>", 32, "│ :party:"},
		{"words stay whole", "take **either end** of it", 14, "│ take either\n│ end of it"},
		{"a long word is cut", "1234567890", 8, "│ 123456\n│ 7890"},
		{"Japanese is twice as wide", "先手の勝ちです", 12, "│ 先手の勝ち\n│ です"},
		{"a pipe has no width", strings.Repeat("a ", 60) + "b", 0, "│ " + strings.Repeat("a ", 60) + "b"},
		{"a time of day", fmt.Sprintf("<t:%d:T>", evening), 32, "│ 18:04:05"},
		{"a time hours away", fmt.Sprintf("<t:%d:R>", time.Now().Add(7*time.Hour).Unix()), 32, "│ in 7 hours"},
		{"a spoiler spans lines", "||Left\n**wins**|| `||`", 32, "│ [spoiler: Left\n│ wins] ||"},
	} {
		lines := drawn(standin.Message{Content: test.content}, test.columns)
		if got := styles.ReplaceAllString(strings.Join(lines, "\n"), ""); got != test.want {
			t.Errorf("%s: got\n%s\nwant\n%s", test.name, got, test.want)
		}
	}
}

func TestAStyleGoesOnAfterABreakAndSparesTheFrame(t *testing.T) {
	const frame = "\x1b[2m│\x1b[0m "
	want := []string{frame + "\x1b[1mone\x1b[0m", frame + "\x1b[1mtwo\x1b[0m"}
	if got := drawn(standin.Message{Content: "**one two**"}, 7); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAButtonIsNotBroken(t *testing.T) {
	lines := drawn(standin.Message{Rows: [][]standin.Button{{{Label: "Left: 12"}, {Label: "Right: 7"}}}}, 26)
	if last := lines[len(lines)-1]; !strings.Contains(last, "[2]") || !strings.HasSuffix(last, " Right: 7") || strings.Contains(last, "Left") {
		t.Errorf("got %q", lines)
	}
}
