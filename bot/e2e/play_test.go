package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/command"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/view"
)

const (
	trap    = "/play ends numbers:[1,5,233,7] level:perfect"
	longRow = "/play ends numbers:1 2 3 4 5 6 7 8 9 10 level:perfect"
)

func TestEndsAgainstPerfect(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, trap).public("[1, 5, 233, 7]", "[Left: 1][Right: 7]").pings().message()
	first := h.press(h.alice, board, "Left: 1")
	equal(t, "edits for a move and its reply", len(first.events), 1)
	h.finish(board)
	h.shows(board, at(h.alice)+" wins, 234 to 12", "[Rematch][Review]")
	equal(t, "buttons after the game", len(h.now(board).Buttons()), 2)

	again := h.press(h.alice, board, "Rematch").public("[1, 5, 233, 7]").message()
	h.press(h.alice, again, "Right: 7")
	h.finish(again)
	h.shows(again, "Sente wins, 234 to 12")
	h.press(h.alice, board, "Rematch").private("already begun", again.ID.String())
}

func TestCardsAgainstPerfect(t *testing.T) {
	h := start(t)
	for opening, result := range map[string]string{"5 ×4": at(h.alice) + " wins", "3 ×4": "Sente wins"} {
		board := h.say(h.alice, "/play cards level:perfect").says("[A ×4][2 ×4]").message()
		h.press(h.alice, board, opening)
		h.finish(board)
		h.shows(board, result)
	}
	h.say(h.alice, "/play cards limit:2").says("[A ×4][2 ×4](3 ×4)")
}

func TestTheBotCanMoveFirst(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, "/play ends numbers:3 3 first:bot").says("[Take: 3]", "(Undo)").message()
	h.press(h.alice, board, "Take").says("Sente wins the tie, 3 to 3")
	h.say(h.alice, "/play ends numbers:-5 first:bot").says(at(h.alice) + " wins, 0 to -5")
	h.say(h.alice, "/stats").says("Sente, normal: 1 won, 1 lost")
}

func TestARematchDealsADealtRowAfresh(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, "/play ends length:6 level:hard first:bot").message()
	h.press(h.alice, board, "Resign").says("Sente wins", "resigned")
	h.press(h.bob, board, "Rematch").private("not your game")
	old, fresh := h.match(board), h.match(h.press(h.alice, board, "Rematch").message())
	if fresh.Setup == old.Setup || len(strings.Fields(fresh.Setup)) != 6 || fresh.Level != old.Level || fresh.Players != old.Players {
		t.Errorf("after %+v came %+v", old, fresh)
	}
}

func TestPressesThatMustChangeNothing(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, longRow).message()
	for _, label := range []string{"Left", "Hint", "Resign"} {
		h.press(h.bob, board, label).private("not your game")
	}
	equal(t, "moves after a bystander", len(h.match(board).Moves), 0)

	for round := 1; round <= 4; round++ {
		seen := h.now(board)
		one, other := h.click(h.alice, seen, "Left"), h.click(h.alice, seen, "Left")
		both := h.await(one).String() + h.await(other).String()
		equal(t, "refusals of a double click", strings.Count(both, "out of date"), 1)
		equal(t, "moves after a double click", len(h.match(board).Moves), 2*round)
	}
	seen := h.now(board)
	h.finish(board)
	h.pressStale(h.alice, seen, "Left").private("is over").says("[Rematch]")

	replaced := h.say(h.alice, trap).message()
	h.say(h.alice, trap).public()
	h.shows(replaced, "replaced this one")
	h.pressStale(h.alice, replaced, "Left").private("is over")
	equal(t, "moves on a replaced board", len(h.match(replaced).Moves), 0)
}

func TestMadeUpButtonsGetAnAnswer(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, trap).message()
	m := h.match(board)
	for id, want := range map[string]string{
		"x": "do not know", "fly:1:1:1": "do not know", "move:zz:-1:0": "do not know", "move:1:1:999": "do not know",
		"move:zz:1:0": "lapsed or been deleted", "playit:zz:0:0": "lapsed or been deleted", "delete:0:0:0": "do not know",
		view.ButtonOn(m, view.ButtonMove, 9).String():    "not possible",
		view.ButtonOn(m, view.ButtonReview, 0).String():  "nothing to review",
		view.ButtonOn(m, view.ButtonAccept, 0).String():  "no longer open",
		view.ButtonOn(m, view.ButtonRematch, 0).String(): "cannot have a rematch",
		view.ButtonOn(m, view.ButtonUndo, 0).String():    "no move of yours",
	} {
		h.await(Must(h.server.Press(h.alice, board, id))).private(want)
	}
	h.pressStale(in(h.alice, 7), board, "Left").private("lapsed or been deleted")
	equal(t, "version", h.match(board).Version, m.Version)
}

func TestAChannelHoldsOneGameAgainstTheBot(t *testing.T) {
	h := start(t)
	here, there := h.say(h.alice, trap).public().message(), h.say(in(h.bob, 7), trap).public().message()
	one, other := h.click(h.alice, here, "Left"), h.click(in(h.bob, 7), there, "Right")
	h.await(one).says("took 1 (left)")
	h.await(other).says("took 7 (right)")

	h.pass(match.GivesWayAfter - time.Second)
	private := h.say(h.carol, trap).private("already has a game").message()
	h.finish(private)
	h.shows(private, at(h.carol)+" wins")

	h.pass(time.Second)
	h.say(h.carol, trap).public()
	h.shows(here, "goes on in private")
}

func TestPlayersWhoStartTogetherShareAChannelSafely(t *testing.T) {
	h := start(t)
	var sent []*standin.Interaction
	for i := range 8 {
		sent = append(sent, Must(h.server.Slash(h.server.Actor(fmt.Sprint("p", i)), trap)))
	}
	public := 0
	for _, in := range sent {
		if h.await(in).says("to move").message().OnlyFor == 0 {
			public++
		}
	}
	equal(t, "public games", public, 1)
}

func TestADirectMessageIsAChannel(t *testing.T) {
	h := start(t)
	dm := in(h.alice, 9)
	dm.Guild = 0
	old := h.say(dm, trap).public().message()
	board := h.say(dm, "/board").message()
	h.shows(old, "/channels/@me/9/")
	h.finish(board)
	h.say(dm, "/stats").says("1 won")
	h.say(dm, "/challenge ends rated:true").private("needs other people")
}

func TestOldBoardsCarryOn(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, longRow).message()
	h.press(h.alice, board, "Left")
	h.restart(time.Minute)
	h.press(h.alice, board, "Left")
	h.pass(time.Hour) // every token so far is dead
	h.press(h.alice, board, "Left")
	equal(t, "moves", len(h.match(board).Moves), 6)

	h.pass(match.IdleLife - time.Second)
	h.shows(board, "to move")
	h.pass(time.Second)
	h.shows(board, "seven idle days")
}

func TestBoardBringsABoardBack(t *testing.T) {
	h := start(t)
	h.say(h.alice, "/board").private("no game")
	deleted := h.say(h.alice, longRow).message()
	h.server.Delete(deleted.ID)
	second := h.say(h.bob, "/board").public("[Left: 1]").message()
	third := h.say(h.alice, "/board").message()
	h.shows(second, "has moved", third.ID.String())
	equal(t, "buttons on a retired board", len(h.now(second).Buttons()), 0)
	h.pressStale(h.alice, second, "Left").private("has moved", third.ID.String())
	h.press(h.alice, third, "Left")
	equal(t, "moves", len(h.match(third).Moves), 2)
}

func TestBadInputGetsAPrivateCause(t *testing.T) {
	h := start(t)
	for line, want := range map[string]string{
		"/play ends numbers:@everyone":                   "`@everyone` is not a whole number",
		"/play ends numbers:abc":                         "`abc` is not a whole number",
		"/play ends numbers:" + strings.Repeat("1 ", 41): "at most 40 numbers, and this one has 41",
		"/play ends numbers:1 2 length:8":                "just one of the two",
		"/play cards limit:84":                           "1 to 83, below the deck's total",
		"/play cards ranks:13 copies:9 limit:400":        "limit of 256 MB",
		"/solve cards position:199999":                   "leaves 9 copies of a card, but the deck has only 4",
		"/solve cards played:5 position:444444":          "not both",
		"/solve ends numbers:[1, 2` @here":               "@here` has no partner",
		"/solve ends":                                    "/solve ends numbers:[1, 5, 233, 7]",
		"/help":                                          "/play cards",
	} {
		h.say(h.alice, line).private(want)
	}
	equal(t, "matches", len(h.db().Rows("SELECT id FROM matches")), 0)
}

func TestANumberLeftOutOfARowToPlayIsMentioned(t *testing.T) {
	h := start(t)
	for _, command := range []string{"/play", "/challenge"} {
		h.say(h.alice, command+" ends numbers:nums = [1,5,2], k = 3").private("[1, 5, 2]", "I left out `k = 3`")
	}
}

func TestHelpFitsOneScreenAndNamesEveryCommand(t *testing.T) {
	h := start(t)
	for _, language := range []string{"en-US", "ja"} {
		reader := h.alice
		reader.Locale = language
		help := withoutMentions(h.say(reader, "/help").message().Content)
		if lines, letters := strings.Count(help, "\n")+1, len([]rune(help)); lines > 24 || letters > 1000 {
			t.Errorf("%s: %d lines, of %d letters", language, lines, letters)
		}
		for _, c := range command.Definitions(Must(locale.Load()).English, bot.RealDeps().Kinds) {
			if c.Name != "help" && c.Name != "Who wins?" && !strings.Contains(help, "`/"+c.Name) {
				t.Errorf("%s: /%s is missing", language, c.Name)
			}
		}
	}
}
