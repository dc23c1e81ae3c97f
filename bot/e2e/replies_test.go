package e2e

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/discord"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

// when puts a fault in front of each request whose body has this part.
func (h *harness) when(part string, fault Fault) {
	h.server.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		body := Must(io.ReadAll(r.Body))
		if r.Body = io.NopCloser(bytes.NewReader(body)); bytes.Contains(body, []byte(part)) {
			fault(w, r, next)
		} else {
			next.ServeHTTP(w, r)
		}
	})
}

func TestTheTextArrivesWithoutAFileThatDiscordWillNotTake(t *testing.T) {
	h := start(t)
	for _, fault := range []Fault{Refuse(http.StatusRequestEntityTooLarge, 40005), Refuse(http.StatusBadRequest, 200000), LoseRequest} {
		h.when(`name="files[0]"`, fault)
		for _, command := range []string{"/strategy", "/strategy ranks:13"} { // at once, and deferred
			answer := h.say(h.alice, command).public("Open with", "did not take the file").message()
			equal(t, "files, or a loading state", len(answer.Files) > 0 || h.now(answer).Loading, false)
		}
	}
}

func TestAReplyThatIsBlockedLeavesNoLoadingState(t *testing.T) {
	h := start(t)
	h.when("player wins", Refuse(http.StatusBadRequest, 200000))
	h.say(h.alice, "/solve cards").private("AutoMod")
	r := h.say(h.alice, "/strategy ranks:13").private("AutoMod")
	_, stays := h.server.Message(r.events[0].ID)
	equal(t, "the placeholder stays", stays, false)
}

func TestADeferredChallengePingsOnce(t *testing.T) {
	begun, release := make(chan struct{}), make(chan struct{})
	h := start(t, with(nim{onPlan: func() { close(begun); <-release }}))
	const line = "/challenge ends opponent:@bob"
	h.server.Break("/callback", 1, Refuse(http.StatusNotFound, 10062))
	h.say(h.alice, line).pings()

	in := Must(h.server.Slash(h.alice, "/challenge nim opponent:@bob"))
	<-begun
	h.clock.Advance(discord.DeferAfter)
	<-in.Answered()
	close(release)
	board := h.await(in).public("[Accept]").pings(at(h.bob)).message()
	h.say(h.alice, line).pings()
	h.press(h.bob, board, "Accept").says("to move")
}

func TestWhoWinsReadsWhatAPersonSees(t *testing.T) {
	h := start(t)
	file := string(Must(json.Marshal(Must(h.server.Upload(tempFile(t, "row.txt", "1 5 2"))))))
	for _, message := range []string{
		`"content": "1 5 2 <@123456789012345678>"`,
		`"content": "<@!12> <@&34> <#56> 1, 5, 2 <:pog2:123456789012345678> <a:x1:99>"`,
		`"content": "<t:1700000000:R> </solve ends:42> 1 5 2"`,
		`"content": "1 5 2 https://example.invalid/problems/486?x=1"`,
		`"content": "[this one](<https://example.invalid/486>): [1, 5, 2]"`,
		`"content": "1️⃣ 🎲 1 5 2 🤔 ❤️"`,
		`"content": "", "message_snapshots": [{"message": {"content": "1 5 2"}}]`,
		`"content": "round 2", "message_snapshots": [{"message": {"embeds": [{"description": "[1, 5, 2]"}]}}]`,
		`"message_snapshots": [{"message": {"attachments": [` + file + `]}}]`,
		`"embeds": [{"title": "Puzzle 7", "description": "Who wins?", "fields": [{"name": "Row", "value": "1 5 2"}], "footer": {"text": "page 1 of 2"}}]`,
		`"content": "[1, 5, 2]", "embeds": [{"type": "link", "description": "Input: [1, 5, 233, 7]"}]`,
		`"components": [{"type": 17, "components": [{"type": 10, "content": "# Day 3"}, {"type": 9, "components": [{"type": 10, "content": "1 5 2"}]}]}]`,
		`"components": [{"type": 13, "size": 5, "file": ` + strings.Replace(file, `"size"`, `"x"`, 1) + `}]`,
	} {
		var target map[string]any
		Must(0, json.Unmarshal([]byte("{"+message+"}"), &target))
		if answer := h.await(Must(h.server.MenuOn(h.alice, "Who wins?", target))).String(); !strings.Contains(answer, "5 to 3") || strings.Contains(answer, "left out") {
			t.Errorf("%s got:\n%s", message, answer)
		}
	}
	h.await(Must(h.server.Menu(h.alice, "Who wins?", "<@123> <t:1700000000>"))).private("no numbers")
	h.await(Must(h.server.Menu(h.alice, "Who wins?", "1,000 2,000"))).private("ambiguous")
}
