package discord

import (
	"net/http"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

func TestTheFateOfAPost(t *testing.T) {
	tests := []struct {
		name  string
		fault Fault
		want  Fate
	}{
		{"a 429 is not sent", RateLimit(60), NotSent},
		{"a 401 is not sent", Refuse(http.StatusUnauthorized, 0), NotSent},
		{"a block by Discord's proxy is not sent", Refuse(http.StatusForbidden, codeBlockedByProxy), NotSent},
		{"a 500 is unknown", Refuse(http.StatusInternalServerError, 0), Unknown},
		{"a 504 is unknown", Refuse(http.StatusGatewayTimeout, 0), Unknown},
		{"a lost answer is unknown", LoseAnswer, Unknown},
		{"a nonce whose message was deleted is sent", Refuse(http.StatusNotFound, discordgo.ErrCodeUnknownMessage), Sent},
		{"missing access is refused", Refuse(http.StatusForbidden, 50001), Refused},
		{"a deleted channel is refused", Refuse(http.StatusNotFound, discordgo.ErrCodeUnknownChannel), Refused},
		{"AutoMod's block is refused", Refuse(http.StatusBadRequest, 200000), Refused},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			r := newRig(t, standin.Config{})
			requests := r.server.Break("/channels/", 99, tt.fault)
			_, err := r.gateway.Post(t.Context(), standin.Channel, "nonce", Message{Text: "x"})
			equal(t, "fate", FateOf(err), tt.want)
			equal(t, "requests", requests.Load(), 1)
		})
	}
}

func TestAPostThatFindsNoServerIsNotSent(t *testing.T) {
	r := newRig(t, standin.Config{})
	Must(0, r.server.Close())
	_, err := r.gateway.Post(t.Context(), standin.Channel, "nonce", Message{Text: "x"})
	equal(t, "fate", FateOf(err), NotSent)
}

func TestAChannelsLimitIsKnownBeforeItIsMet(t *testing.T) {
	r := newRig(t, standin.Config{})
	r.server.Congest(0)
	start := r.clock.Now()
	for range ChannelAllowance {
		equal(t, "a post has to wait", r.gateway.NextPost(standin.Channel).After(start), false)
		Must(r.gateway.Post(t.Context(), standin.Channel, "", Message{Text: "x"}))
	}
	equal(t, "the wait for a sixth", r.gateway.NextPost(standin.Channel).Sub(start), ChannelWindow)
	equal(t, "an edit has to wait", r.gateway.NextEdit(standin.Channel, 1).After(start), false)
	equal(t, "another channel has to wait", r.gateway.NextPost(7).After(start), false)
}

func TestYieldWaitsForTheAllowanceToRefill(t *testing.T) {
	tests := []struct {
		name  string
		spent int
		want  time.Duration
	}{
		{"a quiet bot does not wait", 1, 0},
		{"a burst is waited out", requestBurst, 500 * time.Millisecond},
		{"a long backlog is waited for only so long", 1000, 3 * time.Second},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			r := newRig(t, standin.Config{})
			start := r.clock.Now()
			for range tt.spent {
				r.gateway.allowance.ReserveN(start, 1)
			}
			r.gateway.Yield(t.Context())
			equal(t, "the wait", r.clock.Since(start), tt.want)
		})
	}
}
