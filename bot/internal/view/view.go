// Package view holds the layouts that all games share.
// It only formats: the facts come from a game's adapter, and the words from
// package locale.
package view

import (
	"errors"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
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

// Confirm asks before something that cannot be undone. Its one button says yes.
func Confirm(p *locale.Printer, question string, yes ButtonID) discord.Message {
	return discord.Message{Text: question, Buttons: [][]discord.Button{{newButton(p, yes, discord.Danger)}}}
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
	text = append(text, discord.Lines(p.T("help.commands"), discord.Small(p.T("help.problems"))))
	return discord.Message{Text: discord.Join("\n\n", text...)}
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

// InputError says what was wrong with a user's input, and what to do instead. For
// any other error it says nothing.
func InputError(p *locale.Printer, err error) string {
	e, ok := errors.AsType[*games.InputError](err)
	if !ok {
		return ""
	}
	// This is the one message ID that is made from parts. A cause is itself a stable name,
	// which any game may add to, and is its key in the catalogues' section [input].
	facts := locale.Args{"Piece": locale.Quote(e.Piece), "Got": locale.Int(e.Got), "Limit": locale.Int(e.Limit)}
	text := p.T("input."+string(e.Cause), facts)
	if e.Line > 0 {
		text = p.T("input.at_line", locale.Args{"N": locale.Int(e.Line), "Error": text})
	}
	if inCase, ok := errors.AsType[*games.CaseError](err); ok {
		text = p.T("answer.case", locale.Args{"N": locale.Int(inCase.Case), "Verdict": text})
	}
	return text
}

// leader returns who wins, given a value from one seat's side.
func leader(seat games.Seat, v games.Value) games.Seat {
	if v.Win {
		return seat
	}
	return seat.Other()
}

// absMargin returns by how many points the winner wins, whichever side a value is from.
func absMargin(v games.Value) int64 { return max(v.Margin, -v.Margin) }
