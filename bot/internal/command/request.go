package command

import (
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// A request is one interaction on its way through a handler.
type request struct {
	*discord.Interaction
	p       *locale.Printer // the user's language
	button  view.ButtonID   // of a press
	reading games.As        // that a press chose for a text with several

	// A move does not look these up, and has them as in a server that chose nothing.
	language string          // that the server chose, if any
	public   *locale.Printer // for a public message: that language, or else the user's
}

// dataGuild returns the server that a request's data belongs to. There is none without
// a bot member, since nothing would say when to delete that data.
func (r request) dataGuild() snowflake.ID {
	if r.Member {
		return r.Guild
	}
	return 0
}

// detached reports whether the bot's token is of no use in the channel.
func (r request) detached() bool { return !r.Member && r.Context != discord.InBotDM }

// terms returns a match that is to be played where r was made.
func (r request) terms(kindName string, mode match.Mode) match.Match {
	return match.Match{
		Guild: r.dataGuild(), Channel: r.Channel, Detached: r.detached(), Locale: r.public.Tag, Kind: kindName, Mode: mode,
	}
}

// action returns what a button on a board stands for.
func (r request) action(verb match.Verb) match.Action {
	return match.Action{
		Verb:    verb,
		By:      r.User,
		At:      r.Received,
		On:      match.Place{Channel: r.Channel, Message: r.Message, Private: r.MessagePrivate},
		Version: r.button.Version,
		Move:    games.Move(r.button.Arg),
		Locale:  r.language,
	}
}

func (s *services) renderer(p *locale.Printer) kind.Renderer {
	return kind.Renderer{Printer: p, Tiles: s.Tiles}
}

func public(m discord.Message) discord.Reply { return discord.Reply{Place: discord.Public, Message: m} }

func private(m discord.Message) discord.Reply {
	return discord.Reply{Place: discord.Private, Message: m}
}

// withNote follows a reply with a private note, if there is one.
func withNote(reply discord.Reply, note string) discord.Reply {
	if note != "" {
		reply.Then = append(reply.Then, private(discord.Message{Text: note}))
	}
	return reply
}

// withNoteInside ends a reply with a note, which follows it in private only if it does not fit.
func withNoteInside(reply discord.Reply, note string) discord.Reply {
	text := reply.Text + "\n" + note
	if !discord.Fits(text) {
		return withNote(reply, note)
	}
	reply.Text = text
	return reply
}

func inPlace(m discord.Message) discord.Reply {
	return discord.Reply{Place: discord.InPlace, Message: m}
}
