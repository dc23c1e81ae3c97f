// Package cards adapts the Game of 31 to the bot.
package cards

import (
	"math/rand/v2"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// The plans that are dealt: see [cards.DealFresh]. A fresh deck is one whose play can be put in
// words. Those are few enough to learn by heart, so a rated match may have any.
const freshPlan, ratedPlan = "fresh", "rated"

// freshOption asks for [freshPlan].
const freshOption = "fresh"

// Kind implements [kind.Kind]. A set-up is the ranks, copies and limit, as in
// "6 4 31", or for any other deck its cards and limit, as in "2x4 Kx1 to 10".
// That of an endless deck is its ranks and limit, as in "A 2 3 endless to 30".
// A plan is a set-up, or "fresh" for a random deck.
type Kind struct{}

func (Kind) Name() string { return "cards" }

func (Kind) Title(p *locale.Printer) string { return p.T("cards.title") }

func (Kind) About(p *locale.Printer) kind.About {
	deck := []discord.Option{
		{Name: "ranks", Description: p.T("option.ranks"), Type: discord.IntOption, Min: 1, Max: cards.MaxRanks},
		{Name: "deck", Description: p.T("option.deck"), Type: discord.TextOption},
		{Name: "copies", Description: p.T("option.copies"), Type: discord.IntOption, Min: 1, Max: cards.MaxCopies},
		{Name: "limit", Description: p.T("option.limit"), Type: discord.IntOption, Min: 1},
		{Name: endlessOption, Description: p.T("option.endless"), Type: discord.BoolOption},
	}
	played := discord.Option{Name: "played", Description: p.T("option.played"), Type: discord.TextOption}
	return kind.About{
		Summary: p.T("cards.summary"), Rules: p.T("cards.rules"), Options: deck, Question: p.T("command.solve_cards"),
		DealOptions:    []discord.Option{{Name: freshOption, Description: p.T("option.fresh"), Type: discord.BoolOption}},
		OpeningOptions: []discord.Option{played},
		QuestionOptions: append([]discord.Option{
			played,
			{Name: "position", Description: p.T("option.position"), Type: discord.TextOption},
			{Name: "file", Description: p.T("option.histories"), Type: discord.FileOption},
			{Name: "explain", Description: p.T("explain.option_cards"), Type: discord.BoolOption},
		}, deck...),
	}
}

func (Kind) Plan(_ *locale.Printer, values discord.Options) (kind.Plan, error) {
	if values.Bool(freshOption) {
		return planFresh(values)
	}
	if err := refuseLongGame(values); err != nil {
		return kind.Plan{}, err
	}
	start, err := startOf(values)
	if err != nil {
		return kind.Plan{}, err
	}
	setup := setupFor(start)
	return kind.Plan{Text: setup, Custom: setup != setupOf(cards.Classic())}, nil
}

// planFresh refuses any option that would choose what a fresh deal chooses.
func planFresh(values discord.Options) (kind.Plan, error) {
	if values.Bool(endlessOption) {
		return kind.Plan{}, locale.Refuse("endless.refuse_fresh")
	}
	question := kind.Question{Options: values}
	for _, other := range []string{"ranks", "deck", "copies", "limit", "played"} {
		if err := question.EitherOr(freshOption, other); err != nil {
			return kind.Plan{}, err
		}
	}
	return kind.Plan{Text: freshPlan}, nil
}

func (Kind) RatedPlan() string { return ratedPlan }

// FreshPlan implements [kind.Kind]. Only the classic game gives way to a fresh deck.
func (Kind) FreshPlan(plan string) (fresh string, ok bool) {
	if plan != setupOf(cards.Classic()) {
		return "", false
	}
	return freshPlan, true
}

func (Kind) Describe(p kind.Renderer, plan string) string {
	if plan == freshPlan || plan == ratedPlan {
		return p.T("cards.fresh")
	}
	start, err := parseSetup(plan)
	if err != nil {
		return ""
	}
	return describe(p.Printer, start)
}

func (Kind) Deal(plan string, rng *rand.Rand) (string, error) {
	for plan == freshPlan || plan == ratedPlan {
		start, err := cards.DealFresh(rng)
		if err != nil {
			return "", err
		}
		if plan == ratedPlan || hasReasons(start) {
			return setupFor(start), nil
		}
	}
	return plan, nil
}

func (Kind) Start(setup string) (games.State, error) {
	start, err := parseSetup(setup)
	if err != nil {
		return nil, err
	}
	return start, nil
}

func (Kind) MoveName(_ *locale.Printer, _ games.State, card games.Move) string {
	return cards.Name(card)
}

// after plays a card that is known to be legal.
func after(s cards.State, card games.Move) cards.State {
	next, _ := s.Play(card)
	return next.(cards.State)
}
