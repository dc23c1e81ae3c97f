package command

import (
	"cmp"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// This file has the options that several commands share.

// gameOption offers the games.
func gameOption(p *locale.Printer, kinds kind.Set) discord.Option {
	option := discord.Option{Name: "game", Description: p.T("option.game"), Type: discord.TextOption}
	for _, k := range kinds {
		option.Choices = append(option.Choices, discord.Choice{Label: k.Title(p), Value: k.Name()})
	}
	return option
}

func userOption(name, description string) discord.Option {
	return discord.Option{Name: name, Description: description, Type: discord.UserOption}
}

// asksFor reports whether an option was given and, if it is a switch, is on.
func (r request) asksFor(o discord.Option) bool {
	if o.Type == discord.BoolOption {
		return r.Options.Bool(o.Name)
	}
	return r.Options.Has(o.Name)
}

// firstOption asks who moves first: the user, the other side, or either.
func firstOption(p *locale.Printer, otherSide discord.Choice) discord.Option {
	return discord.Option{Name: "first", Description: p.T("option.first"), Type: discord.TextOption, Choices: []discord.Choice{
		{Label: p.T("first.me"), Value: "me"}, otherSide, {Label: p.T("first.random"), Value: "random"},
	}}
}

// seat places the user and their opponent as the "first" option says.
func (r request) seat(m match.Match, opponent snowflake.ID, byDefault string) (match.Match, error) {
	given, _ := r.Options.Text("first")
	first := cmp.Or(given, byDefault)
	switch first {
	case "me", "random":
		m.Drawn = first == "random"
		return m.Seat(games.First, r.User, opponent), nil
	case "bot", "opponent":
		return m.Seat(games.Second, r.User, opponent), nil
	default:
		return m, badChoice("first")
	}
}

// clockChoices are the clocks that a command offers, in seconds for each move.
type clockChoices struct {
	offered   []int
	byDefault int
}

func (c clockChoices) option(p *locale.Printer, description string) discord.Option {
	option := discord.Option{Name: "clock", Description: description, Type: discord.IntOption}
	for _, seconds := range c.offered {
		value := locale.Int(seconds)
		label := p.T("choice.seconds", locale.Args{"N": value})
		if time.Duration(seconds)*time.Second == match.SlowClock {
			label = p.T("choice.day")
		}
		option.Choices = append(option.Choices, discord.Choice{Label: label, Value: value})
	}
	return option
}

func (c clockChoices) chosen(r request) (time.Duration, error) {
	seconds, given := r.Options.Int("clock")
	if !given {
		seconds = c.byDefault
	}
	if !slices.Contains(c.offered, seconds) {
		return 0, badChoice("clock")
	}
	return time.Duration(seconds) * time.Second, nil
}

// kindsAskedFor returns the game that the option names, or else all of them.
func kindsAskedFor(r request, kinds kind.Set) (kind.Set, error) {
	name, given := r.Options.Text("game")
	if !given {
		return kinds, nil
	}
	k, err := kinds.Named(name)
	if err != nil {
		return nil, badChoice("game")
	}
	return kind.Set{k}, nil
}
