package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

const policyAddress = "https://example.invalid/privacy"

func withPolicy(h *harness) { h.server.Configure(standin.Settings{PrivacyPolicy: policyAddress}) }

// withoutMentions writes each clickable command as the catalogue does, which is about
// as long as what a reader sees.
func withoutMentions(text string) string {
	return regexp.MustCompile(`<(/[^:<>]+):\d+>`).ReplaceAllString(text, "`$1`")
}

func TestEveryCommandInHelpIsClickable(t *testing.T) {
	h := start(t, withPolicy)
	for _, language := range []string{"en-US", "ja"} {
		h.alice.Locale = language
		help := h.say(h.alice, "/help").private().omits("`/")
		equal(t, "messages", len(help.events), 1)
		for _, name := range []string{"daily", "play ends", "challenge ends"} {
			parent, _, _ := strings.Cut(name, " ")
			help.says(fmt.Sprintf("</%s:%d>", name, standin.CommandID(0, parent)))
		}
	}
}

func TestHelpMentionsTheCommandsOfTheOneServerThatHasThem(t *testing.T) {
	h := start(t, func(h *harness) { h.config.GuildID = standin.Guild.String() })
	h.say(h.alice, "/help").says(fmt.Sprintf("</daily:%d>", standin.CommandID(standin.Guild, "daily")))
}

func TestAProcessThatRegistersNothingLooksTheCommandsUp(t *testing.T) {
	for name, tt := range map[string]struct {
		refusals int64
		want     string
	}{
		"they are listed":        {0, "</daily:"},
		"the listing is refused": {99, "`/daily`"},
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t)
			h.stop()
			h.server.Break("/commands", tt.refusals, Refuse(http.StatusNotFound, 0))
			h.config.ShardCount, h.config.ShardIDs = 2, []int{1}
			h.boot()
			h.alice.Guild = 101 << 22 // which is on shard 1
			h.say(h.alice, "/help").says(tt.want)
		})
	}
}

func TestHelpAndPrivacyLinkToThePolicy(t *testing.T) {
	commands := []string{"/help", "/privacy export", "/privacy delete"}
	h := start(t)
	for _, command := range commands {
		h.say(h.alice, command).private().omits("policy")
	}

	withPolicy(h)
	h.restart(0)
	for _, command := range commands {
		h.say(h.alice, command).private("<" + policyAddress + ">")
	}
	h.erase(h.alice)
}
