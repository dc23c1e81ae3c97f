package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games/ends"
)

func tempFile(tb testing.TB, name, content string) string {
	path := filepath.Join(tb.TempDir(), name)
	Must(0, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestAnswers(t *testing.T) {
	h := start(t)
	for line, want := range map[string][]string{
		"ends numbers:1 5 233 7":            {"First player wins, 234 to 12.", "[1, 5, 233, 7]", "take 1 (left)", "first gets 12"},
		"ends numbers:[1,5,2]":              {"Second player wins, 5 to 3."},
		"ends numbers:4 4":                  {"First player wins the tie, 4 to 4."},
		"ends numbers:3,9,1,2 explain:true": {"<table.png>", "add up to 4 and the even ones to 11"},
		"cards":                             {"First player wins.", "Winning cards: A, 2, 5"},
		"cards position:114432":             {"Second player wins.", "Total **26**", "Winning cards: 5"},
		"cards played:6 6 6 6 5 5":          {"First player wins.", "**34**", "game is over"},
		"cards ranks:13":                    {"Winning cards: 3\n"},
	} {
		h.say(h.alice, "/solve "+line).public(want...).pings()
	}
	h.say(h.alice, "/solve cards played:3 private:true").private("Winning cards: 3, 4")
	h.say(h.alice, "/solve ends numbers:1 5 2 explain:true").omits("odd positions")
	h.say(h.alice, "/solve ends explain:true numbers:"+strings.Repeat("1 ", 17)).private("at most 16")
	h.await(Must(h.server.Menu(h.alice, "Who wins?", "@everyone why does player 1 lose [1, 5, 2]?"))).public("5 to 3").pings()
}

func TestFiles(t *testing.T) {
	h := start(t)
	counted := tempFile(t, "judge.txt", "3\r\n1 5 2\r\n")
	h.say(h.alice, "/solve ends file:"+counted).public("5 to 3", "as the count")
	h.await(Must(h.server.Menu(h.alice, "Who wins?", "see file 2", tempFile(t, "cat.png", "1"), counted))).public("5 to 3")
	h.await(Must(h.server.Menu(h.alice, "Who wins?", "", counted, counted))).private("several files")
	h.say(h.alice, "/solve ends file:"+tempFile(t, "t.csv", "a,b\nx,2\ny,n/a\n")).private("Line 3", "`n/a`")

	long := h.say(h.alice, "/solve ends file:"+tempFile(t, "long.txt", strings.Repeat("1\n2\n", ends.MaxCount/2))).
		public("1000000 to 500000", "1000000 numbers", "[1, 2, 1, …, 2, 1, 2]").omits("Play it").message()
	equal(t, "moves in the file", len(strings.ReplaceAll(string(long.Files[0].Data), "\n", "")), ends.MaxCount)

	downloads := h.server.Break("/attachments/", 1, Refuse(http.StatusNotFound, 0))
	huge := tempFile(t, "huge.txt", "")
	Must(0, os.Truncate(huge, ends.MaxBytes+1))
	h.say(h.alice, "/solve ends file:"+huge).private("20 MB")
	equal(t, "downloads of a file past the limit", downloads.Load(), 0)
	h.say(h.alice, "/solve ends file:"+counted).private("could not fetch")
}

func TestPlayItStartsFromThatVeryPosition(t *testing.T) {
	h := start(t)
	answer := h.say(h.alice, "/solve cards position:114432").message()
	h.pass(match.IdleLife - time.Second)
	board := h.press(h.bob, answer, "Play it").private("Total **26**", at(h.bob)+" ◆", "(6 ×2)", "(Undo)").message()
	h.press(h.bob, board, "5").says(at(h.bob) + " wins")
	h.press(h.bob, board, "Rematch").private("Total **26**")
	h.say(h.bob, "/stats").says("No finished game")

	h.pass(match.IdleLife - time.Second)
	h.press(h.alice, answer, "Play it").private("to move")
	h.pass(match.IdleLife)
	h.press(h.alice, answer, "Play it").private("lapsed")
	equal(t, "positions", len(h.db().Rows("SELECT id FROM positions")), 0)
}

func TestStrategy(t *testing.T) {
	h := start(t)
	classic := h.say(h.alice, "/strategy").public("Open with 5", "10, 17, 24 or 31", "take a 2", "1079").message()
	equal(t, "lines in the table", strings.Count(string(classic.Files[0].Data), "\n"), 3551)
	h.say(h.alice, "/strategy ranks:13").public("Open with 3", "<table.txt>")
	h.say(h.alice, "/strategy ranks:10 limit:100").public("nothing short", "too large to attach").omits("table.txt")
	lesson := h.say(h.alice, "/strategy game:ends").public("odd-and-even", "Where it fails").message()
	h.press(h.alice, lesson, "Explore").private("🟥 6 (right)")
	h.say(h.alice, "/strategy game:ends limit:9").private("not both")
	equal(t, "jobs left in the queue", h.Queue.Depth(), 0)
}
