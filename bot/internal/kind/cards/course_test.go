package cards

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func startOfLesson(lesson kind.Lesson) cards.State {
	return Must(games.Replay(Must(Kind{}.Start(lesson.Setup)), lesson.Given)).(cards.State)
}

func TestEachLessonIsWonByItsOwnIdea(t *testing.T) {
	course := Kind{}.Course(Must(locale.Load()).English)
	for i, tt := range []struct {
		opening int64
		then    instruction
	}{{2, makingKeys}, {3, makingKeys}, {4, makingKeys}, {4, keysOr(4)}} {
		if !follows(play(startOfLesson(course[i]), tt.opening), tt.then) {
			t.Errorf("%q is not won as it says", course[i].Title)
		}
	}

	runOut := startOfLesson(course[2])
	keyCards := makingKeys(runOut)
	if len(keyCards) != 1 || !(oracle{}).wins(play(runOut, int64(keyCards[0]))) {
		t.Errorf("in %q, the key total is no trap", course[2].Title)
	}
}

// The player takes every number from the lesson's own words.
func TestTheLastLessonBeatsEveryDefenceInTheClassicGame(t *testing.T) {
	lesson := Kind{}.Course(Must(locale.Load()).English)[4]
	said := regexp.MustCompile(`^Open with (\d)\b.* make ([\d, or]+) whenever you can, and otherwise take a (\d)\.`).FindStringSubmatch(lesson.Text)
	if said == nil {
		t.Fatalf("this is no longer the rule that the test follows: %s", lesson.Text)
	}
	totals := strings.Fields(strings.ReplaceAll(said[2], ",", ""))

	opened := play(Must(cards.New(cards.Classic())), Must(strconv.ParseInt(said[1], 10, 64)))
	won := follows(opened, func(s cards.State) []games.Move {
		for _, card := range s.Moves() {
			if slices.Contains(totals, strconv.Itoa(s.Total()+int(card))) {
				return []games.Move{card}
			}
		}
		return []games.Move{games.Move(Must(strconv.Atoi(said[3])))}
	})
	if !won {
		t.Errorf("some defence beats: %s", lesson.Text)
	}
}
