package e2e

import (
	"strings"
	"testing"
)

func TestSeveralCasesAreAnswered(t *testing.T) {
	h := start(t)
	h.say(h.alice, "/solve ends numbers:[[1,5,233,7],[1,5,2]]").public("I read 2 cases", "Case 1: `[1, 5, 233, 7]` First player wins, 234 to 12", "Case 2:", "second: -2")
	h.say(h.alice, "/solve ends numbers:[[1,2],[3,4]] explain:true").private("one case at a time")
	h.say(h.alice, "/solve ends file:"+tempFile(t, "cases.txt", "[1, 2]\n[3, 4.5]\n")).private("Case 2: Line 2", "4.5")

	long := strings.Repeat("-999999999999, ", 9) + "1000000000000]\n"
	for command, want := range map[string][2]string{
		"/solve ends file:" + tempFile(t, "cases.txt", strings.Repeat("["+long, 99)+"[1, 5, 2]\n"):          {"margin,count,line", "100,second,3,5,-2,3,"},
		"/solve cards limit:30 file:" + tempFile(t, "cases.txt", strings.Repeat("6 6\n", 99)+"6 6 6 6 5\n"): {"position,winning", "100,second,second,29,444430,A"},
	} {
		answer := h.say(h.alice, command).public("I read 100 cases", "Case 5:", "The file has them all").message()
		lines := strings.Split(string(answer.Files[0].Data), "\n")
		if len(lines) != 102 || !strings.HasSuffix(lines[0], want[0]) || !strings.HasPrefix(lines[100], want[1]) {
			t.Errorf("%s: %d lines, from %q to %q", command, len(lines), lines[0], lines[len(lines)-2])
		}
	}
}

func TestNoCaseGivesALiveGameAway(t *testing.T) {
	h := start(t)
	h.duel("ends numbers:8 15 3 7")
	h.press(h.server.Actor("erin"), h.say(h.server.Actor("dave"), "/challenge cards limit:40").message(), "Accept")
	for _, question := range []string{"ends numbers:[[1,2],[15,3,7]]", "ends numbers:4,8,15,3,7", "cards limit:40 file:" + tempFile(t, "cases.txt", "3\n2\n")} {
		h.say(h.carol, "/solve "+question).private("being played here")
	}
}

func TestWhoWinsNoticesCardHistories(t *testing.T) {
	h := start(t)
	for text, noted := range map[string]bool{"34\n521\n": true, "5 2 A\n3 4\n": true, "3\n4\n5\n": false, "3 4\n9 2\n": false} {
		in, err := h.server.Menu(h.alice, "Who wins?", "", tempFile(t, "cases.txt", text))
		if err != nil {
			t.Fatal(err)
		}
		equal(t, "a note on "+text, strings.Contains(h.await(in).String(), "`/solve cards` can answer"), noted)
	}
}
