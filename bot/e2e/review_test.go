package e2e

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/standin"
)

// playCards plays these cards on a board between people.
func (h *harness) playCards(board standin.Message, played string) {
	h.Helper()
	for card := range strings.FieldsSeq(played) {
		h.press(h.toMove(board), board, card)
	}
}

func TestAReviewShowsItsReadersOwnMistake(t *testing.T) {
	h := start(t)
	board := h.duel("cards")
	h.playCards(board, "5 A 5 A") // alice errs on move 3, and bob on move 4
	h.finish(board)
	h.shows(board, at(h.alice)+" wins")

	for _, tt := range []struct {
		reader           standin.Actor
		headline, played string
		moves            int
	}{
		{h.alice, "You threw the win away on move 3, but were given it back.", "Played: 5, A\n", 2},
		{h.bob, "You were winning until move 4.", "Played: 5, A, 5\n", 3},
		{h.carol, at(h.bob) + " was winning until move 4.", "Played: 5, A, 5\n", 3},
	} {
		review := h.press(tt.reader, board, "Review").private(tt.headline, tt.played, "❌", "✅").message()
		equal(t, "the review says whose side it takes", strings.Contains(review.Content, "Imagine that you are "+at(h.bob)), tt.reader.User == h.carol.User)
		h.press(tt.reader, review, "Explore").private(tt.played)
		retry := h.press(tt.reader, review, "Retry").message()
		equal(t, "the moves that Retry keeps", len(h.match(retry).Moves), tt.moves)
	}
}

func TestAllMovesGradesTheGameWithoutTraps(t *testing.T) {
	h := start(t)
	board := h.duel("cards")
	h.playCards(board, "6 4 6 A 6 A 6 A")
	review := h.press(h.carol, board, "Review").private(
		"could have won, but move 1 threw it away", "Key totals: 3, 10, 17, 24, 31.",
		"❌ 6 loses: it makes 6, and the reply 4 makes key total 10.", "✅ ", "running total, from 0 to 31",
	).omits("✓").message()
	h.press(h.carol, review, "All moves").private("1 ● 6 **× throws away the win**; better: A, 2 or 5", "2 ◆ 4 ✓ best", "7 ● 6\n").omits("trap")

	tied := h.duel("ends numbers:3 4 1")
	h.finish(tied)
	h.press(h.alice, h.press(h.alice, tied, "Review").message(), "All moves").private("● is winning the tie").omits("by 0")
}

func TestAMoveHasOneNumberAfterGivenMoves(t *testing.T) {
	h := start(t)
	board := h.press(h.alice, h.say(h.alice, "/solve cards played:3 4 3 4 3").message(), "Play it").message()
	review := h.press(h.alice, board, "A", "Resign", "Review").says("move 6 threw it away").omits("first move").message()
	h.press(h.alice, review, "All moves").says("\n6 ◆ A **×")
	h.press(h.alice, review, "Explore").says("Move 6:")
}

func TestAReviewFitsAPhonesScreen(t *testing.T) {
	h := start(t)
	rng := rand.New(rand.NewPCG(8, 0))
	word := regexp.MustCompile(`[\pL']{2,}|\b[aA]\b`)
	var counts []int
	for game := range 30 {
		board := h.say(h.alice, []string{"/play ends", "/play cards"}[game%2]).message()
		for m := h.match(board); !m.Over(); m = h.match(board) {
			moves := m.State().Moves()
			h.playMove(board, m, moves[rng.IntN(len(moves))])
		}
		counts = append(counts, len(word.FindAllString(h.press(h.alice, board, "Review").message().Content, -1)))
	}
	slices.Sort(counts)
	t.Logf("words in a review: %v", counts)
	if median, most := counts[len(counts)/2], slices.Max(counts); median > 80 || most > 105 {
		t.Errorf("a review has %d words, and the longest %d", median, most)
	}
}
