package e2e

import (
	"testing"
	"time"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

const mayBeCounted = "/solve ends numbers:4 20 70 95 35"

func TestAQuestionIsPrivateAndItsAnswerIsNot(t *testing.T) {
	h := start(t)
	question := h.say(h.alice, mayBeCounted).private("[4, 20, 70, 95, 35]", "[20, 70, 95, 35]", "[All of them][Skip the count]").omits("wins").message()
	h.press(h.alice, question, "Skip the count").public("First player wins, 115 to 105", "taken as the count", "[Play it]")
	h.press(h.alice, question, "All of them").public("Second player wins, 115 to 109")

	question = h.say(h.alice, mayBeCounted+" private:true explain:true").message()
	h.press(h.alice, question, "Skip the count").private("115 to 105", "<table.png>")
	h.say(h.bob, "/play ends numbers:4 20 70 95 35").public("Left: 4")
}

func TestOnlyTheAskerAnswersAndOnlyForAWhile(t *testing.T) {
	h := start(t)
	question := h.say(h.alice, mayBeCounted).message()
	stolen := question
	stolen.OnlyFor = h.bob.User
	h.pressStale(h.bob, stolen, "All of them").private("Only the person who asked")
	h.pass(15 * time.Minute)
	h.press(h.alice, question, "All of them").private("lapsed")

	question = h.say(h.alice, mayBeCounted).message()
	h.erase(h.alice)
	h.press(h.alice, question, "All of them").private("lapsed")

	question = h.say(h.alice, mayBeCounted).message()
	h.stop()
	h.boot()
	h.press(h.alice, question, "All of them").private("lapsed")
}

func TestAChosenReadingIsGuardedAgainstPeeking(t *testing.T) {
	h := start(t)
	question := h.say(h.bob, mayBeCounted).message()
	h.press(h.bob, h.assign(h.alice, "/exercise ends numbers:20 70 95 35").message(), "Try it")
	h.press(h.bob, question, "Skip the count").private("No peeking")
}

func TestAFileOrAMessageIsAskedAboutInEitherLanguage(t *testing.T) {
	h := start(t)
	sheet := tempFile(t, "sheet.csv", "price,stock\n9,14\n4,2\n27,8\n")
	question := h.say(h.alice, "/solve ends file:"+sheet).private("`price`", "[Column 1][Column 2][A case on each line]").message()
	h.press(h.alice, question, "Column 2").public("16 to 8", "column 2 (`stock`)")

	question = h.say(h.alice, "/solve cards file:"+tempFile(t, "games.txt", "2\n266\n5414\n")).private("[2, 6, 6]").message()
	h.press(h.alice, question, "Skip the count").public("I read 2 cases")

	h.bob.Locale = "ja"
	question = h.await(Must(h.server.Menu(h.bob, "Who wins?", "4 20 70 95 35"))).private("どれのことですか").message()
	h.press(h.bob, question, "個数を除く").public("115", "105")
	question = h.await(Must(h.server.Menu(h.bob, "Who wins?", "", sheet))).message()
	h.press(h.bob, question, "2列目").public("16")
}

func TestSixDigitsAloneAreAPositionIfTheyCanBe(t *testing.T) {
	h := start(t)
	h.await(Must(h.server.Menu(h.alice, "Who wins?", "114432"))).public("Winning cards: 5")
	h.await(Must(h.server.Menu(h.alice, "Who wins?", "914432"))).public("914432 to 0")
}
