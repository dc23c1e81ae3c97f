package e2e

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/view"
)

// inBothForms runs a test with tiles and without.
func inBothForms(t *testing.T, test func(h *harness, tiled bool)) {
	t.Run("text", func(t *testing.T) { test(start(t), false) })
	t.Run("tiles", func(t *testing.T) { test(start(t, withTiles), true) })
}

func TestTheRowStaysInPlace(t *testing.T) {
	h := start(t)
	board := h.duel("ends numbers:8 15 3 7")
	for _, step := range [][3]string{
		{"", " ▲        ▲", "-# [8, 15, 3, 7]"}, {"Right", " ▲     ▲ [●]", "**7 : 0**"}, {"Left", "[◆] ▲  ▲  ●", "-# [15, 3]"},
		{"Left", " ◆ [●] ▲  ●", "took 15 (left)"}, {"Take", " ◆  ● [◆] ●", "22 to 11"},
	} {
		if step[0] != "" {
			h.press(h.toMove(board), board, step[0])
		}
		h.shows(board, "a move\n```\n 8 15  3  7\n"+step[1]+"\n```\n● ", step[2])
	}
}

var emoji = regexp.MustCompile(`<:sente_\w+:\d+>`)

func TestNothingOnABoardMoves(t *testing.T) {
	inBothForms(t, func(h *harness, tiled bool) {
		for i, command := range []string{"/play ends", "/play ends length:23", "/play cards limit:20"} {
			h.alice = h.server.Actor(fmt.Sprint("newcomer", i)) // who is shown the rules
			board := h.say(h.alice, command).message()
			lines := strings.Count(board.Content, "\n")
			h.shows(board, "-# ", map[bool]string{true: "higher total wins", false: "you lose"}[strings.Contains(command, "ends")])
			for h.playBest(board); !h.match(board).Over(); h.playBest(board) {
				now := h.now(board).Content
				equal(h, "lines on "+now, strings.Count(now, "\n"), lines)
				equal(h, "tiles on "+now, emoji.MatchString(now), tiled)
				equal(h, "rules on "+now, strings.Contains(now, "wins") || strings.Contains(now, "lose"), false)
			}
		}
	})
}

func TestPositionsAreDrawnAlikeEverywhere(t *testing.T) {
	h := start(t, withTiles)
	board := h.say(h.alice, "/play ends numbers:8 15 3 7 level:perfect").message()
	row := strings.Split(board.Content, "\n")[1]
	equal(t, "tiles in the row", len(emoji.FindAllString(row, -1)), 4)
	h.press(h.alice, board, "Left", "Resign", "Review").says(row, "[8, 15, 3, 7]")
	h.say(h.alice, "/solve ends numbers:8 15 3 7").says(row, "[8, 15, 3, 7]")
	h.say(h.alice, "/challenge ends numbers:8 15 3 7").says(row, "[8, 15, 3, 7]")
	h.say(h.alice, "/solve cards played:5 A").says("<:sente_", "Played: 5, A")
	h.say(h.alice, "/play ends numbers:8 21 3").says("```", "● ").omits("<:")
}

// The stand-in fails the test if a message is past one of Discord's limits.
func TestTheLargestBoardsFit(t *testing.T) {
	inBothForms(t, func(h *harness, _ bool) {
		h.alice.User, h.bob.User = 1<<63-1, 1<<63-2
		var setups []string
		for _, row := range [][2]string{{"-1000000000000 ", "40"}, {"-99999 ", "40"}, {"20 ", "40"}, {"20 ", "34"}} {
			setups = append(setups, "ends numbers:"+strings.Repeat(row[0], Must(strconv.Atoi(row[1]))))
		}
		setups = append(setups, "cards ranks:13 copies:9", "cards ranks:5 copies:9 limit:134", "cards ranks:8 limit:140")
		for i, setup := range setups {
			h.alice.Locale = []string{"en-US", "ja"}[i%2]
			h.say(h.alice, "/solve "+setup).public()
			board := h.say(h.alice, "/play "+setup).public().message()
			h.await(Must(h.server.Press(h.alice, board, view.ButtonOn(h.match(board), view.ButtonHint, 0).String()))).private()
			h.blunder(board)
			h.pressStale(h.alice, h.now(board), h.now(board).Buttons()[1].Label).private("review.png")
		}
		// Between people nothing is solved, so even a full pack is quick.
		for i, setup := range append(setups, "cards ranks:13 limit:363", "cards ranks:13 limit:150") {
			h.alice.Locale = []string{"ja", "en-US"}[i%2]
			board := h.say(h.alice, "/challenge "+setup).public().message()
			h.press(h.bob, board, board.Buttons()[0].Label)
			for m := h.match(board); !m.Over(); m = h.match(board) {
				h.playMove(board, m, m.State().Moves()[0]).omits("went wrong")
			}
			h.press(h.alice, board, h.now(board).Buttons()[0].Label).public()
		}
	})
	h := startSerial(t)
	h.say(h.bob, "/play cards ranks:13").says("[10 ×4][J ×4][Q ×4]\n[K ×4]")
}

func TestABoardReadsAtThirtyTwoColumns(t *testing.T) {
	h := start(t)
	// A list of digits is one line, which the reader's Discord wraps.
	markup := regexp.MustCompile(`\*\*|-# \[.*|-# Played.*|-# |@\d+`)
	for _, command := range []string{"/play ends length:24", "/play cards ranks:13", "/daily", "/puzzle"} {
		board := h.say(h.alice, command).events[0].Message
		h.playBest(board)
		for line := range strings.SplitSeq(markup.ReplaceAllString(board.Content+"\n"+h.now(board).Content, ""), "\n") {
			if len([]rune(line)) > 32 {
				t.Errorf("%s has the line %q", command, line)
			}
		}
	}
}

func TestHarderFollowsAnUnassistedWin(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, "/play ends level:easy").message()
	for _, level := range []string{"normal", "hard", "perfect"} {
		h.finish(board)
		old := h.match(board)
		h.press(h.bob, board, "Harder").private("not your game")
		board = h.press(h.alice, board, "Harder").public("**Ends** · " + level).message()
		equal(t, "the same deal", h.match(board).Setup == old.Setup, false)
		equal(t, "numbers dealt", len(strings.Fields(old.Setup)), 9)
	}
	ends := []func(standin.Message){
		func(standin.Message) {},
		func(b standin.Message) { h.press(h.alice, b, "Hint") },
		func(b standin.Message) { h.press(h.alice, b, "Resign") },
	}
	for _, end := range ends {
		end(board)
		h.finish(board)
		reply{t, []standin.Event{{Message: h.now(board)}}}.omits("Harder")
		board = h.say(h.alice, "/play ends").message()
	}
}
