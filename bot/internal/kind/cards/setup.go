package cards

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// beforeLimit parts a pack from its limit in a set-up.
const beforeLimit = " to "

// startOf returns the start of the game that a player's options stand for.
func startOf(values discord.Options) (cards.State, error) {
	if err := (kind.Question{Options: values}).EitherOr("ranks", "deck"); err != nil {
		return cards.State{}, err
	}
	if values.Bool(endlessOption) {
		return endlessStartOf(values)
	}
	classic := cards.Classic()
	copies := intOr(values, "copies", classic.Copies)
	if deck, given := values.Text("deck"); given {
		pack, err := cards.ReadPack(deck, copies)
		if err != nil {
			return cards.State{}, err
		}
		return pack.Start(intOr(values, "limit", pack.DefaultLimit()))
	}
	v := cards.Deck(intOr(values, "ranks", classic.Ranks), copies)
	v.Limit = intOr(values, "limit", v.Limit)
	return cards.New(v)
}

// intOr returns an option's value, or its default.
func intOr(values discord.Options, name string, fallback int) int {
	if n, given := values.Int(name); given {
		return n
	}
	return fallback
}

func setupOf(v cards.Variant) string { return fmt.Sprint(v.Ranks, v.Copies, v.Limit) }

// setupFor returns the set-up of the game that s is in. A game has only one,
// however its deck was written.
func setupFor(s cards.State) string {
	if s.Endless() {
		return endlessSetup(s)
	}
	if v, uniform := s.Pack().Variant(s.Limit()); uniform {
		return setupOf(v)
	}
	return s.Pack().String() + beforeLimit + strconv.Itoa(s.Limit())
}

func parseSetup(setup string) (cards.State, error) {
	if ranks, limit, isEndless := strings.Cut(setup, beforeEndlessLimit); isEndless {
		return parseEndless(ranks, limit)
	}
	deck, number, isPack := strings.Cut(setup, beforeLimit)
	if !isPack {
		var v cards.Variant
		if _, err := fmt.Sscan(setup, &v.Ranks, &v.Copies, &v.Limit); err != nil {
			return cards.State{}, err
		}
		return cards.New(v)
	}
	pack, err := cards.ReadPack(deck, 1)
	if err != nil {
		return cards.State{}, err
	}
	limit, err := strconv.Atoi(number)
	if err != nil {
		return cards.State{}, err
	}
	return pack.Start(limit)
}

// describe words the deck and the limit of a game's start.
func describe(p *locale.Printer, start cards.State) string {
	if start.Endless() {
		return describeEndless(p, start)
	}
	limit := locale.Args{"Limit": locale.Int(start.Limit())}
	if v, uniform := start.Pack().Variant(start.Limit()); uniform {
		return p.T("cards.variant", limit, locale.Args{"Top": cards.Name(games.Move(v.Ranks)), "Copies": locale.Int(v.Copies)})
	}
	var pieces []string
	for _, card := range start.Cards() {
		pieces = append(pieces, cardLabel(start, card))
	}
	return p.T("cards.pack", limit, locale.Args{"Cards": strings.Join(pieces, ", ")})
}

func (Kind) Opening(start games.State, values discord.Options) ([]games.Move, error) {
	history, given := values.Text("played")
	if !given {
		return nil, nil
	}
	_, moves, err := start.(cards.State).ReadHistory(history)
	return moves, err
}
