package cards

import (
	"github.com/sente-bot/sente/games/cards"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
)

func (Kind) Why(p *locale.Printer, state games.State, sol games.Solution) (string, error) {
	s := state.(cards.State)
	best, value, err := games.Best(s, sol)
	if err != nil {
		return "", err
	}
	makes := func(card games.Move) locale.Args {
		return locale.Args{"Card": cards.Name(card), "Total": locale.Int(s.Total() + int(card))}
	}
	for _, card := range best {
		if len(after(s, card).Moves()) == 0 {
			return p.T("cards.why.finishes", makes(card)), nil
		}
	}
	if obvious := s.Obvious(); len(obvious) > 0 {
		key := obvious[0]
		replies, theirs, err := games.Best(after(s, key), sol)
		if err != nil {
			return "", err
		}
		if !theirs.Win {
			return p.T("cards.why.key", makes(key)), nil
		}
		for _, reply := range replies {
			if short, ok := runsOut(after(s, key), reply); ok {
				return p.T("cards.why.runs_out", makes(key), locale.Args{"Reply": cards.Name(reply), "Short": cards.Name(short)}), nil
			}
		}
		return p.T("cards.why.refuted", makes(key), locale.Args{"Reply": cards.Name(replies[0])}), nil
	}
	if value.Win {
		return p.T("cards.why.wins", makes(best[0])), nil
	}
	return p.T("cards.why.lost"), nil
}

// runsOut reports whether, from a key total, an opponent who keeps playing one
// card exhausts the card that makes the next key total; and returns that card.
func runsOut(s cards.State, repeated games.Move) (games.Move, bool) {
	needed := games.Move(s.Variant().Ranks+1) - repeated
	for s.Left(repeated) > 0 && s.Total() < s.Variant().Limit {
		if s = after(s, repeated); s.Left(needed) == 0 {
			return needed, true
		}
		s = after(s, needed)
	}
	return needed, false
}
