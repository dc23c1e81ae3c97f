// Package view holds the layouts that all games share.
// It only formats: the facts come from a game's adapter, and the words from
// package locale.
package view

import (
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Player returns how a player is named in a message.
func Player(p *locale.Printer, id snowflake.ID) string {
	switch id {
	case match.Bot:
		return "Sente"
	case match.Erased:
		return p.T("player.erased")
	default:
		return "<@" + id.String() + ">"
	}
}

func named(p *locale.Printer, id snowflake.ID) locale.Args { return locale.Args{"Name": Player(p, id)} }

func channelMention(id snowflake.ID) string { return "<#" + id.String() + ">" }

// Moment is a time that each reader's Discord shows as "in 2 minutes", and as
// their own time of day.
func Moment(t time.Time) locale.Args {
	stamp := "<t:" + locale.Int(t.Unix())
	return locale.Args{"When": stamp + ":R>", "Time": stamp + ":T>"}
}

// Notice is a message of plain words.
func Notice(p *locale.Printer, id string, args ...locale.Args) discord.Message {
	return discord.Message{Text: p.T(id, args...)}
}

// ConfirmDelete asks before erasing.
func ConfirmDelete(p *locale.Printer) discord.Message {
	return discord.Message{
		Text:    p.T("privacy.confirm"),
		Buttons: [][]discord.Button{{newButton(p, ButtonID{Action: ButtonDelete}, discord.Danger)}},
	}
}

// WithPlayIt adds the buttons that lead on from a stored position.
func WithPlayIt(p *locale.Printer, m discord.Message, position match.ID) discord.Message {
	m.Buttons = [][]discord.Button{{
		newButton(p, ButtonID{Action: ButtonPlayIt, Match: position}, discord.Primary),
		newButton(p, ButtonID{Action: ButtonExplore, Match: position}, discord.Plain),
	}}
	return m
}

// Help gives the rules and the commands.
func Help(p *locale.Printer, kinds []kind.Kind) discord.Message {
	text := []string{p.T("help.intro")}
	for _, k := range kinds {
		text = append(text, discord.Bold(k.Title(p))+" · `/play "+k.Name()+"`\n"+k.About(p).Rules)
	}
	return discord.Message{Text: discord.Join("\n\n", append(text, p.T("help.commands"))...)}
}

// Link is the address of a match's board, which is in this server or else a DM.
func Link(guild snowflake.ID, m match.Match) locale.Args {
	return locale.Args{"Link": discord.Link(guild, m.Channel, m.Board)}
}

// Moved is what is left of a board that was posted again. A detached match does
// not know its server, and so has no link.
func Moved(p *locale.Printer, m match.Match) discord.Message {
	if m.Detached {
		return Notice(p, "board.moved_below")
	}
	return Notice(p, "board.moved", Link(m.Guild, m))
}
