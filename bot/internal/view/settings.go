package view

import (
	"fmt"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Hour writes an hour of the UTC day.
func Hour(hour int) string { return fmt.Sprintf("%02d:00 UTC", hour) }

// Schedule fills the placeholders of a message about the daily post.
func Schedule(channel snowflake.ID, hour int, next time.Time) locale.Args {
	args := Moment(next)
	args["Channel"] = channelMention(channel)
	args["Hour"] = Hour(hour)
	return args
}

// Settings shows a server's settings, given the words for each.
func Settings(p *locale.Printer, language, daily string) discord.Message {
	return discord.Message{Text: discord.Lines(
		"⚙️ "+discord.Bold(p.T("settings.heading")),
		p.T("settings.language", locale.Args{"Language": language}),
		daily,
		discord.Small(p.T("settings.channels")),
	)}
}
