package bot

import (
	"context"

	cardskind "github.com/sente-bot/sente/bot/internal/kind/cards"
	endskind "github.com/sente-bot/sente/bot/internal/kind/ends"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
	"github.com/sente-bot/sente/games/ends"
)

// Words gives the bot's answers as plain text, for people to read. Their wording
// may change between releases.
type Words struct{ p *locale.Printer }

// NewWords returns the words of a Discord locale such as "ja", or English ones.
func NewWords(language string) (Words, error) {
	catalogue, err := locale.Load()
	if err != nil {
		return Words{}, err
	}
	return Words{catalogue.For(language)}, nil
}

// Ends says who wins a row.
func (w Words) Ends(read ends.Reading, answer ends.Answer) string {
	return markup.Plain(endskind.Text(w.p, read, answer))
}

// Notes says what was left out of a row, or kept in it though in doubt.
func (w Words) Notes(read ends.Reading) string { return markup.Plain(endskind.Notes(w.p, read)) }

// Cards says who wins a position, reached by the cards played if those are known.
func (w Words) Cards(s cards.State, played []games.Move, answer cards.Answer) string {
	return markup.Plain(cardskind.Text(w.p, s, played, answer))
}

// Strategy searches the table of a game's start for a rule to memorise.
func (w Words) Strategy(ctx context.Context, start cards.State, table *cards.Table) (string, error) {
	text, err := cardskind.Rule(ctx, w.p, start, table)
	return markup.Plain(text), err
}
