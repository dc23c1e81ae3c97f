package cards

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// maxWinnersExplained keeps a hint short, where many cards win.
const maxWinnersExplained = 3

// Why says why the winning cards win, and why a key total does not, if one is a trap.
// In a lost position with no key total to make, it says what beats every card.
func (Kind) Why(p *locale.Printer, state games.State, sol games.Solution) (string, error) {
	s := state.(cards.State)
	v := newProver(s, sol)
	winners, err := v.winningCards(s)
	if err != nil {
		return "", err
	}

	var lines []string
	for _, winner := range winners[:min(len(winners), maxWinnersExplained)] {
		lines = append(lines, v.whyWins(p, s, winner))
	}

	traps := slices.DeleteFunc(v.keyCards(s), func(card games.Move) bool {
		return slices.ContainsFunc(winners, func(winner winningCard) bool { return winner.card == card })
	})
	if len(traps) > 0 {
		whyNot, err := v.whyLoses(p, s, traps[0])
		if err != nil {
			return "", err
		}
		lines = append(lines, whyNot)
	}
	if len(lines) > 0 {
		return discord.Lines(lines...), nil
	}

	why, err := v.prove(s)
	if err != nil {
		return "", err
	}
	return why.forLoser(p), nil
}
