package e2e

import (
	"fmt"
	"testing"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games/cards"
)

// wantFresh checks that a board shows a fresh deck, and returns it.
func (h *harness) wantFresh(board standin.Message) string {
	h.Helper()
	m := h.match(h.now(board))
	start := m.StateAt(0).(cards.State)
	equal(h, "the plan "+m.Plan+" deals fresh decks", m.Plan == "fresh" || m.Plan == "rated", true)
	equal(h, "the limit and the ranks", fmt.Sprintf("%d %d", start.Limit(), start.Cards()), "31 [1 2 3 4 5 6]")
	return m.Setup
}

func TestFreshDecksAreDealtForGamesAndCompetitions(t *testing.T) {
	h := start(t)
	first := h.say(h.alice, "/play cards fresh:true").public().message()
	h.finish(first)
	h.shows(first, at(h.alice)+" wins")
	second := h.press(h.alice, first, "Rematch").omits("New deal").message()
	equal(t, "the rematch has the same deck", h.wantFresh(first) == h.wantFresh(second), false)

	casual := h.duel("cards fresh:true")
	h.wantFresh(casual)
	h.finish(casual)
	h.wantFresh(h.duel("cards rated:true"))
	for _, other := range []string{"limit:20", "ranks:5", "copies:3", "deck:2x4"} {
		h.say(h.carol, "/play cards fresh:true "+other).private("`fresh`")
		h.say(h.carol, "/challenge cards fresh:true "+other).private("`fresh`")
	}
	h.say(in(h.carol, 7), "/play cards fresh:false limit:20").public("of 20")
}

func TestOnlyAClassicGameAgainstTheBotOffersANewDeal(t *testing.T) {
	h := start(t)
	classic := h.say(h.alice, "/play cards level:hard").message()
	h.press(h.alice, classic, "Resign")
	h.press(h.bob, classic, "New deal").private()
	h.wantFresh(h.press(h.alice, classic, "New deal").public("hard").message())

	custom := h.say(in(h.bob, 7), "/play cards limit:20").message()
	h.press(in(h.bob, 7), custom, "Resign").omits("New deal")
	madeUp := view.ButtonOn(h.match(h.now(custom)), view.ButtonNewDeal, 0)
	h.await(Must(h.server.Press(in(h.bob, 7), h.now(custom), madeUp.String()))).private().omits("to move")
	h.press(h.alice, h.duel("cards"), "Resign").omits("New deal")
}
