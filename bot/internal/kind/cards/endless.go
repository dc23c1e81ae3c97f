package cards

import (
	"strconv"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// This file sets up an endless deck, whose ranks never run out.

const (
	endlessOption = "endless"
	// beforeEndlessLimit parts the ranks from the limit in a set-up.
	beforeEndlessLimit = " endless to "
	// maxGameLimit is the highest limit that can be played to. Only an endless deck goes higher.
	maxGameLimit = 1000
)

func startEndless(ranks string, limit int) (cards.State, error) {
	pack, err := cards.ReadRanks(ranks)
	if err != nil {
		return cards.State{}, err
	}
	return pack.StartEndless(limit)
}

// refuseLongGame refuses the options of a game that only a question may have.
func refuseLongGame(values discord.Options) error {
	limit, _ := values.Int("limit")
	if !values.Bool(endlessOption) || limit <= maxGameLimit {
		return nil
	}
	return locale.Refuse("endless.refuse_long_game", locale.Args{
		"Got":      locale.Int(limit),
		"Limit":    locale.Int(maxGameLimit),
		"Question": locale.Int(cards.MaxEndlessLimit),
	})
}

func endlessSetup(s cards.State) string {
	return strings.Join(faces(s.Cards()), " ") + beforeEndlessLimit + strconv.Itoa(s.Limit())
}

func parseEndless(ranks, number string) (cards.State, error) {
	limit, err := strconv.Atoi(number)
	if err != nil {
		return cards.State{}, err
	}
	return startEndless(ranks, limit)
}

func describeEndless(p *locale.Printer, start cards.State) string {
	limit := locale.Args{"Limit": locale.Int(start.Limit())}
	ranks := start.Cards()
	if start.Pack().Uniform() && len(ranks) > 2 {
		return p.T("endless.range", limit, locale.Args{"Top": cards.Name(games.Move(len(ranks)))})
	}
	return p.T("endless.ranks", limit, locale.Args{"Cards": cardNames(ranks)})
}

// workBytes is the memory that wording an answer about s takes, beside its table. On an
// endless deck, the perfect line and each list of key totals grow with the limit.
func workBytes(s cards.State) int64 {
	const perTotal = 24
	if !s.Endless() {
		return 0
	}
	return perTotal * int64(s.Limit())
}
