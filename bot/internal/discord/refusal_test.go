package discord

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

func TestARefusalIsSummedUp(t *testing.T) {
	var buttons []string
	for i := 9; i < 109; i++ {
		buttons = append(buttons, fmt.Sprintf(`"%d":{"label":{"_errors":[{"code":"BASE_TYPE_MAX_LENGTH","message":"Too long"}]}}`, i))
	}
	for name, tt := range map[string]struct{ body, want string }{
		"one of 8 KB keeps its code, and its first fields in their order": {
			`{"errors":{"components":{` + strings.Join(buttons, ",") + `}},"message":"Invalid Form Body","code":50035}`,
			"Discord answered 400, code 50035: Invalid Form Body " +
				"(components.9.label: Too long; components.10.label: Too long; components.11.label: Too long; and 97 more)",
		},
		"a fault may be the whole request's": {
			`{"code":50035,"message":"Invalid Form Body","errors":{"_errors":[{"message":"Too large"}]}}`,
			"Discord answered 400, code 50035: Invalid Form Body (the request: Too large)",
		},
		"errors of another shape cost nothing else": {`{"code":7,"message":"No","errors":[1]}`, "Discord answered 400, code 7: No"},
		"other JSON is quoted":                      {`{"content":["Too long"]}`, `Discord answered 400: {"content":["Too long"]}`},
		"a page is not":                             {"<html>No", "Discord answered 400: Bad Request"},
		"a long message is cut between characters":  {`{"message":"` + strings.Repeat("あ", 2000) + `"}`, "Discord answered 400: " + strings.Repeat("あ", 333) + "…"},
	} {
		resp := &http.Response{StatusCode: http.StatusBadRequest, Body: io.NopCloser(strings.NewReader(tt.body))}
		equal(t, name, readFailure(resp).Error(), tt.want)
	}
}

func TestATokenThatARefusalQuotesIsNotLogged(t *testing.T) {
	r := newRig(t, standin.Config{}).run().settled()
	r.server.Break("/callback", 1, func(w http.ResponseWriter, req *http.Request, _ http.Handler) {
		(&standin.APIError{Status: http.StatusNotFound, Message: "no route " + req.URL.Path}).ServeHTTP(w, req)
	})
	r.await(r.command())
	equal(t, "the rest is logged", r.logged("/TOKEN/callback"), true)
}

func TestALostReplyIsLoggedWithDiscordsAnswerAndItsButton(t *testing.T) {
	for name, tt := range map[string]struct {
		route string
		code  int
	}{
		"a follow-up":      {"/webhooks/", discordgo.ErrCodeUnknownWebhook},
		"the first answer": {"/callback", discordgo.ErrCodeUnknownInteraction},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, standin.Config{})
			r.handle = func(*Interaction) Reply {
				reply := text(InPlace, "new")
				reply.Then = []Reply{text(Private, "a note")}
				return reply
			}
			board := standin.Message{ID: 5, Channel: standin.Channel, Content: "old"}
			r.server.Restore(board)
			r.run().awaitSession(1).server.Break(tt.route, 1, Refuse(http.StatusNotFound, tt.code))
			r.await(Must(r.server.Press(r.server.Actor("ann"), board, "hint")))

			equal(t, "Discord's answer", r.logged(fmt.Sprintf("Discord answered 404, code %d: injected", tt.code)), true)
			equal(t, "the button", r.logged("button=hint"), true)
			equal(t, "an empty command", r.logged("command="), false)
		})
	}
}
