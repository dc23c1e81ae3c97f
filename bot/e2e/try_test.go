package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/cli"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

func TestTry(t *testing.T) {
	scratch, row := t.TempDir(), tempFile(t, "row.csv", "1\n5\n2\n")
	t.Setenv("TMPDIR", scratch)
	t.Chdir(scratch)
	steps := [][2]string{
		{"Left", "there is no button"},
		{"/nope", "there is no command"},
		{"/play", "needs one of: ends, cards"},
		{"/play ends level:godlike", "choose one of: easy, normal, hard, perfect"},
		{"/play ends length:99", "the most allowed is 24"},
		{"/play ends 1 2", "name:value"},
		{trap, "[1] Left: 1  [2] Right: 7"},
		{"4", `"Undo" is disabled`},
		{"9", "numbered 1 to 5"},
		{"left", "@you 1 : "},
		{"/play cards", "starting this one resigned it"},
		{"5 x4", "@you took 5"},
		{"/challenge ends numbers:4 9 opponent:@Bob first:opponent", "pings @bob"},
		{"as bob", ""},
		{"Accept", "(in 2 minutes)"},
		{"2", "@bob 9 : 0 @you"},
		{"as cy", ""},
		{"/play ends numbers:6 7 8", "Left: 6"},
		{"as you", ""},
		{"1", "@bob wins, 9 to 4"},
		{"Review", "review.png"},
		{"/solve ends file:" + row, "5 to 3"},
		{"/settings daily channel:#puzzles", "Sente · #puzzles"},
		{"Daily puzzle", "only for @you"},
		{"/settings show", "in #puzzles at 00:00 ‘UTC’"},
		{"Who wins? nums = [4, 4]", "wins the tie, 4 to 4"},
	}
	var input, output strings.Builder
	for _, step := range steps {
		input.WriteString(step[0] + "\r\n")
	}
	Must(0, cli.Try(t.Context(), cli.TryConfig{In: strings.NewReader(input.String()), Out: &output}))

	answers := strings.Split(output.String(), "\n\n")
	for i, answer := range answers[len(answers)-len(steps):] {
		if !strings.Contains(answer, "> "+steps[i][0]) || !strings.Contains(answer, steps[i][1]) {
			t.Errorf("want %q in:\n%s", steps[i][1], answer)
		}
	}
	for _, markup := range []string{"**", "```", "<@", "<t:", "-# "} {
		equal(t, "raw "+markup, strings.Contains(output.String(), markup), false)
	}
	equal(t, "saved pictures", len(Must(filepath.Glob("*/*.png"))), 1)
	equal(t, "files and folders left behind", len(Must(os.ReadDir("."))), 1)
}

func TestTheFrameOfTrySpeaksJapaneseToo(t *testing.T) {
	var output strings.Builder
	input := "/challenge ends opponent:@bob\n/play\n/play ends length:99\n9\nx\n/daily\n投了\n"
	Must(0, cli.Try(t.Context(), cli.TryConfig{In: strings.NewReader(input), Out: &output, Locale: "ja"}))
	_, session, _ := strings.Cut(output.String(), "quit")
	typed := regexp.MustCompile(`you>.*|@\w+|Sente|/?(play|help|ends|cards|length)`)
	if english := regexp.MustCompile(`[a-z]{2,}`).FindAllString(typed.ReplaceAllString(session, ""), -1); english != nil || !strings.Contains(session, "（編集済み）") {
		t.Errorf("%q in:\n%s", english, session)
	}
}

func TestInTryANumberIsForOnesOwnBoardAndNotTheLobby(t *testing.T) {
	var output strings.Builder
	input := "/challenge ends numbers:4 9 2 first:me\nas bob\nAccept\n/tournament ends\nas you\n1\n"
	Must(0, cli.Try(t.Context(), cli.TryConfig{In: strings.NewReader(input), Out: &output}))
	if !strings.Contains(output.String(), "@you 4 : 0 @bob") {
		t.Errorf("the move was not made:\n%s", output.String())
	}
}
