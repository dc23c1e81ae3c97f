package discord

import (
	"encoding/json"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Ready is the event that starts a session.
type Ready struct {
	Application, User struct{ ID snowflake.ID }
	Guilds            []Subject
	ResumeURL         string `json:"resume_gateway_url"`
}

// A Subject is the server or the channel that an event is about.
type Subject struct {
	ID          snowflake.ID
	Unavailable bool // the server has an outage
}

// Decode returns as much of an event as fits a T.
func Decode[T Ready | Subject](e *discordgo.Event) (data T) {
	_ = json.Unmarshal(e.RawData, &data)
	return data
}
