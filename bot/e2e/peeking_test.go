package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games/cards"
	"github.com/sente-bot/sente/games/ends"
)

// setupOptions returns the options that name the position of a game after so many moves.
// In cards they are those of a question.
func setupOptions(m match.Match, moves int) string {
	start, isCards := m.StateAt(0).(cards.State)
	if !isCards {
		row := strings.Fields(m.Setup)
		for _, move := range m.Moves[:moves] {
			if move == ends.Left {
				row = row[1:]
			} else {
				row = row[:len(row)-1]
			}
		}
		return "ends numbers:" + strings.Join(row, " ")
	}
	options := fmt.Sprint("cards limit:", start.Limit(), " deck:")
	for _, card := range start.Cards() {
		options += fmt.Sprint(cards.Name(card), "x", start.Left(card), " ")
	}
	if moves > 0 {
		options += "played:" + strings.Trim(fmt.Sprintf("%d", m.Moves[:moves]), "[]")
	}
	return options
}

func questionAbout(m match.Match) string { return "/solve " + setupOptions(m, len(m.Moves)) }

func TestTodaysPuzzleIsRefusedToWhoeverHasItOpenAndPrivateToOthers(t *testing.T) {
	h := start(t)
	for range 2 { // a day of each game
		board := h.say(h.alice, "/daily").message()
		h.playBest(board)
		m := h.match(h.now(board))
		question := questionAbout(m)
		midnight := fmt.Sprintf("<t:%d:R>", puzzle.Date(m.Day+1).Unix())

		h.say(h.alice, question).private("No peeking", midnight).omits("wins")
		h.say(h.alice, question+" private:true").private("No peeking")
		h.say(standin.Actor{User: h.alice.User, Channel: 9}, question).private("No peeking")
		h.say(h.alice, "/play "+setupOptions(m, 0)).private("No peeking")
		h.assign(h.alice, "/exercise "+setupOptions(m, m.Given)).private("No peeking")
		h.say(h.alice, "/solve ends numbers:1 5 233 7").public("wins")

		answer := h.say(h.bob, question).private("wins", "Only you can see this")
		equal(t, "messages in bob's answer", len(answer.events), 1)

		h.finish(board)
		h.say(h.alice, question).private("wins", "today's puzzle")
		h.pass(day)
		h.say(h.bob, question).public("wins")
	}
}

func TestNoOtherDoorLeadsToAnOpenAttempt(t *testing.T) {
	h := start(t)
	answer := h.say(h.alice, "/solve ends numbers:1 5 233 7").message()
	analysis := h.press(h.alice, answer, "Explore").message()
	finished := h.say(h.alice, trap).message()
	h.finish(finished)
	review := h.press(h.alice, finished, "Review").message()
	live := h.say(h.alice, trap).message()

	attempt := h.press(h.alice, h.assign(h.carol, homeworkRow).message(), "Try it").message()
	closes := fmt.Sprintf("<t:%d:R>", noon().Add(puzzle.ExerciseOpenFor).Unix())
	for label, message := range map[string]standin.Message{
		"Play it": answer, "Explore": answer, "Left": analysis, "Review": finished, "Rematch": finished, "Hint": live, "All moves": review,
	} {
		h.press(h.alice, message, label).private("No peeking", closes)
	}
	for _, text := range []string{"[1, 5, 233, 7]", "7 233 5 1", "5 233 7", "9 1 5 233 7 9", "2\n3\n8 15 3\n4\n1 5 233 7"} {
		h.await(Must(h.server.Menu(h.alice, "Who wins?", text))).private("No peeking")
	}
	h.press(h.alice, h.assign(h.bob, homeworkRow).message(), "Try it").private("No peeking")

	h.press(h.alice, attempt, "Resign")
	h.press(h.alice, answer, "Explore").omits("No peeking")
}

func TestAnExerciseOnTheClassicDeckLeavesTheClassicGameAlone(t *testing.T) {
	h := start(t)
	h.press(h.alice, h.assign(h.carol, "/exercise cards played:5 2").message(), "Try it")
	h.say(h.alice, "/strategy").private("No peeking")
	h.say(h.alice, "/solve cards played:2 5").private("No peeking")
	h.say(h.alice, "/solve cards played:6").public("wins")
	h.say(h.bob, "/solve cards played:5 2").private("wins", "open exercise")
	game := h.say(h.alice, "/play cards").public().message()
	h.press(h.alice, game, "Hint").omits("No peeking")
	h.press(h.alice, game, "5").omits("No peeking")

	dave := in(h.server.Actor("dave"), 8)
	h.press(dave, h.assign(in(h.carol, 8), "/exercise cards played:3").message(), "Try it")
	relay := h.say(dave, "/play cards level:perfect").message()
	h.press(dave, relay, "3").private("No peeking")
	h.press(dave, relay, "6").public("Sente took")

	h.press(h.bob, h.assign(h.carol, "/exercise cards limit:31").message(), "Try it")
	h.say(in(h.bob, 7), "/play cards").private("No peeking")
}

func TestClosingACopyShowsNoSolutionInPublic(t *testing.T) {
	h := start(t)
	daily := h.match(h.say(h.bob, "/daily").message())
	ofDaily := h.assign(h.alice, "/exercise "+setupOptions(daily, 0)).message()
	h.say(h.alice, "/daily")
	h.press(h.alice, ofDaily, "Close").public("left out").omits("player wins")
	h.press(h.alice, ofDaily, "Explore").private("No peeking")

	homework, secondClass := h.assign(h.carol, homeworkRow).message(), h.assign(in(h.carol, 7), homeworkRow).message()
	h.press(h.bob, h.assign(h.bob, homeworkRow).message(), "Close").public("left out").omits("player wins")
	h.press(in(h.carol, 7), secondClass, "Close").public("First player wins")
	h.press(h.carol, homework, "Close").public("First player wins")
}

func TestClosingACopyFromAnotherServerShowsNoSolutionEither(t *testing.T) {
	h := start(t)
	h.assign(h.carol, homeworkRow)
	copied := h.assign(h.bob, homeworkRow).message()

	away := h.bob
	away.Guild, away.Channel = 101<<22, 77
	h.press(away, h.say(away, "/exercise list").message(), "Close").private("closed")
	h.pass(time.Minute)
	h.shows(copied, "left out")
}

func TestAnEarlierDailyIsNoWayIntoAnExercise(t *testing.T) {
	h := start(t)
	monday := h.match(h.say(h.bob, "/daily").message())
	h.pass(day)
	h.press(h.alice, h.assign(h.carol, "/exercise "+setupOptions(monday, 0)).message(), "Try it")
	h.say(h.alice, "/daily date:yesterday").private("No peeking")
}

func TestAnAttemptThatIsLeftOpenStopsBlocking(t *testing.T) {
	h := start(t)
	daily := h.say(h.alice, "/daily").message()
	post := h.assign(h.carol, homeworkRow).message()
	h.press(h.alice, post, "Try it")
	run := h.say(h.alice, "/puzzle").message()

	h.say(h.alice, questionAbout(h.match(run))).private("No peeking", "resigned")
	h.press(h.alice, run, "Resign")
	h.say(h.alice, questionAbout(h.match(run))).public("wins")

	h.press(h.carol, post, "Close")
	h.say(h.alice, "/solve ends numbers:1 5 233 7").public("wins")

	h.pass(day)
	h.say(h.alice, questionAbout(h.match(daily))).public("wins")
	h.press(h.alice, daily, "Left").says("No result", "after its day had ended")
}

func TestNobodyInTheServerMayAskAboutACompetition(t *testing.T) {
	for _, game := range []string{"ends", "cards"} {
		t.Run(game, func(t *testing.T) {
			e := host(t, 3, game+" rounds:1").begin()
			board := e.boards(1)[0].Message
			e.playBest(board)
			m := e.match(e.now(board))
			withBye := e.players[slices.IndexFunc(e.players, func(a standin.Actor) bool { return !m.Has(a.User) })]
			for _, asker := range []standin.Actor{withBye, in(e.carol, 7)} {
				e.say(asker, questionAbout(m)).private("No peeking", "when that match is over")
				e.say(asker, "/play "+setupOptions(m, 0)).private("No peeking")
			}
			e.finish(board)
			e.say(withBye, questionAbout(m)).public("wins")
		})
	}
}
