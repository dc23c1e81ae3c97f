package cards

import (
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// Explanation says why each card wins or loses, and shows one step of the solver's table.
func Explanation(p *locale.Printer, s cards.State, sol games.Solution) (string, error) {
	if len(s.Moves()) == 0 {
		return "", nil
	}

	v := newProver(s, sol)
	reasons := []string{Kind{}.Terms(p, s)}
	steps := []string{p.T("explain.step")}
	conclusion := "explain.step_lost"
	for _, card := range s.Moves() {
		value, err := sol.Value(s, card)
		if err != nil {
			return "", err
		}
		reason, err := v.reason(p, s, card, value)
		if err != nil {
			return "", err
		}

		step := locale.Args{"Card": cards.Name(card), "Position": positionName(p, after(s, card))}
		if value.Win {
			reasons = append(reasons, "✅ "+reason.Text)
			steps = append(steps, "- "+p.T("explain.to_lost", step))
			conclusion = "explain.step_won"
		} else {
			reasons = append(reasons, "❌ "+reason.Text)
			steps = append(steps, "- "+p.T("explain.to_won", step))
		}
	}
	steps = append(steps, p.T(conclusion))
	return discord.Join("\n\n", discord.Lines(reasons...), discord.Lines(steps...)), nil
}

// positionName is a position's code or, on an endless deck, its total.
func positionName(p *locale.Printer, s cards.State) string {
	if s.Endless() {
		return p.T("explain.total", locale.Args{"N": locale.Int(s.Total())})
	}
	return s.Code()
}
