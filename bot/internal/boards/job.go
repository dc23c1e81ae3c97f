package boards

import (
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// A subject is what a message shows.
type subject uint8

const (
	aMatch subject = iota
	aTournament
	anExercise
)

// A redraw is a message to bring up to date. It holds no content, which is read only
// when it is about to be sent, so any number of changes become one edit.
type redraw struct {
	channel, message snowflake.ID
	subject          subject
	shows            match.ID // the subject's
	locale           string
	canWait          bool           // no player needs it for their next press
	detached         bool           // the bot's own token is of no use in the channel
	editor           discord.Editor // an interaction's token, or nil for the bot's

	failures  int
	notBefore time.Time
}

func boardRedraw(m match.Match, message snowflake.ID) redraw {
	return redraw{channel: m.Channel, message: message, shows: m.ID, locale: m.Locale, detached: m.Detached}
}

// possible reports whether there is a message, and a token to edit it with.
func (r redraw) possible() bool { return r.message != 0 && (r.editor != nil || !r.detached) }

// Slot sends the redraws with the bot's token one at a time in each channel, so that each
// knows what the last left of the channel's rate limit, and a slow channel holds up only itself.
func (r redraw) Slot() jobs.Slot {
	slot := jobs.Slot{Key: int64(r.message), NotBefore: r.notBefore}
	if r.editor == nil { // one with a token mends an old position, and so goes first
		slot.Lane = int64(r.channel)
		slot.Rank++
	}
	if r.canWait {
		slot.Rank += 2
	}
	return slot
}

// Replacing keeps the token of the redraw that was waiting.
func (r redraw) Replacing(earlier redraw) redraw {
	if r.editor == nil {
		r.editor = earlier.editor
	}
	return r
}

// request asks for a redraw. If too many are waiting, the message waits for its next
// press, which mends it too.
func (b *Boards) request(job redraw) {
	if job.possible() {
		b.redraws.Add(job)
	}
}
