package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/view"
)

func TestHintsAndUndoMarkAGameAsAssisted(t *testing.T) {
	h := start(t)
	for _, help := range [][]string{{"Hint"}, {"Right", "Undo"}, nil} {
		board := h.say(h.alice, trap).message()
		h.press(h.alice, board, help...)
		h.shows(board, "[1, 5, 233, 7]")
		h.finish(board)
		equal(t, "marked as assisted", strings.Contains(h.now(board).Content, "assisted"), help != nil)
	}
	h.say(h.alice, "/stats").says("Sente, perfect: 1 won", "Sente, perfect, assisted: 2 won")
	h.press(h.alice, h.say(h.alice, trap).message(), "Hint").private("1 (left): you win by 222", "Taking 7 (right) uncovers 233")
}

func TestRetryStartsJustBeforeTheThrow(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, "/play cards level:perfect").message()
	h.press(h.alice, board, "5")
	before := h.match(board).State()
	h.press(h.alice, board, "A")
	h.finish(board)
	h.press(h.bob, board, "Review").private(at(h.alice) + " was winning until move 3")
	review := h.press(h.alice, board, "Review").private("You were winning until move 3", "<review.png>").message()
	retry := h.press(h.alice, review, "Retry").private("perfect").message()
	equal(t, "the position", h.match(retry).State(), before)
	h.finish(retry)
	h.shows(retry, at(h.alice)+" wins")
	h.press(h.alice, retry, "Review").private("You were winning after every move").omits("Retry")
}

func TestAHintHidesItsAnswerInASpoiler(t *testing.T) {
	h := start(t)
	hint := h.press(h.alice, h.say(h.alice, "/play ends numbers:9 1 3 4").message(), "Hint").message().Content
	parts := strings.Split(hint, "||")
	if len(parts) != 3 || parts[2] != "" || strings.ContainsAny(parts[0], "0123456789✅❌") || !strings.Contains(parts[1], "the larger end is better") {
		t.Errorf("the hint is %q", hint)
	}
	board := h.press(h.alice, h.say(h.alice, "/solve cards played:3 3 3 2 3 4").message(), "Play it").message()
	h.press(h.alice, board, "Hint").private("Key totals: 3, 10, 17, 24, 31.", "the reply 4 makes 28. You have no 3 left for 31")
}

// Its table is too large to solve again, so the review has only the plies to go on.
func TestAReviewOfALargeDeckGivesReasons(t *testing.T) {
	h := start(t)
	board := h.duel("cards ranks:11 limit:131")
	h.press(h.toMove(board), board, "A")
	h.playBest(board)
	h.press(h.alice, board, "Resign", "Review").private("✅", "Key totals: 11, 23", "a winning answer to each")
}

// The stand-in fails the test if a message is past one of Discord's limits.
func TestTheLessonFitsBesideTheLargestPositions(t *testing.T) {
	inBothForms(t, func(h *harness, _ bool) {
		h.alice.User, h.bob.User = 1<<63-1, 1<<63-2
		for _, setup := range []string{
			"ends numbers:" + strings.Repeat("-1000000000000 ", 39) + "-100000000000",
			"ends numbers:" + strings.Repeat("19 ", 33) + "20",
			"cards ranks:6 copies:9 limit:150", "cards ranks:8 limit:110",
		} {
			h.alice.Locale = "en-US"
			board := h.say(h.alice, "/challenge "+setup).message()
			h.press(h.bob, board, "Accept")
			for m := h.match(board); !m.Over(); m = h.match(board) {
				h.playMove(board, m, m.State().Moves()[0])
			}
			for _, h.alice.Locale = range []string{"en-US", "ja"} {
				h.press(h.alice, board, "Review").private("❌", "✅", "review.png")
			}
		}
	})
}

func TestTheDailyPuzzle(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, "/daily").private("2027-03-01").omits("Hint").omits("Undo").message()
	h.await(Must(h.server.Press(h.alice, board, view.ButtonOn(h.match(board), view.ButtonHint, 0).String()))).private("no hints")
	h.playBest(board)
	h.restart(time.Hour)
	resumed := h.say(in(h.alice, 7), "/daily").message()
	equal(t, "the board on resuming", resumed.Content, h.now(board).Content)
	h.finish(resumed)

	other := h.say(h.bob, "/daily").message()
	h.finish(other)
	if mine, theirs := h.match(board), h.match(other); mine.Setup != theirs.Setup || !cmp.Equal(mine.Moves, theirs.Moves) {
		t.Errorf("alice had %+v, and bob %+v", mine, theirs)
	}

	h.pass(24 * time.Hour)
	next := h.say(h.alice, "/daily").message()
	if h.match(next).Kind == h.match(board).Kind {
		t.Error("two days running had the same game")
	}
	h.finish(next)
	shared := h.press(h.alice, next, "Share").public("solved it", "2 days").pings().message().Content
	if rest := strings.NewReplacer(at(h.alice), "", "2027-03-02", "", "2 days", "", "1 in this", "", "Game of 31", "").Replace(shared); strings.ContainsAny(rest, "0123456789") {
		t.Errorf("this may give a move away: %s", shared)
	}

	h.pass(24 * time.Hour)
	h.say(h.alice, "/stats").says("2 days")
	failed := h.say(h.alice, "/daily").message()
	h.press(h.alice, failed, "Resign")
	h.finish(h.press(h.alice, failed, "Rematch").says("practice", "[Hint]").message())
	h.say(h.alice, "/stats").says("2 solved, 1 missed", "Daily streak: 2 days")
}

func TestWhoseLanguageIsSpoken(t *testing.T) {
	h := start(t)
	h.alice.Locale, h.carol.Locale = "ja", "fr"
	board := h.say(h.alice, "/challenge ends numbers:1 2 3 first:me").says("受ける").message()
	h.press(h.bob, board, "受ける").says("の番です")
	h.press(h.bob, board, "左").private("not your turn")
	h.press(h.carol, board, "左").private("not your game")
	h.say(h.bob, "/board").public("の番です")
	h.say(h.alice, "/strategy").says("必勝法")
	h.say(h.alice, "/solve cards played:6 6 6 6 5 5").says("先手の勝ち").omits("必勝")
	h.say(h.alice, "/solve ends numbers:1.5").private("整数ではありません")
}

// Each transcript is a whole game and its review, always pressing the last move
// that is on offer. Regenerate them with -update, and read the diff.
func TestTranscripts(t *testing.T) {
	for _, language := range []string{"en-US", "ja"} {
		for game, command := range map[string]string{"ends": "/play ends numbers:[3, 9, 1, 2, 12, 4]", "cards": "/play cards level:perfect"} {
			t.Run(game+"-"+language, func(t *testing.T) {
				h := start(t)
				h.alice.Locale = language
				opened := h.say(h.alice, command)
				board, transcript := opened.message(), "> "+command+"\n"+opened.String()
				press := func(action view.Action) {
					var label string
					for _, b := range h.now(board).Buttons() {
						if id, _ := view.ParseButton(b.CustomID); id.Action == action && !b.Disabled {
							label = b.Label
						}
					}
					transcript += "\n> " + label + "\n" + h.press(h.alice, board, label).String()
				}
				for press(view.ButtonHint); !h.match(board).Over(); {
					press(view.ButtonMove)
				}
				press(view.ButtonReview)
				golden(t, filepath.Join("testdata", "transcripts", game+"-"+language+".txt"), regexp.MustCompile(`<@\d+>`).ReplaceAllString(transcript, "@alice"))
			})
		}
	}
}

func golden(t *testing.T, path, got string) {
	if *update {
		Must(0, os.MkdirAll(filepath.Dir(path), 0o750))
		Must(0, os.WriteFile(path, []byte(got), 0o600))
	}
	if diff := cmp.Diff(string(Must(os.ReadFile(path))), got); diff != "" {
		t.Errorf("%s differs; if that is meant, run with -update:\n%s", path, diff)
	}
}
