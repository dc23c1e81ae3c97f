package cards

import (
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// Explanation says why each card wins or loses.
func Explanation(p *locale.Printer, s cards.State, sol games.Solution) (string, error) {
	if len(s.Moves()) == 0 {
		return "", nil
	}

	text := []string{Kind{}.Terms(p, s)}
	for _, card := range s.Moves() {
		value, err := sol.Value(s, card)
		if err != nil {
			return "", err
		}
		reason, err := Kind{}.Reason(p, s, card, sol)
		if err != nil {
			return "", err
		}

		sign := "❌ "
		if value.Win {
			sign = "✅ "
		}
		text = append(text, sign+reason)
	}
	return markup.Lines(text...), nil
}
