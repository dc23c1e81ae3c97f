package main

import (
	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/games/cards"
)

// variantFlags adds the flags of a variant, and returns what reads them.
func variantFlags(cmd *cobra.Command) func() cards.Variant {
	classic, flags := cards.Classic(), cmd.Flags()
	ranks := flags.Int("ranks", classic.Ranks, "the highest card, from 1 (ace) to 13 (king)")
	copies := flags.Int("copies", classic.Copies, "how many of each card, from 1 to 9")
	limit := flags.Int("limit", 0, "the highest total allowed (default 31, or half the deck's total if that is less)")
	return func() cards.Variant {
		v := cards.Deck(*ranks, *copies)
		if flags.Changed("limit") {
			v.Limit = *limit
		}
		return v
	}
}
