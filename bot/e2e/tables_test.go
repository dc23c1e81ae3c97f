package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

func (h *harness) people(n int) (people []standin.Actor) {
	for i := range n {
		people = append(people, h.server.Actor(fmt.Sprint("p", i)))
	}
	return people
}

func TestEightOfNineChallengesStart(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		people, solo := h.people(18), h.say(h.alice, trap).public().message()
		var challenges []standin.Message
		for _, host := range people[:9] {
			challenges = append(challenges, h.say(host, "/challenge ends").message())
		}
		var presses []*standin.Interaction
		for i, guest := range people[9:] {
			presses = append(presses, h.click(guest, challenges[i], "Accept"))
		}
		var answers string
		for _, press := range presses {
			answers += h.await(press).String()
		}
		equal(t, "games, and refusals", [2]int{strings.Count(answers, "The game is on"), strings.Count(answers, "eight tables")}, [2]int{8, 1})
		h.shows(solo, "to move")

		waiting := slices.IndexFunc(challenges, func(m standin.Message) bool { return !h.match(m).Begun() })
		h.finish(challenges[(waiting+1)%9])
		h.press(people[9+waiting], challenges[waiting], "Accept").says("to move")
	})
}

func TestAPersonSitsAtOneTable(t *testing.T) {
	h := start(t)
	dave, solo := h.server.Actor("dave"), h.say(h.bob, trap).message()
	first := h.duel(quickDuel)
	h.shows(solo, "goes on in private")
	h.say(h.bob, trap).private("at another table")
	h.press(h.bob, h.say(h.carol, "/challenge ends").message(), "Accept").private("at another table")
	h.pass(time.Second)
	h.press(dave, h.say(h.carol, "/challenge cards").message(), "Accept").says("to move")

	h.say(h.bob, "/board").public("Ends")
	h.say(h.server.Actor("erin"), "/board").public("Game of 31")
	h.say(moderator(dave), "/stop").private("several games")
	h.say(moderator(dave), "/stop user:@erin").private("at no table")
	h.say(moderator(dave), "/stop user:@alice").public("no result")
	equal(t, "alice's game", h.match(first).Ending, match.Stopped)
	h.say(moderator(h.alice), "/stop").public("no result")
	h.say(h.bob, "/board").private("Left: 1") // the game that gave up its place
}

func TestACopyOfALiveGameIsPlayedInPrivate(t *testing.T) {
	h := start(t)
	h.duel("ends numbers:3 9 1 2 7")
	h.press(h.server.Actor("erin"), h.say(h.server.Actor("dave"), "/challenge cards").message(), "Accept")
	h.say(h.carol, "/play ends numbers:3 9 1 2 7 first:bot").private("private practice")
	h.say(h.carol, "/play ends numbers:3 9 1 2 8 first:bot").public("to move")
	h.say(h.carol, "/play cards").public("to move")
}

func TestAnswersAboutALiveGameArePrivate(t *testing.T) {
	h := start(t)
	const why = "being played here"
	board := h.duel("ends numbers:8 15 3 7 12")
	h.press(h.server.Actor("erin"), h.say(h.server.Actor("dave"), "/challenge cards limit:40").message(), "Accept")
	h.press(h.alice, board, "Left")
	elsewhere, abroad := in(h.carol, 7), standin.Actor{User: h.carol.User, Channel: 9}
	for _, question := range []string{
		"/solve ends numbers:8 15 3 7 12", "/solve ends numbers:[15, 3, 7, 12]", "/solve ends numbers:7 3", "/solve ends numbers:12 7 3 15 explain:true",
		"/solve cards limit:40", "/solve cards limit:40 played:5 2", "/solve cards limit:40 position:114432", "/strategy limit:40",
	} {
		equal(t, question+" is for", h.say(elsewhere, question).private("player wins", why).events[0].OnlyFor, h.carol.User)
		h.say(abroad, question).public()
	}
	h.await(Must(h.server.Menu(h.carol, "Who wins?", "15 3 7"))).private(why)
	for _, question := range []string{"/solve ends numbers:8 3", "/solve ends numbers:5 3 7", "/solve cards", "/strategy game:ends"} {
		h.say(h.carol, question).public()
	}
	h.finish(board)
	h.say(h.carol, "/solve ends numbers:8 15 3 7 12").public()
}
