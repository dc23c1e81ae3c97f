package discord

import (
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

func TestTheChannelObjectGoesBeforeTheChannelID(t *testing.T) {
	for _, fields := range []string{
		`"channel":{"id":"7"}`,
		`"channel":{"id":"7"},"channel_id":"8"`,
		`"channel":null,"channel_id":"7"`,
	} {
		event := discordgo.Event{RawData: []byte(`{"type":2,"user":{"id":"1"},` + fields + `}`)}
		equal(t, fields, Must(DecodeInteraction(&event, time.Time{})).Channel, 7)
	}
}
