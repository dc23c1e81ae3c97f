package main

import (
	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/games/cards"
)

// variantFlags adds the flags of a deck and a limit, and returns what reads them
// as the start of a game.
func variantFlags(cmd *cobra.Command) func() (cards.State, error) {
	classic, flags := cards.Classic(), cmd.Flags()
	ranks := flags.Int("ranks", classic.Ranks, "the highest card, from 1 (ace) to 13 (king)")
	deck := flags.String("deck", "", "the ranks in play, instead of --ranks: such as '2 3 5', or with copies '2x4 3x2 Kx1'")
	copies := flags.Int("copies", classic.Copies, "how many of each card, from 1 to 9")
	limit := flags.Int("limit", 0, "the highest total allowed (default 31, or half the deck's total if that is less)")
	limitOr := func(fallback int) int {
		if flags.Changed("limit") {
			return *limit
		}
		return fallback
	}
	return func() (cards.State, error) {
		if !flags.Changed("deck") {
			v := cards.Deck(*ranks, *copies)
			v.Limit = limitOr(v.Limit)
			return cards.New(v)
		}
		if flags.Changed("ranks") {
			return cards.State{}, usage(cmd, "give --ranks or --deck, not both")
		}
		pack, err := cards.ReadPack(*deck, *copies)
		if err != nil {
			return cards.State{}, err
		}
		return pack.Start(limitOr(pack.DefaultLimit()))
	}
}
