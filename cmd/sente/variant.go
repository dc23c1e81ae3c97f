package main

import (
	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/games/cards"
)

// variantFlags are the flags that choose a deck and a limit for the Game of 31.
type variantFlags struct {
	ranks  int
	deck   string
	copies int
	limit  int
}

func (f *variantFlags) addTo(cmd *cobra.Command) {
	classic := cards.Classic()
	flags := cmd.Flags()
	flags.IntVar(&f.ranks, "ranks", classic.Ranks, "the highest card, from 1 (ace) to 13 (king)")
	flags.StringVar(&f.deck, "deck", "", "the ranks in play, instead of --ranks: such as '2 3 5', or with copies '2x4 3x2 Kx1'")
	flags.IntVar(&f.copies, "copies", classic.Copies, "how many of each card, from 1 to 9")
	flags.IntVar(&f.limit, "limit", 0, "the highest total allowed (default 31, or half the deck's total if that is less)")
}

// start returns the start of the game that the flags describe.
func (f *variantFlags) start(cmd *cobra.Command) (cards.State, error) {
	given := cmd.Flags().Changed
	if !given("deck") {
		variant := cards.Deck(f.ranks, f.copies)
		if given("limit") {
			variant.Limit = f.limit
		}
		return cards.New(variant)
	}

	if given("ranks") {
		return cards.State{}, usageError(cmd, "give --ranks or --deck, not both")
	}
	pack, err := cards.ReadPack(f.deck, f.copies)
	if err != nil {
		return cards.State{}, err
	}
	if given("limit") {
		return pack.Start(f.limit)
	}
	return pack.Start(pack.DefaultLimit())
}
