package e2e

import "testing"

func TestAnyDeckIsPlayedAndAnswered(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, "/play cards deck:2x4, 3×2 k copies:1 limit:14").public("[2 ×4][3 ×2][K ×1]").omits("×0").message()
	equal(t, "the set-up", h.match(board).Setup, "2x4 3x2 Kx1 to 14")
	h.press(h.alice, board, "K").says(at(h.alice) + " wins")

	board = h.say(h.alice, "/play cards deck:A 2 3 4 5 6").message()
	equal(t, "a uniform deck's set-up", h.match(board).Setup, "6 4 31")

	h.say(h.bob, "/challenge cards deck:2 3 5").public("2 ×4, 3 ×4, 5 ×4, to a limit of 20")
	h.say(h.bob, "/strategy deck:2 3 5").public("Open with 5", "take the highest", "<table.txt>")
	h.say(h.bob, "/solve cards deck:2 3 5").public("04404")
	answer := h.say(h.bob, "/solve cards deck:2x3 3x1 5 position:02103").public("Total **7**").message()
	h.press(h.bob, answer, "Play it").private("Total **7**", "[2 ×2][3 ×1][5 ×3]")
}

func TestABadDeckGetsAPrivateCause(t *testing.T) {
	h := start(t)
	for line, want := range map[string]string{
		"/play cards deck:2 3 ranks:5":           "either `ranks` or `deck`",
		"/strategy deck:2 @everyone":             "`@everyone` is no card",
		"/challenge cards deck:2x12 3":           "`2x12` needs 1 to 9 copies",
		"/challenge cards deck:2 3 rated:true":   "`deck`",
		"/play cards deck:Q K limit:11":          "from `12`, the lowest card, to 99",
		"/solve cards deck:2 3 5 played:2 4":     "no card `4`",
		"/solve cards deck:2 3 5 position:04414": "digit 4 must be 0",
	} {
		h.say(h.alice, line).private(want)
	}
}
