// Package view turns a match or an answer into a message or a picture.
// It only formats: the facts come from package games, and the words from
// package locale.
package view

import (
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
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

func seated(p *locale.Printer, seat games.Seat) locale.Args {
	return locale.Args{"Seat": p.T("seat." + seat.String())}
}

// score puts the winner's total first.
func score(o games.Outcome) locale.Args {
	return locale.Args{"High": locale.Int(o.Totals[o.Winner]), "Low": locale.Int(o.Totals[o.Winner.Other()])}
}

func isTie(o games.Outcome) bool { return o.Scored && o.Totals[0] == o.Totals[1] }

// countdown is a time that each reader's Discord shows as "in 2 minutes".
func countdown(t time.Time) locale.Args {
	return locale.Args{"When": "<t:" + locale.Int(t.Unix()) + ":R>"}
}

// lines joins those that are not empty.
func lines(all ...string) string { return join("\n", all...) }

func join(separator string, all ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(all), func(s string) bool { return s == "" }), separator)
}

// when returns text if the condition holds, for use in lines and join.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func bold(text string) string { return "**" + text + "**" }

// small is Discord's grey subtext.
func small(text string) string {
	return when(text != "", "-# "+strings.ReplaceAll(text, "\n", "\n-# "))
}

func fits(text string) bool { return len(utf16.Encode([]rune(text))) <= discord.MaxText }

func newButton(p *locale.Printer, id button.ID, style discord.Style) discord.Button {
	return discord.Button{ID: id.String(), Label: p.T("label." + string(id.Action)), Style: style}
}

// Notice is a message of plain words.
func Notice(p *locale.Printer, id string, args ...locale.Args) discord.Message {
	return discord.Message{Text: p.T(id, args...)}
}

// InputError says what was wrong with a user's input, and what to do instead.
func InputError(p *locale.Printer, e *games.InputError) discord.Message {
	text := p.T("input."+string(e.Cause), locale.Args{"Piece": locale.Quote(e.Piece), "Got": locale.Int(e.Got), "Limit": locale.Int(e.Limit)})
	if e.Line > 0 {
		text = p.T("input.at_line", locale.Args{"N": locale.Int(e.Line), "Error": text})
	}
	return discord.Message{Text: text}
}
