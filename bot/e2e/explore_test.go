package e2e

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// minimax returns how a game ends for the player to move, by the rules alone.
func minimax(s games.State) (win bool, margin int64) {
	if o, over := s.Outcome(); over {
		return o.Winner == s.ToMove(), o.Totals[s.ToMove()] - o.Totals[s.ToMove().Other()]
	}
	for i, move := range s.Moves() {
		theirs, by := minimax(Must(s.Play(move)))
		if win = win || !theirs; i == 0 || -by > margin {
			margin = -by
		}
	}
	return win, margin
}

// checkAnalysis holds each move's line and button to minimax, and returns the buttons.
func (h *harness) checkAnalysis(board standin.Message, s games.State, scored bool) []standin.Button {
	h.Helper()
	lines := slices.DeleteFunc(strings.Split(board.Content, "\n"), func(line string) bool { return !strings.ContainsAny(line, "🟩🟥") })
	buttons := slices.DeleteFunc(slices.Concat(board.Rows[:len(board.Rows)-1]...), func(b standin.Button) bool { return b.Disabled })
	equal(h, "values and moves on "+board.Content, [2]int{len(lines), len(buttons)}, [2]int{len(s.Moves()), len(s.Moves())})
	for i, move := range s.Moves() {
		next := Must(s.Play(move))
		loses, margin := minimax(next)
		square, style, winner := "🟩", 3, s.ToMove()
		if loses {
			square, style, winner = "🟥", 4, winner.Other()
		}
		losing := slices.DeleteFunc(next.Moves(), func(reply games.Move) bool { wins, _ := minimax(Must(next.Play(reply))); return !wins })
		want := fmt.Sprintf("· losing replies: %d of %d", len(losing), len(next.Moves()))
		switch {
		case scored && margin == 0:
			want = "the tie"
		case scored:
			want = fmt.Sprint("by ", max(margin, -margin))
		case len(next.Moves()) == 0:
			want = "· no reply is left"
		}
		want = fmt.Sprintf(": %s wins %s", [...]string{"First", "Second"}[winner], want)
		if line := strings.TrimSuffix(lines[i], " ← played"); !strings.HasPrefix(line, square) || !strings.HasSuffix(line, want) || buttons[i].Style != style {
			h.Fatalf("want %s…%s in style %d, got %q in style %d", square, want, style, lines[i], buttons[i].Style)
		}
	}
	return buttons
}

func TestTheAnalysisBoardAgreesWithMinimax(t *testing.T) {
	h, rng := start(t), rand.New(rand.NewPCG(13, 1))
	for round := range 16 {
		command := fmt.Sprint("/challenge ends numbers:", rng.IntN(9)-3, rng.Perm(6))
		command = strings.NewReplacer("[", "", "]", "").Replace(command)
		if round%2 == 1 {
			command = pick(rng, "/challenge cards ranks:3 copies:2 limit:8", "/challenge cards ranks:4 copies:2 limit:9", "/challenge cards ranks:5 copies:1 limit:11")
		}
		game := h.duel(strings.TrimPrefix(command, "/challenge "))
		for m := h.match(game); !m.Over(); m = h.match(game) {
			h.playMove(game, m, pick(rng, m.State().Moves()...))
		}
		m, review := h.match(game), h.press(h.carol, game, "Review").message()
		opened, _ := view.ParseButton(review.Buttons()[len(review.Buttons())-2].CustomID)
		board, moves := h.press(h.carol, review, "Explore").private().message(), m.Moves[:opened.Arg]
		for range 25 {
			s := Must(games.Replay(m.StateAt(0), moves))
			buttons := h.checkAnalysis(h.now(board), s, round%2 == 0)
			switch roll := rng.IntN(3); {
			case len(moves) > 0 && (roll == 0 || len(buttons) == 0):
				h.press(h.carol, board, "Back")
				moves = moves[:len(moves)-1]
			case roll == 1 && len(moves) < len(m.Moves) && slices.Equal(moves, m.Moves[:len(moves)]):
				h.press(h.carol, board, "Next")
				moves = m.Moves[:len(moves)+1]
			case roll == 1:
				next, _ := view.ParseButton(h.now(board).Rows[len(h.now(board).Rows)-1][1].CustomID)
				h.press(h.carol, board, "Next")
				moves, _ = next.Moves(m.StateAt(0))
				win, margin := minimax(s)
				theirs, by := minimax(Must(s.Play(moves[len(moves)-1])))
				equal(t, "what Next keeps, off the line", fmt.Sprint(!theirs, -by), fmt.Sprint(win, margin))
			default:
				i := rng.IntN(len(buttons))
				h.await(Must(h.server.Press(h.carol, h.now(board), buttons[i].CustomID)))
				moves = append(slices.Clip(moves), s.Moves()[i])
			}
		}
	}
}

func TestExploreOpensAtTheTurningPointAndSurvivesARestart(t *testing.T) {
	h := start(t)
	game := h.say(h.alice, "/play cards level:perfect").message()
	h.press(h.alice, game, "5", "A")
	h.finish(game)
	board := h.press(h.alice, h.press(h.alice, game, "Review").message(), "Explore").private("Move 3: First to play", "🟥 A: Second wins").message()
	h.restart(time.Hour)
	h.press(h.alice, board, "Next").says("Move 4")
	h.press(h.alice, board, "Back", "Back", "Back").says("Move 1", "(Back)", "🟩 5: First wins · losing replies: 6 of 6 ← played")
	h.press(h.alice, board, "2").says("A branch from move 1")
	practice := h.press(h.alice, board, "Play it").private("practice", "Total **2**", at(h.alice)+" to move").message()
	h.finish(practice)
	h.say(h.alice, "/stats").says("0 won, 1 lost")
	h.say(h.bob, trap).public()
}

func TestExploreFollowsTheLineOfAnAnswer(t *testing.T) {
	h := start(t)
	answer := h.say(h.alice, "/solve cards played:5 2").says("Perfect play: 5, A, 4, A, 6, A, 6").message()
	board := h.press(h.bob, answer, "Explore").private("Played: 5, 2", "(Back)").message()
	h.press(h.bob, board, slices.Repeat([]string{"Next"}, 7)...).says("Played: 5, 2, 5, A, 4, A, 6, A, 6", "First player wins.", "[Back](Next)(Play it)")

	id, _ := view.ParseButton(board.Buttons()[0].CustomID)
	for _, forged := range []view.ButtonID{{Action: view.ButtonStep, Match: id.Match, Path: "0"}, {Action: view.ButtonPlayFrom, Match: id.Match, Version: 2, Path: "0"}} {
		h.await(Must(h.server.Press(h.bob, board, forged.String()))).private("do not know")
	}
	live := h.match(h.say(h.bob, "/daily").message())
	h.await(Must(h.server.Press(h.bob, board, view.ButtonOn(live, view.ButtonExplore, 0).String()))).private("nothing to review")

	h.duel("ends rated:true")
	h.press(h.bob, board, "Back").private("in a rated match")
	h.press(h.bob, answer, "Explore").private("in a rated match")
}

func TestExploringSolvesOnce(t *testing.T) {
	var solves atomic.Int64
	h := start(t, with(nim{bytes: 152 << 20, onSolve: func(context.Context) { solves.Add(1) }}))
	board := h.press(h.alice, h.say(h.alice, "/solve nim stones:30").message(), "Explore").message()
	h.press(h.alice, board, "Next", "Next", "1")
	h.restart(0)
	h.press(h.alice, board, "3", "Back", "Back", "Back", "Back").says("30 stones")
	equal(t, "solves, with a restart", solves.Load(), 2)
}

// The stand-in fails the test if a message is past one of Discord's limits.
func TestTheLargestAnalysesFit(t *testing.T) {
	inBothForms(t, func(h *harness, _ bool) {
		for i, question := range []string{
			"ends numbers:" + strings.Repeat("-1000000000000 ", 40), "ends numbers:" + strings.Repeat("20 ", 34),
			"ends explain:true numbers:" + strings.Repeat("-999999999999 ", 16), "ends explain:true numbers:" + strings.Repeat("20 ", 16),
			"cards explain:true ranks:13 copies:2 limit:181", "cards explain:true ranks:6 copies:9 limit:188",
			"cards explain:true ranks:13 copies:2 limit:181 played:A A 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10",
		} {
			h.alice.Locale = []string{"en-US", "ja"}[i%2]
			answer := h.say(h.alice, "/solve "+question).public().message()
			board := h.press(h.alice, answer, answer.Buttons()[1].Label).private("🟩").message()
			for next := board.Rows[len(board.Rows)-1][1]; !next.Disabled; next = board.Rows[len(board.Rows)-1][1] {
				board = h.press(h.alice, board, next.Label).message()
			}
		}
	})
}

func TestHistory(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		h.alice.User = 1<<63 - 1
		h.say(h.alice, "/history").private("No finished game")
		for range 9 {
			h.press(h.alice, h.say(h.alice, "/play ends numbers:"+strings.Repeat("-1000000000000 ", 40)).message(), "Hint", "Left", "Resign")
			h.pass(time.Minute)
		}
		h.finish(h.duel(quickDuel))
		h.pass(time.Minute)
		daily := h.say(h.alice, "/daily").message()
		h.blunder(daily)
		h.server.Delete(daily.ID)
		h.press(h.alice, h.say(h.alice, trap).message(), "Resign") // with no move to review
		h.say(h.alice, trap)

		elsewhere := standin.Actor{User: h.alice.User, Channel: 9}
		list := h.say(elsewhere, "/history").private("Daily 2027-03-01\n-# Lost to Sente", "2. **Ends** · 15 seconds a move\n-# Won against "+at(h.bob), "[Review 10]").message()
		equal(t, "games listed", len(list.Buttons()), 10)
		h.press(elsewhere, list, "Review 1").private("review.png", "[Explore]")
		h.press(elsewhere, list, "Review 2").private("review.png")
		h.pressStale(standin.Actor{User: h.carol.User, Channel: 9}, list, "Review 2").private("lapsed or been deleted")
	})
}
