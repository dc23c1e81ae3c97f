package cards

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// beforeLimit parts a pack from its limit in a set-up.
const beforeLimit = " to "

// startOf returns the start of the game that a player's options stand for.
func startOf(values discord.Options) (cards.State, error) {
	return DeckOptions{
		Ranks:   Given(values.Int("ranks")),
		Deck:    Given(values.Text("deck")),
		Copies:  Given(values.Int("copies")),
		Limit:   Given(values.Int("limit")),
		Endless: values.Bool(endlessOption),
	}.Start()
}

// DeckOptions choose a deck and a limit, on Discord or on the command line. One that was not given is nil.
type DeckOptions struct {
	Ranks, Copies, Limit *int
	Deck                 *string
	Endless              bool
}

// Given returns a value for [DeckOptions], or nil if it was not given.
func Given[T int | string](value T, given bool) *T {
	if !given {
		return nil
	}
	return &value
}

// The refusals of options that do not go together.
var (
	ErrRanksAndDeck  = locale.Refuse("refuse.either_or", locale.Args{"A": "ranks", "B": "deck"})
	ErrEndlessCopies = locale.Refuse("endless.refuse_copies")
)

// Start returns the start of the game that the options stand for.
func (o DeckOptions) Start() (cards.State, error) {
	ranks := orDefault(o.Ranks, cards.Classic().Ranks)
	copies := orDefault(o.Copies, cards.Classic().Copies)
	switch {
	case o.Ranks != nil && o.Deck != nil:
		return cards.State{}, ErrRanksAndDeck
	case o.Endless && o.Copies != nil:
		return cards.State{}, ErrEndlessCopies
	case o.Endless && o.Deck != nil:
		return startEndless(*o.Deck, orDefault(o.Limit, cards.DefaultEndlessLimit))
	case o.Endless:
		return cards.NewEndless(ranks, orDefault(o.Limit, cards.DefaultEndlessLimit))
	case o.Deck == nil:
		v := cards.Deck(ranks, copies)
		v.Limit = orDefault(o.Limit, v.Limit)
		return cards.New(v)
	}

	pack, err := cards.ReadPack(*o.Deck, copies)
	if err != nil {
		return cards.State{}, err
	}
	return pack.Start(orDefault(o.Limit, pack.DefaultLimit()))
}

func orDefault(given *int, byDefault int) int {
	if given == nil {
		return byDefault
	}
	return *given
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
