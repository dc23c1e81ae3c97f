package cards

import (
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func (Kind) Why(p *locale.Printer, state games.State, sol games.Solution) (string, error) {
	s := state.(cards.State)
	best, value, err := games.Best(s, sol)
	if err != nil {
		return "", err
	}
	if card, ok := finishingCard(s, best); ok {
		return p.T("cards.why.finishes", cardAndTotal(s, card)), nil
	}
	if len(s.Obvious()) == 0 {
		if value.Win {
			return p.T("cards.why.wins", cardAndTotal(s, best[0])), nil
		}
		return p.T("cards.why.lost"), nil
	}
	key, wins, err := winningKey(s, sol)
	if err != nil || wins {
		return p.T("cards.why.key", cardAndTotal(s, key)), err
	}
	r, err := refute(after(s, key), sol)
	id := [...]string{noShortage: "cards.why.refuted", alreadyGone: "cards.why.gone", runsOut: "cards.why.runs_out"}[r.shortage]
	return p.T(id, cardAndTotal(s, key), r.args()), err
}

func cardAndTotal(s cards.State, card games.Move) locale.Args {
	return locale.Args{"Card": cards.Name(card), "Total": locale.Int(s.Total() + int(card))}
}
