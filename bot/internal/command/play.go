package command

import (
	"cmp"
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/games"
)

func (r request) play(ctx context.Context, k kind.Kind) (discord.Reply, error) {
	level, _ := r.in.Options.Text("level")
	m := r.newMatch(k.Name(), match.Solo)
	if m.Level = cmp.Or(games.Level(level), games.Normal); !slices.Contains(games.Levels(), m.Level) {
		return discord.Reply{}, badChoice("level")
	}
	plan, note, err := k.Plan(r.p, r.in.Options)
	if err != nil {
		return discord.Reply{}, err
	}
	m.Plan = plan
	if err := r.seat(&m, match.Bot, "me"); err != nil {
		return discord.Reply{}, err
	}
	if m, err = r.Begin(ctx, m); err != nil {
		return discord.Reply{}, err
	}
	return withNote(r.newBoard(m, true), note), nil
}

// withNote follows a reply with a private note, if there is one.
func withNote(reply discord.Reply, note string) discord.Reply {
	if note != "" {
		reply.Then = append(reply.Then, discord.Reply{Message: discord.Message{Text: note}})
	}
	return reply
}

// practise starts a private game against perfect play, with the user to move.
func (r request) practise(ctx context.Context, from store.Position) (discord.Reply, error) {
	m := r.newMatch(from.Kind, match.Practice)
	m.Plan, m.Moves, m.Level, m.Private = from.Setup, from.Moves, games.Perfect, true
	m.Host = games.Seat(len(from.Moves) % 2)
	m.Players[m.Host], m.Players[m.Host.Other()] = r.in.User, match.Bot
	m, err := r.Begin(ctx, m)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.newBoard(m, false), nil
}

func (r request) newMatch(kindName string, mode match.Mode) match.Match {
	return match.Match{
		ID: r.NewID(), Seed: int64(r.NewID()), Guild: r.in.Guild, Channel: r.in.Channel,
		Locale: r.p.Tag, Kind: kindName, Mode: mode,
	}
}

// seat places the user and their opponent as the "first" option says.
func (r request) seat(m *match.Match, opponent snowflake.ID, byDefault string) error {
	first, _ := r.in.Options.Text("first")
	switch cmp.Or(first, byDefault) {
	case "me":
		m.Host = games.First
	case "bot", "opponent":
		m.Host = games.Second
	case "random":
		m.Host, m.Drawn = games.Seat(r.Random()%2), true
	default:
		return badChoice("first")
	}
	m.Players[m.Host], m.Players[m.Host.Other()] = r.in.User, opponent
	return nil
}

// badChoice refuses a value that Discord's own client would not have sent.
func badChoice(option string) error { return withFacts{errBadChoice, locale.Args{"Option": option}} }
