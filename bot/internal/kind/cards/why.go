package cards

import (
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// Why names a card that ends the game, or else says whether making a key total wins.
func (Kind) Why(p *locale.Printer, state games.State, sol games.Solution) (string, error) {
	s := state.(cards.State)
	best, value, err := games.Best(s, sol)
	if err != nil {
		return "", err
	}
	if card, ok := finishingCard(s, best); ok {
		return p.T("cards.why.finishes", cardAndTotal(s, card)), nil
	}

	if len(s.Obvious()) == 0 { // no card makes a key total
		if value.Win {
			return p.T("cards.why.wins", cardAndTotal(s, best[0])), nil
		}
		return p.T("cards.why.lost"), nil
	}

	key, wins, err := winningKey(s, sol)
	if err != nil {
		return "", err
	}
	if wins {
		return p.T("cards.why.key", cardAndTotal(s, key)), nil
	}

	r, err := refute(after(s, key), sol)
	if err != nil {
		return "", err
	}
	switch r.shortage {
	case alreadyGone:
		return p.T("cards.why.gone", cardAndTotal(s, key), r.args()), nil
	case runsOut:
		return p.T("cards.why.runs_out", cardAndTotal(s, key), r.args()), nil
	default:
		return p.T("cards.why.refuted", cardAndTotal(s, key), r.args()), nil
	}
}

// cardAndTotal fills the placeholders for a card, and the total that it would make in s.
func cardAndTotal(s cards.State, card games.Move) locale.Args {
	return locale.Args{"Card": cards.Name(card), "Total": locale.Int(s.Total() + int(card))}
}
