package cli

import (
	"errors"

	"github.com/spf13/cobra"

	cardskind "github.com/sente-bot/sente/bot/internal/kind/cards"
	"github.com/sente-bot/sente/games/cards"
)

// variantFlags are the flags that choose a deck and a limit for the Game of 31.
type variantFlags struct {
	ranks   int
	deck    string
	copies  int
	limit   int
	endless bool
}

func (f *variantFlags) addTo(cmd *cobra.Command) {
	classic := cards.Classic()
	flags := cmd.Flags()
	flags.IntVar(&f.ranks, "ranks", classic.Ranks, "the highest card, from 1 (ace) to 13 (king)")
	flags.StringVar(&f.deck, "deck", "", "the ranks in play, instead of --ranks: such as '2 3 5', or with copies '2x4 3x2 Kx1'")
	flags.IntVar(&f.copies, "copies", classic.Copies, "how many of each card, from 1 to 9")
	flags.IntVar(&f.limit, "limit", 0, "the highest total allowed (default 31, or half the deck's total if that is less)")
	flags.BoolVar(&f.endless, "endless", false, "no card ever runs out, as in a counting game; the limit may then be up to 1000000")
}

// start returns the start of the game that the flags describe.
func (f *variantFlags) start(cmd *cobra.Command) (cards.State, error) {
	given := cmd.Flags().Changed
	start, err := cardskind.DeckOptions{
		Ranks:   cardskind.Given(f.ranks, given("ranks")),
		Deck:    cardskind.Given(f.deck, given("deck")),
		Copies:  cardskind.Given(f.copies, given("copies")),
		Limit:   cardskind.Given(f.limit, given("limit")),
		Endless: f.endless,
	}.Start()

	switch { // these two are worded for flags
	case errors.Is(err, cardskind.ErrRanksAndDeck):
		return start, refuseBoth(cmd, "ranks", "deck")
	case errors.Is(err, cardskind.ErrEndlessCopies):
		return start, refuse(cmd, "cli.endless_copies")
	default:
		return start, err
	}
}
