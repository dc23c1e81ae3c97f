package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

func TestTheLadderRatesEachGameAndEndsAtTheFirstLosingMove(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		board := h.say(h.alice, "/puzzle game:ends").private("Puzzle rating 1200", "higher total").omits("Hint").omits("Undo").message()
		equal(t, "the puzzle that is resumed", h.match(h.say(h.alice, "/puzzle game:cards").events[0].Message).ID, h.match(board).ID)
		h.finish(board)
		won := h.match(h.now(board)).Ratings[0]
		equal(t, "a win raises it", won.After > won.Before, true)

		h.press(h.alice, board, "Next").says(fmt.Sprint("Puzzle rating ", won.After)).omits("higher total")
		h.slip(board).says("let the win go", "❌", "loses", "That ends 1 in a row", "[Next][Review]").omits("Sente wins")
		lost := h.match(h.now(board)).Ratings[0]
		equal(t, "a miss lowers it", lost.After < lost.Before, true)
		h.press(h.alice, h.press(h.alice, board, "Next").private("Ends").message(), "Resign")
		h.say(h.alice, "/puzzle game:cards").says("Puzzle rating 1200")

		h.say(h.bob, "/leaderboard of:ladder").public("`alice` **", "Nobody here has one yet")
		h.say(h.bob, "/leaderboard of:puzzle").public("**1** puzzle")
		h.say(h.alice, "/stats").public("3 puzzles", "<ladder.png>")
		export := h.exportOf(h.alice)
		equal(t, "the export has the course", strings.Contains(export, "after_each_puzzle"), true)
		h.erase(h.alice)
		equal(t, "rows with her ID", len(h.db().Search(h.alice.User.String())), 0)
	})
}

func TestAPuzzleThatIsLeftIsLost(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, "/puzzle game:ends").message()
	h.pass(match.IdleLife)
	rating := h.match(board).Ratings[0]
	equal(t, "the rating falls", 0 < rating.After && rating.After < rating.Before, true)
	h.say(h.alice, "/puzzle game:ends").says(fmt.Sprint("Puzzle rating ", rating.After))
}
