// Package cards adapts the Game of 31 to the bot.
package cards

import (
	"fmt"
	"math/rand/v2"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// The limits of a rated game. The classic 31 is too well known.
const (
	minDrawnLimit = 40
	maxDrawnLimit = 60
	drawnPlan     = "deal"
)

// Kind implements [kind.Kind]. A set-up is the ranks, copies and limit, as in
// "6 4 31"; a plan is a set-up, or "deal" for a random limit.
type Kind struct{}

func (Kind) Name() string { return "cards" }

func (Kind) Title(p *locale.Printer) string { return p.T("cards.title") }

func (Kind) About(p *locale.Printer) kind.About {
	deck := []discord.Option{
		{Name: "ranks", Description: p.T("option.ranks"), Type: discord.IntOption, Min: 1, Max: cards.MaxRanks},
		{Name: "copies", Description: p.T("option.copies"), Type: discord.IntOption, Min: 1, Max: cards.MaxCopies},
		{Name: "limit", Description: p.T("option.limit"), Type: discord.IntOption, Min: 1},
	}
	return kind.About{
		Summary: p.T("cards.summary"), Rules: p.T("cards.rules"), Options: deck, Question: p.T("command.solve_cards"),
		QuestionOptions: append([]discord.Option{
			{Name: "played", Description: p.T("option.played"), Type: discord.TextOption},
			{Name: "position", Description: p.T("option.position"), Type: discord.TextOption},
			{Name: "explain", Description: p.T("explain.option_cards"), Type: discord.BoolOption},
		}, deck...),
	}
}

// variant returns what a player's options stand for, unchecked.
func variant(values discord.Options) cards.Variant {
	or := func(name string, fallback int) int {
		if n, given := values.Int(name); given {
			return n
		}
		return fallback
	}
	classic := cards.Classic()
	v := cards.Deck(or("ranks", classic.Ranks), or("copies", classic.Copies))
	v.Limit = or("limit", v.Limit)
	return v
}

func setupOf(v cards.Variant) string { return fmt.Sprint(v.Ranks, v.Copies, v.Limit) }

func (Kind) Plan(_ *locale.Printer, values discord.Options) (plan, note string, err error) {
	v := variant(values)
	_, err = cards.New(v)
	return setupOf(v), "", err
}

func (Kind) RatedPlan() string { return drawnPlan }

func (Kind) Describe(p kind.Pen, plan string) string {
	v, err := parseVariant(plan)
	if err != nil {
		return p.T("cards.dealt", locale.Args{"Low": locale.Int(minDrawnLimit), "High": locale.Int(maxDrawnLimit)})
	}
	return describe(p.Printer, v)
}

func describe(p *locale.Printer, v cards.Variant) string {
	return p.T("cards.variant", locale.Args{
		"Top": cards.Name(games.Move(v.Ranks)), "Copies": locale.Int(v.Copies), "Limit": locale.Int(v.Limit),
	})
}

func (Kind) Deal(plan string, rng *rand.Rand) (string, error) {
	if plan != drawnPlan {
		return plan, nil
	}
	return drawn(rng), nil
}

func drawn(rng *rand.Rand) string {
	v := cards.Classic()
	v.Limit = minDrawnLimit + rng.IntN(maxDrawnLimit-minDrawnLimit+1)
	return setupOf(v)
}

func parseVariant(setup string) (v cards.Variant, err error) {
	_, err = fmt.Sscan(setup, &v.Ranks, &v.Copies, &v.Limit)
	return v, err
}

func (Kind) Start(setup string) (games.State, error) {
	v, err := parseVariant(setup)
	if err != nil {
		return nil, err
	}
	return cards.New(v)
}

func (Kind) MoveName(_ *locale.Printer, _ games.State, card games.Move) string {
	return cards.Name(card)
}

// after plays a card that is known to be legal.
func after(s cards.State, card games.Move) cards.State {
	next, _ := s.Play(card)
	return next.(cards.State)
}
